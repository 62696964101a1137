// Following a turn's steps as they happen. When the stream ends, for whatever reason, the screen is fetched again.
import { isAtEnd, refresh } from "./screen.js";
import { one } from "./shell.js";

// The server repeats itself more often than this.
const SILENCE_MS = 30000;
const AFTER_A_FAILURE_MS = 1000;
let watching = null;

async function read(relay, controller) {
  const response = await fetch(relay.dataset.from, { signal: controller.signal });
  if (!response.ok) throw new Error(`the relay answered ${response.status}`);
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = ""; ; ) {
    const silence = setTimeout(() => controller.abort(), SILENCE_MS);
    const { done, value } = await reader.read().finally(() => clearTimeout(silence));
    if (done) return;
    const lines = (rest + value).split("\n");
    const wasAtEnd = isAtEnd();
    rest = lines.pop();
    if (lines.length) relay.innerHTML = JSON.parse(lines.at(-1));
    if (wasAtEnd) relay.scrollIntoView({ block: "nearest" });
  }
}

async function watch(relay) {
  const own = (watching = { relay, controller: new AbortController() });
  await read(relay, own.controller).catch(() => new Promise((resolve) => setTimeout(resolve, AFTER_A_FAILURE_MS)));
  if (watching !== own) return;
  watching = null;
  refresh();
}

let wasAnswering = false;

document.addEventListener("drawn", () => {
  const relay = one("#relay");
  if (relay !== watching?.relay) {
    watching?.controller.abort();
    watching = null;
    if (relay) watch(relay);
  }
  if (Boolean(relay) !== wasAnswering) {
    one("#announcement").textContent = relay ? "답을 준비하고 있습니다." : one(".turn:last-child .reply") ? "답이 왔습니다." : "답변이 멈췄습니다.";
  }
  wasAnswering = Boolean(relay);
});
