import { all, one, request, warn } from "./shell.js";

const WAITING_CHECK_MS = 5000;
const OUTBOX_CHECK_MS = 1500;
let watching = null;

async function fetchScreen() {
  const html = await (await request(location.href))?.text();
  return html && new DOMParser().parseFromString(html, "text/html");
}

const sameForms = (form) => all("form").filter((each) => each.dataset.post === form.dataset.post);

// Draw the screen again, keeping what is being typed and what is unfolded.
async function refresh(toEnd) {
  const fresh = await fetchScreen();
  if (!fresh) return;
  const [draft, top] = [one("#composer textarea")?.value, one(".scroll").scrollTop];
  const unfolded = all("details[id][open]").map((each) => each.id);
  const typing = document.activeElement?.matches("#composer textarea");
  const unsaved = all("form[data-unsaved]").map((form) => [form, sameForms(form).indexOf(form)]);
  const focused = document.activeElement;
  one("main").replaceWith(one("main", fresh));
  for (const [form, position] of unsaved) {
    sameForms(form)[position]?.replaceWith(form);
    for (let folded = form.closest("details"); folded; folded = folded.parentElement?.closest("details")) folded.open = true;
  }
  document.title = fresh.title;
  for (const id of unfolded) document.getElementById(id)?.setAttribute("open", "");
  if (draft && one("#composer")) one("#composer textarea").value = draft;
  if (typing) one("#composer textarea")?.focus();
  one(".scroll").scrollTop = top;
  begin(toEnd);
  if (focused?.isConnected) focused.focus();
}

async function watch(relay) {
  watching?.abort();
  const own = (watching = new AbortController());
  try {
    const reader = (await fetch(relay.dataset.from, { signal: own.signal })).body.pipeThrough(new TextDecoderStream()).getReader();
    for (let rest = "", part; !(part = await reader.read()).done; ) {
      const lines = (rest + part.value).split("\n");
      rest = lines.pop();
      if (lines.length) relay.innerHTML = JSON.parse(lines.at(-1));
      relay.scrollIntoView({ block: "nearest" });
    }
  } catch {
    if (own.signal.aborted) return;
  }
  refresh(true);
}

// Only the messages are drawn again, so nothing that is being typed is lost.
async function followOutbox() {
  const fresh = await fetchScreen();
  for (const shown of fresh ? all(".message") : []) {
    const now = fresh.getElementById(shown.id);
    if (now && now.dataset.state !== shown.dataset.state) shown.replaceWith(now);
  }
  if (fresh && one('.message[data-state="sending"]')) setTimeout(followOutbox, OUTBOX_CHECK_MS);
}

function begin(toEnd) {
  if (toEnd) {
    all(".turn").at(-1)?.scrollIntoView();
    if (matchMedia("(hover: hover)").matches) one("#composer textarea")?.focus();
  }
  if (one('.message:is([data-state="queued"], [data-state="sending"])')) setTimeout(followOutbox, OUTBOX_CHECK_MS);
  if (one("#relay")) watch(one("#relay"));
}

async function follow(response) {
  const { said, ...place } = (await response.json()) ?? {};
  if (place.room) history.replaceState(null, "", `?${new URLSearchParams(place)}`);
  await refresh(Boolean(place.conversation));
  if (said) warn(said, true);
}

async function upload(file) {
  const form = one("#upload");
  if (!form) return warn("예시 캠페인에는 올릴 수 없습니다. ‘새 캠페인’에서 올려 주세요.");
  const options = Object.fromEntries([...new FormData(form)].filter(([, value]) => value));
  warn("파일을 읽고 있습니다…", true);
  const query = new URLSearchParams({ room: file.name.replace(/\.\w+$/, ""), name: file.name, ...options });
  const response = await request(`upload?${query}`, file);
  if (response) await follow(response);
}

document.addEventListener("submit", async (event) => {
  event.preventDefault();
  const form = event.target;
  const button = all("button", form).at(-1);
  if (!form.dataset.post || button.disabled) return;
  const body = Object.fromEntries(new FormData(form));
  if (one(".chips", form)) body.reasons = all('[aria-pressed="true"]', form).map((chip) => chip.dataset.reason);
  if (one("[data-text]", form)) body.texts = Object.fromEntries(all("[data-text]", form).map((field) => [field.dataset.text, field.value]));
  button.disabled = true;
  const response = await request(form.dataset.post, body);
  button.disabled = false;
  if (!response) return;
  delete form.dataset.unsaved;
  if (form.id === "composer") one("textarea", form).value = "";
  await follow(response);
});

async function copy(text) {
  // The clipboard API is absent on plain HTTP beyond this machine.
  if (navigator.clipboard) return navigator.clipboard.writeText(text);
  const field = document.body.appendChild(Object.assign(document.createElement("textarea"), { value: text }));
  field.select();
  document.execCommand("copy");
  field.remove();
}

document.addEventListener("click", async ({ target }) => {
  if (target.id === "alert") return warn("");
  const button = target.closest("button");
  if (button?.dataset.reason) button.setAttribute("aria-pressed", button.getAttribute("aria-pressed") !== "true");
  else if (button?.dataset.copy) await copy(button.dataset.copy).then(() => warn("복사했습니다.", true));
  else if (button?.dataset.ask) {
    one("#composer textarea").value = button.dataset.ask;
    one("#composer").requestSubmit();
  }
});

document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing || !event.target.matches("#composer textarea")) return;
  event.preventDefault();
  one("#composer").requestSubmit();
});

document.addEventListener("input", ({ target: { form } }) => {
  if (form?.dataset.post && form.id !== "composer") form.dataset.unsaved = "";
});

document.addEventListener("change", ({ target }) => {
  if (target.type === "file" && target.files[0]) upload(target.files[0]).then(() => (target.value = ""));
});

for (const name of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(name, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dragging", name === "dragover");
    if (name === "drop") upload(event.dataTransfer.files[0]);
  });
}

// The memory role works in the background, so its questions arrive late.
setInterval(async () => {
  if (document.hidden || !one(".welcome")) return;
  const html = await fetch(location.href).then((response) => response.text(), () => "");
  const fresh = one("#waiting", new DOMParser().parseFromString(html, "text/html"));
  if (fresh && one(".welcome") && fresh.dataset.shown !== one("#waiting").dataset.shown) one("#waiting").replaceWith(fresh);
}, WAITING_CHECK_MS);

begin(true);
