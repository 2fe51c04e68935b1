// The filters that the kept templates use, as Django and games/templatetags have them.

import { kit } from "./kit.js";
import { counted, ordinal } from "./wording.js";

const months = new Intl.DateTimeFormat("en-US", { month: "short", timeZone: "UTC" });

/** As in Python, an empty list is false. @param {unknown} value */
export function isTrue(value) {
  return Array.isArray(value) ? value.length > 0 : Boolean(value);
}

/** @type {(day: string | null, format: string) => string} */
function date(day, format) {
  if (!day?.includes("-")) return day ?? ""; // no more than a year
  const at = new Date(day);
  const parts = { j: at.getUTCDate(), M: months.format(at), Y: at.getUTCFullYear() };
  return format.replace(/[jMY]/g, (letter) => parts[letter]);
}

/** @type {Record<string, (value: any, argument?: any) => unknown>} */
export const FILTERS = {
  add: (value, more) => value + more,
  count_of: counted,
  date,
  day: date,
  default: (value, otherwise) => (isTrue(value) ? value : otherwise),
  default_if_none: (value, otherwise) => value ?? otherwise,
  join: (values, between) => (values ?? []).join(between),
  length: (value) => [...(value ?? [])].length,
  lower: (value) => value.toLowerCase(),
  ordinal,
  slice: (value, from) => value.slice(Number.parseInt(from, 10)),
  stringformat: String,
  suit_name: (suit) => kit.suits[suit][0],
  suit_sign: (suit) => kit.suits[suit][1],
  urlencode: (value) => encodeURIComponent(value).replaceAll("%2F", "/"),
  yesno: (value, words) => words.split(",")[isTrue(value) ? 0 : 1],
};
