const cases = [...document.querySelectorAll(".case")];
const form = document.querySelector(".filters");
const evidence = document.getElementById("all-evidence").content.children;
const MOST_CELLS = 25e6;

const plain = (text) => text.normalize("NFKC").toLowerCase();
const texts = new Map();
const textOf = (row) => texts.get(row) ?? texts.set(row, plain(row.textContent)).get(row);

function filter() {
  const { text, ...chosen } = Object.fromEntries(new FormData(form));
  const words = plain(text).split(/\s+/).filter(Boolean);
  for (const row of cases) {
    const has = JSON.parse(row.dataset.filters);
    row.hidden = !Object.entries(chosen).every(([name, value]) => !value || has[name].includes(value))
      || !words.every((word) => textOf(row).includes(word));
  }
  form.querySelector("output").value = `${cases.filter((row) => !row.hidden).length} of ${cases.length}`;
}

function wordsIn(answer) {
  const walker = document.createTreeWalker(answer, NodeFilter.SHOW_TEXT);
  const words = [];
  for (let node; (node = walker.nextNode());) {
    if (node.parentElement.closest("[popover], .cite")) continue;
    for (const found of node.data.matchAll(/\S+/g)) words.push({ node, at: found.index, text: found[0], changed: true });
  }
  return words;
}

// The words of the longest common subsequence are unchanged.
function match(before, after) {
  const width = after.length + 1;
  const lengths = new Uint16Array((before.length + 1) * width);
  for (let i = before.length - 1; i >= 0; i--) {
    for (let j = after.length - 1; j >= 0; j--) {
      lengths[i * width + j] = before[i].text === after[j].text
        ? lengths[(i + 1) * width + j + 1] + 1
        : Math.max(lengths[(i + 1) * width + j], lengths[i * width + j + 1]);
    }
  }
  for (let i = 0, j = 0; i < before.length && j < after.length;) {
    if (before[i].text === after[j].text) before[i++].changed = after[j++].changed = false;
    else if (lengths[(i + 1) * width + j] >= lengths[i * width + j + 1]) i++;
    else j++;
  }
}

// From the end, since marking splits a text node and would move the words after it.
function mark(words, tag) {
  for (let last = words.length - 1; last >= 0; last--) {
    if (!words[last].changed) continue;
    const range = new Range();
    const { node, at, text } = words[last];
    while (words[last - 1]?.changed && words[last - 1].node === node) last--;
    range.setStart(node, words[last].at);
    range.setEnd(node, at + text.length);
    range.surroundContents(document.createElement(tag));
  }
}

function markDifferences(row) {
  const [base, candidate] = [...row.querySelectorAll(".leading")].map((side) => side.querySelectorAll(".answer"));
  for (let turn = 0; candidate && turn < Math.min(base.length, candidate.length); turn++) {
    const before = wordsIn(base[turn]);
    const after = wordsIn(candidate[turn]);
    if (before.length * after.length > MOST_CELLS) continue;
    match(before, after);
    mark(before, "del");
    mark(after, "ins");
  }
}

function prepare(details) {
  if (!details.open || details.dataset.ready) return;
  details.dataset.ready = "yes";
  if (details.matches(".case")) markDifferences(details);
  for (const number of details.dataset.evidence?.trim().split(" ") ?? []) details.append(evidence[number].cloneNode(true));
}

function openLinked() {
  const row = cases.find((each) => each.matches(":target") || `#${encodeURIComponent(each.id)}` === location.hash);
  if (!row) return;
  if (row.hidden) {
    form.reset();
    filter();
  }
  row.open = true;
  row.scrollIntoView();
}

document.addEventListener("toggle", ({ target }) => prepare(target), true);
form.addEventListener("input", filter);
form.addEventListener("submit", (event) => event.preventDefault());
addEventListener("hashchange", openLinked);
cases.forEach(prepare);
filter();
openLinked();
