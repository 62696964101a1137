import { all, one, request, warn } from "./shell.js";

const PRESSED = '[aria-pressed="true"]';
const rows = () => all(".row");
const position = () => Number(one("#screen").dataset.position);
const draftKey = () => `${location.pathname}${position()}`;
let busy = false;

function activate(row) {
  for (const each of rows()) {
    const value = one(PRESSED, each)?.dataset.value;
    each.classList.toggle("active", each === row);
    one(".picked", each)?.replaceChildren(value === undefined ? "" : value === "0" ? "모르겠다" : `${value}점`);
  }
}

// An unfinished item outlives a reload.
function keepDraft() {
  const pressed = all("[aria-pressed]").map((button) => button.getAttribute("aria-pressed"));
  sessionStorage.setItem(draftKey(), JSON.stringify({ pressed, note: one("#note").value }));
}

function begin() {
  if (!one(".row")) return;
  const draft = JSON.parse(sessionStorage.getItem(draftKey()));
  if (draft) {
    all("[aria-pressed]").forEach((button, index) => button.setAttribute("aria-pressed", draft.pressed[index]));
    one("#note").value = draft.note;
  }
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
}

function choose(button) {
  const row = button.closest(".row");
  for (const each of all("[data-value]", row)) each.setAttribute("aria-pressed", each === button);
  activate(rows()[rows().indexOf(row) + 1]);
  (one(".row.active") ?? one(".why")).scrollIntoView({ block: "nearest" });
  warn("");
  keepDraft();
  if ("oneKey" in one("#screen").dataset) save();
}

function save() {
  const open = rows().find((row) => !one(PRESSED, row));
  if (open) {
    activate(open);
    return warn("아직 고르지 않은 것이 있습니다. 판단하기 어려우면 ‘모르겠다’를 고르세요.");
  }
  const [use, ...scales] = rows().map((row) => [row.dataset.name, one(PRESSED, row).dataset.value]);
  go(`items/${position()}`, {
    use: use[1],
    scores: Object.fromEntries(scales.map(([name, value]) => [name, Number(value) || null])),
    reasons: all(`.chips ${PRESSED}`).map((chip) => chip.dataset.reason),
    note: one("#note").value.trim(),
  });
}

function back() {
  const active = one(".row.active");
  const previous = active ? rows()[rows().indexOf(active) - 1] : rows().at(-1);
  if (previous) activate(previous);
  else if (position() > 0) go(`items/${position() - 1}`);
}

document.addEventListener("click", ({ target, detail }) => {
  // After a click with the mouse, Enter should save, and not press this again.
  if (detail) target.closest("button, summary")?.blur();
  const button = target.closest("button");
  // The second click of a double click would judge the next answer unread.
  if (!button || busy || (detail > 1 && one("[data-one-key]"))) return;
  if (button.dataset.value) choose(button);
  else if (button.dataset.reason) {
    button.setAttribute("aria-pressed", !button.matches(PRESSED));
    keepDraft();
  } else if (button.matches(".unfold")) activate(button.closest(".row"));
  else if (button.id === "save") save();
  else if (button.id === "back") back();
  else if (button.id === "close") go("close", {});
});

document.addEventListener("input", keepDraft);

document.addEventListener("keydown", (event) => {
  if (busy || event.repeat || event.ctrlKey || event.metaKey || event.altKey || !one("#screen")) return;
  const typing = event.target.id === "note";
  // By the key's place, so that it works with the Korean layout on.
  const key = event.code.replace(/^(Key|Digit|Numpad)/, "");
  let target;
  if (key === "Enter") {
    if (event.isComposing || event.target.matches("button, summary")) return;
    target = one("#save") ?? one("#close");
  } else if (typing) return key === "Escape" && event.target.blur();
  else if (key === "ArrowLeft" || key === "Backspace") target = one("#back");
  else if (key === "Slash") target = one("#note");
  else target = all(".row.active [data-key], .chips [data-key]").find((button) => button.dataset.key === key);
  if (!target) return;
  event.preventDefault();
  if (target.id === "note") target.focus();
  else target.click();
});

begin();
