// Making the page match a fresh copy of itself in place, so that focus, typing and scrolling are not disturbed.

// The user's own state, which the server does not know.
const KEPT = ["open", "aria-pressed", "aria-busy", "tabindex", "data-unsaved"];

const isElement = (node) => node.nodeType === Node.ELEMENT_NODE;
const keyOf = (node) => (isElement(node) && (node.getAttribute("id") ?? node.getAttribute("data-post"))) || "";

function copyAttributes(shown, fresh) {
  if (fresh.open && fresh.dataset.state !== shown.dataset.state) shown.open = true;
  for (const name of new Set([...shown.getAttributeNames(), ...fresh.getAttributeNames()])) {
    if (KEPT.includes(name) || (name === "style" && shown.matches("textarea"))) continue;
    if (!fresh.hasAttribute(name)) shown.removeAttribute(name);
    else if (shown.getAttribute(name) !== fresh.getAttribute(name)) shown.setAttribute(name, fresh.getAttribute(name));
  }
}

// An element with a key is found anywhere ahead, and one without only before the next that has one.
function counterpart(fresh, from) {
  for (let node = from; node; node = node.nextSibling) {
    if (node.nodeName === fresh.nodeName && keyOf(node) === keyOf(fresh)) return node;
    if (!isElement(fresh) || (keyOf(node) && !keyOf(fresh))) return null;
  }
  return null;
}

function removeUpTo(first, end) {
  for (let node = first, next; node !== end; node = next) {
    next = node.nextSibling;
    node.remove();
  }
}

// A part with `data-version` belongs to the scripts until that changes, and is then replaced whole.
export function morph(shown, fresh) {
  if (!isElement(shown)) {
    if (shown.nodeValue !== fresh.nodeValue) shown.nodeValue = fresh.nodeValue;
    return;
  }
  if (shown.dataset.version !== fresh.dataset.version) return shown.replaceWith(fresh);
  if (shown.dataset.version) return;
  copyAttributes(shown, fresh);
  let next = shown.firstChild;
  for (const child of [...fresh.childNodes]) {
    const match = counterpart(child, next);
    if (match) {
      removeUpTo(next, match);
      next = match.nextSibling;
      morph(match, child);
    } else shown.insertBefore(child, next);
  }
  removeUpTo(next, null);
}
