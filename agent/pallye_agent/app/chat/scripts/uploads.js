// Uploading files one after another, each with its own result. One that is refused can be sent again with a setting.
import { go } from "./screen.js";
import { all, one, reasonOf, send, warn } from "./shell.js";

let queue = Promise.resolve();
let unfinished = 0;
// Known as soon as the first file has made it, even if the screen cannot be fetched.
let madeRoom = "";

const chosenIn = (form) => Object.fromEntries(all("select", form).filter((each) => each.value).map((each) => [each.name, each.value]));

function show(row, tone, state, said = "") {
  Object.assign(one(".tag", row), { className: `tag ${tone}`, textContent: state });
  one(".said", row).textContent = said;
  one(".retry", row).hidden = tone !== "bad";
}

// The settings that the refusal names, beside those that are chosen already.
function offerSettings(row, reason, options) {
  const fields = one("#reading .fields").cloneNode(true);
  const isNamed = (select) => reason.includes(select.parentElement.firstChild.textContent);
  const isAnyWanted = reason.includes("읽기 설정") && !all("select", fields).some(isNamed);
  for (const select of all("select", fields)) {
    select.value = options[select.name] ?? "";
    if (isNamed(select)) select.options[0].text = "골라 주세요";
    if (select.value || isNamed(select) || isAnyWanted) continue;
    one(`[data-about="${select.name}"]`, fields)?.remove();
    select.parentElement.remove();
  }
  one(".fields", row).replaceWith(fields);
}

async function upload(row, file, options) {
  show(row, "accent", "읽는 중");
  const room = one("#app").dataset.room || madeRoom;
  const target = room ? { room } : { room: one('#upload [name="title"]').value.trim() || file.name.replace(/\.\w+$/, ""), new: true };
  const response = await send(`upload?${new URLSearchParams({ ...target, name: file.name, ...options })}`, file);
  if (!response?.ok) {
    const reason = await reasonOf(response);
    offerSettings(row, reason, options);
    // The same file would be refused again, unless it was the connection or the new room's name.
    one(".primary", row).hidden = Boolean(room) && response?.status < 500 && !one("select", row);
    return show(row, "bad", "올리지 못함", reason);
  }
  const result = await response.json();
  madeRoom = result.room;
  show(row, "good", "읽음", result.said);
  await go({ room: result.room, view: "uploads" });
}

function enqueue(row, file, options) {
  show(row, "quiet", "기다리는 중");
  unfinished++;
  queue = queue.then(() => upload(row, file, options)).catch(reportError).finally(() => unfinished--);
}

async function take(files) {
  if (!one("#view-uploads")) await go({ room: one("#app").dataset.room, view: "uploads" });
  if (!one("#upload")) return warn("여기에는 올릴 수 없습니다. ‘새 캠페인’에서 올려 주세요.");
  const options = chosenIn(one("#upload"));
  // A setting that was right for these files could overwrite data with the next.
  for (const select of all("#upload select")) select.value = "";
  if (!unfinished) madeRoom = "";
  all("#queue li:has(.good)").forEach((row) => row.remove());
  for (const file of files.sort((a, b) => a.name.localeCompare(b.name, "ko", { numeric: true }))) {
    const row = one("#queue").appendChild(one("#queued").content.firstElementChild.cloneNode(true));
    one("b", row).textContent = file.name;
    row.addEventListener("submit", () => enqueue(row, file, chosenIn(row)));
    row.addEventListener("reset", () => row.remove());
    enqueue(row, file, options);
  }
}

document.addEventListener("change", ({ target }) => {
  if (target.type !== "file" || target.dataset.picture) return;
  take([...target.files]);
  target.value = "";
});

for (const name of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(name, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    if (event.target.dataset?.picture) return document.body.classList.remove("dragging");
    event.preventDefault();
    document.body.classList.toggle("dragging", name === "dragover");
    if (name === "drop") take([...event.dataTransfer.files]);
  });
}

addEventListener("beforeunload", (event) => unfinished && event.preventDefault());
