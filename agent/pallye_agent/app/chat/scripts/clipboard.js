import { warn } from "./shell.js";

// The clipboard API is absent on plain HTTP beyond this machine.
function copyBySelection(text) {
  const focused = document.activeElement;
  const field = document.body.appendChild(Object.assign(document.createElement("textarea"), { value: text, className: "unseen" }));
  field.select();
  const isCopied = document.execCommand("copy");
  field.remove();
  focused?.focus();
  return isCopied;
}

export async function copy(text, said = "복사했습니다.") {
  const isCopied = (await navigator.clipboard?.writeText(text).then(() => true, () => false)) || copyBySelection(text);
  warn(isCopied ? said : "브라우저가 복사를 막았습니다. 글을 직접 선택해서 복사해 주세요.", isCopied);
}
