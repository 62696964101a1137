// What is typed into a form is kept in this browser until it is sent, with what each field held before.
import { all, one } from "./shell.js";

const PREFIX = "pallye draft ";
const KEPT_FOR_MS = 30 * 24 * 3600 * 1000;
const drafts = new Map();
const seen = new WeakSet();

const keyOf = (form) => `${PREFIX}${one("#app").dataset.user} ${form.dataset.draft ?? form.dataset.post}`;
const nameOf = (field) => field.name || field.dataset.text;
const fieldsOf = (form) => all('input:not([type="hidden"]), textarea, select', form);
const savedValue = (field) => (field.options ? (one("[selected]", field) ?? field.options[0]).value : field.defaultValue);

// Storage may be full or switched off. A draft then lasts until the page is closed.
function inStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

export function draftOf(form) {
  const key = keyOf(form);
  if (!drafts.has(key)) drafts.set(key, inStorage((storage) => JSON.parse(storage.getItem(key)).fields) ?? {});
  return drafts.get(key);
}

function store(key, fields) {
  drafts.set(key, fields);
  const isEmpty = !Object.keys(fields).length;
  inStorage((storage) => (isEmpty ? storage.removeItem(key) : storage.setItem(key, JSON.stringify({ at: Date.now(), fields }))));
}

export function keep(field) {
  const { [nameOf(field)]: earlier, ...fields } = draftOf(field.form);
  if (field.value !== savedValue(field)) fields[nameOf(field)] = { value: field.value, before: earlier?.before ?? savedValue(field) };
  store(keyOf(field.form), fields);
  field.form.toggleAttribute("data-unsaved", Object.keys(fields).length > 0);
}

export function forget(form) {
  store(keyOf(form), {});
  form.removeAttribute("data-unsaved");
}

// The user has now been shown what someone else saved, so their next save may replace it.
export function rebase(form) {
  const edited = fieldsOf(form).filter((field) => nameOf(field) in draftOf(form));
  forget(form);
  edited.forEach(keep);
}

// The form now stands for another place, and takes its draft along.
export function moveDraft(form, place) {
  const fields = draftOf(form);
  store(keyOf(form), {});
  form.dataset.draft = place;
  store(keyOf(form), fields);
}

export function restoreDrafts() {
  for (const form of all("form[data-post]")) {
    const wasSeen = seen.has(form);
    seen.add(form);
    const draft = draftOf(form);
    for (const field of fieldsOf(form)) {
      const value = draft[nameOf(field)]?.value ?? savedValue(field);
      if (field.value !== value) field.value = value;
    }
    if (!form.toggleAttribute("data-unsaved", Object.keys(draft).length > 0) || wasSeen) continue;
    for (let folded = form.closest("details"); folded; folded = folded.parentElement.closest("details")) folded.open = true;
  }
}

document.addEventListener("input", ({ target }) => target.form?.dataset.post && keep(target));
document.addEventListener("reset", ({ target }) => target.dataset.post && forget(target));

inStorage((storage) => {
  for (const key of Object.keys(storage).filter((each) => each.startsWith(PREFIX))) {
    if (Date.now() - JSON.parse(storage.getItem(key)).at > KEPT_FOR_MS) storage.removeItem(key);
  }
});
// Typing may have begun before this script arrived.
if (document.activeElement?.form?.dataset.post && document.activeElement.value) keep(document.activeElement);
