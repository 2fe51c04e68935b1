/** @typedef {{ status: number, headers: Headers, text: string }} Answer */

const TIMEOUT_MS = 10000;

/**
 * How the last request went. `trouble` is why the server can't store a tap, if it has said, and
 * `sentAt` is when the tap that is on its way left.
 */
export const connection = { reachable: true, trouble: "", sentAt: Infinity };

/**
 * What draws a real-card game from its rows, once away/table.js has come.
 * @type {{ sheet?: Record<string, Function> }}
 */
export const held = {};

/** The page shows what the phone has kept, and not the server's screen at its own address. */
export function isAway() {
  return location.hash.startsWith("#/") || "kept" in document.body.dataset;
}

/**
 * Gives null unless the app itself answers in time.
 * @type {(url: string, options?: RequestInit, ms?: number) => Promise<Answer | null>}
 */
export async function request(url, options = {}, ms = TIMEOUT_MS) {
  const headers = { "X-Live": "1", "X-Sheet": "1", "X-CSRFToken": document.body.dataset.csrf };
  const timeout = new AbortController();
  const timer = setTimeout(() => timeout.abort(), ms);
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

/** @type {(tag: Element) => Promise<Event>} Adds a script or a style sheet to the page. */
export function load(tag) {
  return new Promise((resolve, reject) => {
    tag.addEventListener("load", resolve);
    tag.addEventListener("error", reject);
    document.head.append(tag);
  });
}
