// Editing a deliverable: each change is saved and checked, and nothing is copied or sent from before it.
import { draftOf, rebase } from "./drafts.js";
import { bodyOf } from "./forms.js";
import { refresh } from "./screen.js";
import { all, one, request } from "./shell.js";

const PAUSE_MS = 400;
const timers = new WeakMap();
let saving = Promise.resolve(true);
let isRepeating = false;

const isUnsaved = (form) => timers.has(form) || Object.keys(draftOf(form)).length > 0;

async function saveNow(form) {
  const body = bodyOf(form);
  if (!(await request(form.dataset.post, body))) return false;
  // Drawing an older text now would undo what was typed meanwhile.
  if (JSON.stringify(bodyOf(form)) !== JSON.stringify(body)) return saveNow(form);
  const isCurrent = await refresh();
  if (isCurrent) rebase(form);
  return isCurrent;
}

// Resolves to whether the screen shows the form's text. One save goes at a time, so the latest is the last.
function save(form) {
  clearTimeout(timers.get(form));
  timers.delete(form);
  return (saving = saving.then(() => saveNow(form)));
}

document.addEventListener("input", ({ target: { form } }) => {
  if (!form?.hasAttribute("data-autosave")) return;
  clearTimeout(timers.get(form));
  timers.set(form, setTimeout(save, PAUSE_MS, form));
});

document.addEventListener("click", async (event) => {
  const control = event.target.closest(".work :is([data-copy], [download], form[data-post$='/snapshot'] button)");
  if (!control) return;
  const form = one("[data-autosave]", control.closest(".work"));
  if (!isRepeating && isUnsaved(form)) {
    event.preventDefault();
    event.stopImmediatePropagation();
    if (!(await save(form))) return;
    isRepeating = true;
    control.click();
    isRepeating = false;
  } else if (control.dataset.warning && !confirm(control.dataset.warning)) {
    event.preventDefault();
    event.stopImmediatePropagation();
  }
}, true);

// A mail's frame is as tall as the mail.
function fitLetters() {
  for (const frame of all("iframe.letter")) {
    const height = frame.contentDocument?.body?.offsetHeight;
    if (height) frame.style.height = `${height + 2}px`;
  }
}

for (const name of ["load", "toggle", "drawn"]) document.addEventListener(name, fitLetters, true);
addEventListener("resize", fitLetters);
