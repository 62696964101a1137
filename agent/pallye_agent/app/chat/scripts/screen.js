// Keeping the screen current: after an action, now and then, and once the server is back.
import { restoreDrafts } from "./drafts.js";
import { morph } from "./morph.js";
import { all, one, reasonOf } from "./shell.js";

const FIRST_RETRY_MS = 500;
const LONGEST_RETRY_MS = 5000;
const PATIENCE_MS = 30000;
const NEAR_THE_END_PX = 160;
let timer;
let latest = 0;
let failures = 0;

export function isAtEnd() {
  const { scrollHeight, scrollTop, clientHeight } = one("#content");
  return scrollHeight - scrollTop - clientHeight < NEAR_THE_END_PX;
}

export const showLastTurn = () => all(".turn").at(-1)?.scrollIntoView();

function tell(message) {
  one("#connection").textContent = message;
  one("#connection").hidden = !message;
}

function refreshIn(milliseconds) {
  clearTimeout(timer);
  timer = setTimeout(() => document.hidden || refresh({ background: true }), milliseconds);
}

function drawn() {
  restoreDrafts();
  document.dispatchEvent(new Event("drawn"));
  refreshIn(one("#app").dataset.refresh * 1000);
}

function draw(fresh) {
  const around = [];
  for (let part = document.activeElement; part; part = part.parentElement) around.push(part);
  const wasWaiting = one("#relay") && isAtEnd();
  morph(one("#app"), one("#app", fresh));
  document.title = fresh.title;
  drawn();
  if (wasWaiting && !one("#relay")) showLastTurn();
  // What had the focus may be gone. The keyboard then goes on from the nearest part that is left.
  const left = around.find((part) => part.isConnected);
  if (left === around[0]) return;
  if (left.id === "composer") return one("button", left).focus();
  if (!left.hasAttribute("tabindex")) left.tabIndex = -1;
  left.focus({ preventScroll: true });
}

// Resolves to whether the screen is current. If the server is out of reach, it keeps trying.
export async function refresh({ background = false } = {}) {
  const own = ++latest;
  const address = new URL(location);
  if (background) address.searchParams.set("background", "true");
  clearTimeout(timer);
  const response = await fetch(address, { signal: AbortSignal.timeout(PATIENCE_MS) }).catch(() => null);
  const html = response?.ok && (await response.text().catch(() => ""));
  const fresh = html && new DOMParser().parseFromString(html, "text/html");
  if (own !== latest) return false;
  if (fresh && one("#app", fresh)) {
    failures = 0;
    tell("");
    draw(fresh);
    return true;
  }
  if (response?.status === 403) tell(await reasonOf(response));
  else {
    tell("서버와 연결이 끊겼습니다. 다시 연결하는 중이고, 쓰던 글은 그대로 있습니다.");
    refreshIn(Math.min(LONGEST_RETRY_MS, FIRST_RETRY_MS * 2 ** failures++));
  }
  return false;
}

export async function go(place) {
  const query = `?${new URLSearchParams(place)}`;
  const isElsewhere = query !== location.search;
  if (isElsewhere) history.pushState(null, "", query);
  await refresh();
  if (place.conversation) showLastTurn();
  else if (isElsewhere) one("#content").scrollTop = 0;
}

export function start() {
  const query = new URLSearchParams(location.search);
  // The bare link opens the latest room, which another tab may change.
  if (!query.has("room") && !query.has("q")) {
    query.set("room", one("#app").dataset.room);
    history.replaceState(null, "", `?${query}`);
  }
  drawn();
  const wanted = document.getElementById(`turn-${query.get("turn")}`);
  if (wanted) wanted.scrollIntoView();
  else showLastTurn();
  const showRoom = () => one("#menu .room[aria-current]")?.parentElement.closest("li")?.scrollIntoView({ block: "nearest" });
  showRoom();
  one("#menu").addEventListener("toggle", showRoom);
  addEventListener("popstate", () => refresh());
  addEventListener("online", () => refresh({ background: true }));
  document.addEventListener("visibilitychange", () => document.hidden || refresh());
}
