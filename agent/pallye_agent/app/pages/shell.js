// What the served pages share.

export const all = (selector, within = document) => [...within.querySelectorAll(selector)];
export const one = (selector, within = document) => within.querySelector(selector);

let fading;

export function warn(message, fine = false) {
  clearTimeout(fading);
  if (fine) fading = setTimeout(warn, 5000, "");
  one("#alert").classList.toggle("fine", fine);
  one("#alert").textContent = message;
  one("#alert").hidden = !message;
}

// Posts a file, or anything else as JSON. With no body it gets. Resolves to null if the server is out of reach.
export function send(path, body) {
  const json = body !== undefined && !(body instanceof Blob);
  const options = body === undefined ? {} : {
    method: "POST",
    headers: json ? { "content-type": "application/json" } : {},
    body: json ? JSON.stringify(body) : body,
  };
  return fetch(path, options).catch(() => null);
}

// The server explains itself in plain text. Any other error is a proxy's.
export async function reasonOf(response) {
  if (response?.headers.get("content-type")?.startsWith("text/plain") && response.headers.has("content-security-policy")) return response.text();
  if (response?.status === 413) return "서버가 받을 수 있는 크기를 넘습니다.";
  if (response?.status === 500) return "서버에서 오류가 났습니다. 입력한 내용은 그대로 있습니다. 되풀이되면 담당자에게 알려 주세요.";
  return "서버에 연결하지 못했습니다. 입력한 내용은 그대로 있으니 잠시 뒤 다시 눌러 주세요.";
}

// Resolves to the response, or to null after telling the user why not.
export async function request(path, body) {
  const response = await send(path, body);
  warn(response?.ok ? "" : await reasonOf(response));
  return response?.ok ? response : null;
}

document.addEventListener("click", ({ target }) => {
  const chip = target.closest(".cite");
  const source = chip && one(`[data-source="${CSS.escape(chip.textContent)}"]`, chip.closest(".turn"));
  if (!source) return;
  for (let folded = source; folded; folded = folded.parentElement.closest("details")) folded.open = true;
  source.scrollIntoView({ block: "nearest", behavior: "smooth" });
});
