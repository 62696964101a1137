// Asking a question, typed or tapped, and stopping its answer.
import { keep, moveDraft } from "./drafts.js";
import { whileBusy } from "./forms.js";
import { go, refresh, showLastTurn } from "./screen.js";
import { one, request, warn } from "./shell.js";

// The key code of any key that an input method has handled.
const HANDLED_BY_IME = 229;
const SAME_KEYSTROKE_MS = 50;
const hasKeyboard = matchMedia("(hover: hover)");
let composedAt = -Infinity;

function showPending(turn, html) {
  document.getElementById(`turn-${turn}`)?.remove();
  one("#content > .column").append(Object.assign(document.createElement("article"), { id: `turn-${turn}`, className: "turn", innerHTML: html }));
  showLastTurn();
}

async function ask(text, isTyped) {
  const [form, field] = [one("#composer"), one("#question")];
  if (!text.trim()) return;
  if (one("#stop")) return warn("앞의 질문에 아직 답하고 있습니다. 기다리거나 ‘멈추기’를 눌러 주세요.");
  await whileBusy(form, async () => {
    const response = await request(form.dataset.post, { text, conversation: form.elements.conversation.value });
    if (!response) return;
    // The next question may have been begun meanwhile.
    if (isTyped && field.value.startsWith(text)) {
      field.value = field.value.slice(text.length);
      keep(field);
    }
    const { room, conversation, turn, pending } = await response.json();
    if (!form.elements.conversation.value) {
      // At once, since the address changes before the screen does, and a reload looks for the draft there.
      form.elements.conversation.value = conversation;
      moveDraft(form, form.dataset.draft + conversation);
      one("#content > .column").replaceChildren();
    }
    showPending(turn, pending);
    await go({ room, conversation });
    if (hasKeyboard.matches) one("#question")?.focus();
  });
}

document.addEventListener("submit", ({ target }) => target.matches("#composer") && ask(one("#question").value, true));

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("button");
  if (button?.dataset.ask) ask(button.dataset.ask, false);
  else if (button?.dataset.stop && (await request(button.dataset.stop, {}))) refresh();
});

document.addEventListener("compositionend", ({ timeStamp }) => (composedAt = timeStamp));

// The Enter that finishes a Hangul syllable sends nothing. Safari ends the composition before that key's event, and
// Chrome follows it with a second event for the same keystroke.
document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing || !event.target.matches("#question")) return;
  // A phone's keyboard has no Shift+Enter, so there Enter starts a new line.
  if (!hasKeyboard.matches && !event.ctrlKey && !event.metaKey) return;
  event.preventDefault();
  if (event.keyCode !== HANDLED_BY_IME && Math.abs(event.timeStamp - composedAt) > SAME_KEYSTROKE_MS) one("#composer").requestSubmit();
});

if (hasKeyboard.matches && one(".turn")) one("#question").focus({ preventScroll: true });
