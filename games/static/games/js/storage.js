// Storage can be full, or switched off; the page then remembers for as long as it is open.

/** @type {Map<string, string>} */
export const unstored = new Map();

/** @type {<T>(key: string, otherwise: T) => T} */
export function recall(key, otherwise) {
  try {
    return JSON.parse(unstored.get(key) ?? localStorage[key]);
  } catch {
    return otherwise;
  }
}

/** @type {(key: string, value: unknown) => void} */
export function remember(key, value) {
  try {
    localStorage[key] = JSON.stringify(value);
    unstored.delete(key);
  } catch {
    unstored.set(key, JSON.stringify(value));
  }
}

/** @param {string} key */
export function forget(key) {
  unstored.delete(key);
  try {
    localStorage.removeItem(key);
  } catch {}
}

/** @param {string} prefix */
export function keysWith(prefix) {
  const keys = new Set(unstored.keys());
  try {
    for (const key of Object.keys(localStorage)) keys.add(key);
  } catch {}
  return [...keys].filter((key) => key.startsWith(prefix));
}

/** Letters and digits, beginning with a letter. */
export function randomId() {
  const random = crypto.getRandomValues(new Uint32Array(4));
  return `p${Array.from(random, (part) => part.toString(36)).join("")}`;
}
