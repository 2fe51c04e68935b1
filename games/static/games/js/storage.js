// Storage can be switched off; the page then remembers for as long as it is open.

/** @type {Map<string, string>} */
const unstored = new Map();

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
  } catch {
    unstored.set(key, JSON.stringify(value));
  }
}
