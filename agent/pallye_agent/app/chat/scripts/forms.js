// Posting any form that has `data-post`, and showing what came of it.
import { draftOf, forget, rebase } from "./drafts.js";
import { go, refresh } from "./screen.js";
import { all, one, reasonOf, send, warn } from "./shell.js";

const EDIT_CONFLICT = 412;
const NEEDS_CONFIRMING = 428;

export function bodyOf(form) {
  if ("changes" in form.dataset) {
    const side = (name) => Object.fromEntries(Object.entries(draftOf(form)).map(([field, edit]) => [field, edit[name]]));
    return { before: side("before"), after: side("value") };
  }
  const body = Object.fromEntries(new FormData(form));
  if (one(".chips", form)) body.reasons = all('[aria-pressed="true"]', form).map((chip) => chip.dataset.reason);
  if (one("[data-text]", form)) body.texts = Object.fromEntries(all("[data-text]", form).map((field) => [field.dataset.text, field.value]));
  return body;
}

// Does `work` unless the element is already waiting for the server.
export async function whileBusy(element, work) {
  if (element.hasAttribute("aria-busy")) return;
  element.setAttribute("aria-busy", "true");
  try {
    await work();
  } finally {
    element.removeAttribute("aria-busy");
  }
}

async function post(form) {
  if (form.dataset.confirm && !confirm(form.dataset.confirm)) return;
  let response = await send(form.dataset.post, bodyOf(form));
  if (response?.status === NEEDS_CONFIRMING) {
    if (!confirm(await response.text())) return;
    response = await send(form.dataset.post, { ...bodyOf(form), anyway: true });
  }
  if (!response?.ok) {
    if (response?.status === EDIT_CONFLICT && (await refresh())) rebase(form);
    return warn(await reasonOf(response));
  }
  const { said = "", ...place } = (await response.json()) ?? {};
  forget(form);
  form.closest(":popover-open")?.hidePopover();
  const folding = form.closest("details[data-closes]");
  if (folding) {
    folding.open = false;
    one("summary", folding).focus();
  }
  await (place.room ? go(place) : refresh());
  warn(said, true);
}

document.addEventListener("submit", (event) => {
  event.preventDefault();
  const form = event.target;
  if (form.matches(".search")) location.assign(`?${new URLSearchParams(new FormData(form))}`);
  else if (form.matches("[data-post]:not(#composer)")) whileBusy(form, () => post(form));
});

// By the second click of a double click, another button may be in the place of the first.
document.addEventListener("click", (event) => {
  if (event.detail < 2 || !event.target.closest("form[data-post] button, [data-ask]")) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}, true);

document.addEventListener("click", ({ target }) => {
  if (target.id === "alert") warn("");
  const chip = target.closest("[data-reason]");
  chip?.setAttribute("aria-pressed", chip.getAttribute("aria-pressed") !== "true");
});

document.addEventListener("keydown", ({ key }) => key === "Escape" && warn(""));
