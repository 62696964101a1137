// What can be done with an answer or a figure that is on the screen: copy it, sort it, or open its evidence.
import { copy } from "./clipboard.js";
import { all } from "./shell.js";
import { makeSheet } from "./tables.js";

document.addEventListener("drawn", () => {
  all("[data-version] table:not(.sheet table)").forEach(makeSheet);
  for (const chip of all(".cite:not([role])")) {
    Object.assign(chip, { role: "button", tabIndex: 0, ariaLabel: `근거 ${chip.textContent}${chip.matches(".sample") ? " 예시" : ""}` });
  }
});

document.addEventListener("click", ({ target }) => {
  const text = target.closest("[data-copy]")?.dataset.copy;
  if (text) copy(text);
});

document.addEventListener("keydown", (event) => {
  if (!["Enter", " "].includes(event.key) || !event.target.matches(".cite")) return;
  event.preventDefault();
  event.target.click();
});
