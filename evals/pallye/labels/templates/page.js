import { all, one, request, warn } from "./shell.js";

const PRESSED = '[aria-pressed="true"]';
const DOUBLE_TAP_MS = 600;
const DOUBLE_TAP_PX = 40;
const rows = () => all(".row");
const position = () => Number(one("#screen").dataset.position);
const draftKey = () => `${location.pathname}${position()}`;
const hasLabel = () => Boolean(one("[data-saved]"));
const hasKeyboard = matchMedia("(hover: hover)").matches;
let busy = false;
let lastTap;
// What the server has for this item.
let stored;

function choices() {
  const chosen = rows().map((row) => [row.dataset.name, one(PRESSED, row)?.dataset.value]);
  const reasons = all(`.chips ${PRESSED}`).map((chip) => chip.dataset.reason);
  return { chosen: Object.fromEntries(chosen), reasons, note: one("#note").value.trim() };
}

const isEdited = () => Boolean(one(".row")) && JSON.stringify(choices()) !== stored;

function activate(row) {
  for (const each of rows()) {
    const pressed = one(PRESSED, each);
    const words = Number(pressed?.dataset.value) ? `${pressed.dataset.value}점` : pressed?.lastElementChild.textContent;
    each.classList.toggle("active", each === row);
    one(".picked", each)?.replaceChildren(words ?? "");
  }
  // On a phone, the note would bring up the keyboard unasked.
  (row ?? (hasKeyboard ? one("#note") : null))?.focus({ preventScroll: true });
}

// An unfinished item outlives a reload. An edit to a saved one does not, or it would look saved.
function noteChange() {
  one("#state").textContent = isEdited() ? "저장 안 됨" : hasLabel() ? "저장됨" : "";
  one("#state").className = isEdited() ? "tag warn" : hasLabel() ? "tag good" : "";
  if (!hasLabel()) sessionStorage.setItem(draftKey(), JSON.stringify(choices()));
}

function restore({ chosen, reasons, note }) {
  for (const row of rows()) {
    for (const each of all("[data-value]", row)) each.ariaPressed = each.dataset.value === chosen[row.dataset.name];
  }
  for (const chip of all("[data-reason]")) chip.ariaPressed = reasons.includes(chip.dataset.reason);
  one("#note").value = note;
}

function begin() {
  if (!one(".row")) return;
  stored = JSON.stringify(choices());
  const draft = JSON.parse(sessionStorage.getItem(draftKey()));
  if (draft?.chosen && !hasLabel()) restore(draft);
  noteChange();
  activate(rows().find((row) => !one(PRESSED, row)) ?? rows()[0]);
}

async function go(path, body) {
  busy = true;
  const response = await request(path, body);
  const screen = await response?.text().catch(() => null);
  if (screen) {
    if (body) sessionStorage.removeItem(draftKey());
    one("main").innerHTML = screen;
    scrollTo(0, 0);
    begin();
  }
  busy = false;
  return Boolean(screen);
}

function choose(button) {
  const row = button.closest(".row");
  for (const each of all("[data-value]", row)) each.ariaPressed = each === button;
  activate(rows()[rows().indexOf(row) + 1]);
  (one(".row.active") ?? one(".why")).scrollIntoView({ block: "nearest" });
  warn("");
  noteChange();
  if (one("[data-one-key]")) save();
}

async function save() {
  const open = rows().find((row) => !one(PRESSED, row));
  if (open) {
    activate(open);
    warn("아직 고르지 않은 것이 있습니다. 판단하기 어려우면 ‘모르겠다’를 고르세요.");
    return false;
  }
  const { chosen: { "": use, ...scales }, reasons, note } = choices();
  const scores = Object.fromEntries(Object.entries(scales).map(([name, value]) => [name, Number(value) || null]));
  const inapplicable = Object.keys(scales).filter((name) => scales[name] === "inapplicable");
  return go(`items/${position()}`, { use, scores, inapplicable, reasons, note });
}

async function back() {
  const active = one(".row.active");
  const previous = active ? rows()[rows().indexOf(active) - 1] : rows().at(-1);
  if (previous) return activate(previous);
  const earlier = position() - 1;
  if (earlier < 0 || (hasLabel() && isEdited() && !(await save()))) return;
  go(`items/${earlier}`);
}

// A choice puts the next question under the finger, where the second tap of a double tap would answer it unread.
function isSecondTap(event) {
  const near = lastTap && Math.hypot(event.clientX - lastTap.clientX, event.clientY - lastTap.clientY) < DOUBLE_TAP_PX;
  return near && event.timeStamp - lastTap.timeStamp < DOUBLE_TAP_MS;
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (event.detail) {
    if (isSecondTap(event)) return event.preventDefault();
    lastTap = button?.matches("[data-value], #save") ? event : null;
    // A click leaves no focus ring, so Enter should save and not press this again.
    event.target.closest("button, summary")?.blur();
  }
  if (!button || busy) return;
  if (button.dataset.value) choose(button);
  else if (button.dataset.reason) {
    button.ariaPressed = !button.matches(PRESSED);
    noteChange();
  } else if (button.matches(".unfold")) activate(button.closest(".row"));
  else if (button.id === "save") save();
  else if (button.id === "back") back();
  else if (button.id === "close") go("close", {});
});

document.addEventListener("input", noteChange);

addEventListener("beforeunload", (event) => {
  if (hasLabel() && isEdited()) event.preventDefault();
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.repeat) return event.preventDefault();
  if (busy || event.repeat || event.ctrlKey || event.metaKey || event.altKey || !one("#screen")) return;
  const note = one("#note");
  // By the key's place, so that it works with the Korean layout on.
  const key = event.code.replace(/^(Digit|Numpad)/, "").replace(/^(Minus|Subtract)$/, "-");
  let target;
  if (key === "Enter") {
    // Safari ends the composition of a syllable first, and marks the key with 229 alone.
    if (event.isComposing || event.keyCode === 229 || event.target.matches("button, summary")) return;
    target = one("#save");
  } else if (key === "ArrowLeft" && !(event.target === note && note.value)) target = one("#back");
  else if (event.target === note) return key === "Escape" && note.blur();
  else if (/^[\d-]$/.test(key) && one(".row.active")) target = one(`.row.active [data-key="${key}"]`);
  else if (note && (key.startsWith("Key") || /^\S$/u.test(event.key))) {
    note.focus();
    return note.setSelectionRange(note.value.length, note.value.length);
  }
  if (!target) return;
  event.preventDefault();
  target.click();
});

begin();
