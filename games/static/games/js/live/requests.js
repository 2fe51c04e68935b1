/** @typedef {{ status: number, headers: Headers, text: string }} Answer */

const TIMEOUT_MS = 10000;

/** How the last request went. `trouble` is why the server can't store a tap, if it has said. */
export const connection = { reachable: true, trouble: "" };

/**
 * Gives null unless the app itself answers in time.
 * @type {(url: string, options?: RequestInit) => Promise<Answer | null>}
 */
export async function request(url, options = {}) {
  const headers = { "X-Live": "1", "X-CSRFToken": document.body.dataset.csrf };
  const timeout = new AbortController();
  const timer = setTimeout(() => timeout.abort(), TIMEOUT_MS);
  try {
    const response = await fetch(url, { ...options, headers, signal: timeout.signal });
    // A tunnel or a Wi-Fi login page may answer in the app's place.
    if (!response.headers.has("X-Scorekeeper")) return null;
    return { status: response.status, headers: response.headers, text: await response.text() };
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
  }
}

/** @type {(answer: Answer) => DocumentFragment} */
export function parse(answer) {
  const template = document.createElement("template");
  template.innerHTML = answer.text;
  return template.content;
}

/** @type {(tag: Element) => Promise<Event>} Adds a script or a style sheet to the page. */
export function load(tag) {
  return new Promise((resolve, reject) => {
    tag.addEventListener("load", resolve);
    tag.addEventListener("error", reject);
    document.head.append(tag);
  });
}
