// Tables that sort by any column, and copy into a spreadsheet as numbers and text.
import { copy } from "./clipboard.js";
import { all } from "./shell.js";

const SCALES = { 천: 1e3, 만: 1e4, 천만: 1e7, 백만: 1e6, 억: 1e8 };
const PART = /(\d[\d,]*(?:\.\d+)?) ?(천만|백만|[천만억])? ?/g;
const FIGURE = new RegExp(`^([+−-]?)((?:\\d[\\d,]*(?:\\.\\d+)? ?(?:천만|백만|[천만억]) ?)*(?:\\d[\\d,]*(?:\\.\\d+)?)?) ?(%p|%|원|달러|엔|유로|[건회명배개]|[A-Z]{3})?(?![\\d~/:.-])(.*)$`);
const BLANK = ["", "-", "자료 없음"];
const NAMES = new Intl.Collator("ko", { numeric: true });

function textOf(cell) {
  const bare = cell.cloneNode(true);
  all(".cite, .fact", bare).forEach((each) => each.remove());
  return bare.textContent.replace(/\s+/g, " ").trim();
}

// The figure that a cell starts with, such as 1.2만 원, and the words after it.
function figureIn(text) {
  const [, sign, digits, unit = "", rest] = FIGURE.exec(text) ?? [];
  // An ID is no figure: it may have zeros in front, or more digits than a number holds.
  if (!digits || /^0\d|\d{16}/.test(digits)) return null;
  const sum = [...digits.matchAll(PART)].reduce((total, [, number, scale]) => total + number.replaceAll(",", "") * (SCALES[scale] ?? 1), 0);
  return { value: Number(sum.toPrecision(15)) * (sign && sign !== "+" ? -1 : 1), unit, rest };
}

function columnOf(table, index) {
  const cells = [...table.tBodies[0].rows].map((row) => row.cells[index]);
  const texts = cells.map(textOf);
  const figures = cells.map((cell, row) => (cell.matches("th") ? null : figureIn(texts[row])));
  const isNumeric = figures.some(Boolean) && texts.every((text, row) => figures[row] || BLANK.includes(text));
  return { cells, texts, figures, isNumeric };
}

function sortBy(table, header) {
  const { cells, texts, figures, isNumeric } = columnOf(table, header.cellIndex);
  const isDescending = header.ariaSort ? header.ariaSort === "ascending" : isNumeric;
  const order = (a, b) => (isNumeric ? figures[a].value - figures[b].value : NAMES.compare(texts[a], texts[b]));
  const rows = [...cells.keys()];
  const [known, blank] = [false, true].map((isBlank) => rows.filter((row) => BLANK.includes(texts[row]) === isBlank));
  known.sort((a, b) => (isDescending ? order(b, a) : order(a, b)));
  table.tBodies[0].append(...[...known, ...blank].map((row) => cells[row].parentElement));
  for (const each of header.parentElement.cells) each.ariaSort = each === header ? (isDescending ? "descending" : "ascending") : null;
}

// A spreadsheet would run text that starts like a formula, and would turn one like 1-2 or 007 into a date or a number.
const asText = (text) => (/^[=+\-@"＝＋－＠]|^[\d./:eE -]+$/.test(text) && !/^\d{4}-\d\d-\d\d$/.test(text) ? `'${text}` : text);

// A unit that a whole column shares moves into its header, which leaves numbers that can be added up.
function forSpreadsheet(table, header) {
  const { texts, figures, isNumeric } = columnOf(table, header.cellIndex);
  const exact = figures.map((figure) => (figure?.rest === "" ? figure : null));
  const units = new Set(exact.filter(Boolean).map((figure) => figure.unit));
  const isPlain = (unit) => unit === "" || unit === "%";
  const moved = units.size === 1 && !isPlain([...units][0]) ? [...units][0] : "";
  const cells = texts.map((text, row) => {
    const figure = exact[row];
    if (figure && (moved || isPlain(figure.unit))) return `${figure.value}${moved ? "" : figure.unit}`;
    return isNumeric && BLANK.includes(text) ? "" : asText(text);
  });
  return [asText(textOf(header) + (moved && !textOf(header).endsWith(moved) ? `(${moved})` : "")), ...cells];
}

function copyTable(table) {
  const columns = [...table.tHead.rows[0].cells].map((header) => forSpreadsheet(table, header));
  const lines = columns[0].map((_, row) => columns.map((column) => column[row]).join("\t"));
  copy(lines.join("\n"), "표를 복사했습니다. 엑셀이나 구글 시트에 붙여 넣으세요.");
}

const element = (name, properties) => Object.assign(document.createElement(name), properties);

export function makeSheet(table) {
  if (!table.tBodies.length) table.createTBody();
  for (const header of table.tHead.rows[0].cells) {
    const { cells, isNumeric } = columnOf(table, header.cellIndex);
    for (const cell of [header, ...cells]) cell.classList.toggle("number", isNumeric);
    const button = element("button", { textContent: textOf(header) || "항목", title: "이 열로 정렬", onclick: () => sortBy(table, header) });
    header.replaceChildren(button, ...all(".cite", header));
  }
  const [sheet, frame] = [element("div", { className: "sheet" }), element("div")];
  table.replaceWith(sheet);
  frame.append(table);
  sheet.append(frame, element("button", { className: "small", textContent: "표 복사", onclick: () => copyTable(table) }));
}
