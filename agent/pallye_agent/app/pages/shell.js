// What the served pages share.

export const all = (selector, within = document) => [...within.querySelectorAll(selector)];
export const one = (selector, within = document) => within.querySelector(selector);

let fading;

export function warn(message, fine = false) {
  clearTimeout(fading);
  if (fine) fading = setTimeout(warn, 5000, "");
  one("#alert").classList.toggle("fine", fine);
  one("#alert").textContent = message;
  one("#alert").hidden = !message;
}

// Resolves to the response, or to null after telling the user why not.
export async function request(path, body) {
  const json = body !== undefined && !(body instanceof Blob);
  const options = body === undefined ? {} : {
    method: "POST",
    headers: json ? { "content-type": "application/json" } : {},
    body: json ? JSON.stringify(body) : body,
  };
  const response = await fetch(path, options).catch(() => null);
  if (response?.ok) warn("");
  else warn(response ? await response.text() : "서버에 연결하지 못했습니다. 입력한 내용은 그대로 있으니 잠시 뒤 다시 눌러 주세요.");
  return response?.ok ? response : null;
}

document.addEventListener("click", ({ target }) => {
  const chip = target.closest(".cite");
  const source = chip && one(`[data-source="${CSS.escape(chip.textContent)}"]`, chip.closest(".turn"));
  if (!source) return;
  for (let folded = source; folded; folded = folded.parentElement.closest("details")) folded.open = true;
  source.scrollIntoView({ block: "nearest", behavior: "smooth" });
});
