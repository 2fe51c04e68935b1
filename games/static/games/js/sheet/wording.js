// Counts, lists and names in a sentence, as in games/wording.py.

import { text } from "../dom.js";

/** @type {(number: number, thing: string) => string} */
export function counted(number, thing) {
  return text(number === 1 ? "one" : "several", { number, thing });
}

/** @param {string} name */
function apart(name) {
  const turns = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/.test(name) && !name.includes("\u2068");
  return turns ? `\u2068${name}\u2069` : name;
}

/** @param {string[]} given */
export function listed(given) {
  const names = given.map(apart);
  if (names.length < 2) return names.join();
  return text("and", { some: names.slice(0, -1).join(", "), last: names.at(-1) });
}

/** @param {number} number */
export function spelled(number) {
  return text("numbers").split(" ")[number] ?? String(number);
}

const ordinals = new Intl.PluralRules("en", { type: "ordinal" });

/** @param {number} number */
export function ordinal(number) {
  return text(`ordinal-${ordinals.select(number)}`, { number });
}

/**
 * The wording `deed` is said of one person, and `deed-plural` of several, or of “You”.
 * @type {(names: string[], deed: string, values?: Record<string, string | number>) => string}
 */
export function subject(names, deed, values = {}) {
  const one = names.length === 1 && names[0] !== text("you");
  return text(one ? deed : `${deed}-plural`, { ...values, who: listed(names) });
}

/** @param {string} name */
export function whose(name) {
  return name === text("you") ? text("your") : text("whose", { name: apart(name) });
}

/** @param {number[]} numbers */
export function sum(numbers) {
  return numbers.reduce((total, number) => total + number, 0);
}

/** @type {(from: number, to: number) => number[]} Both ends are in it. */
export function range(from, to) {
  return Array.from({ length: to - from + 1 }, (_, index) => from + index);
}
