// A game's house rules, as in games/rules/house.py and games/forms/rules.py.

/** @import { Row } from "./sheet.js" */
import { text } from "../dom.js";
import { kit } from "./kit.js";

export const MADE_OR_MISSED = "made-or-missed";

export class Rules {
  /**
   * A game that an earlier release left on the phone has no `trumps`.
   * @param {Row} game or anything else with a kind, a scoring, options and trumps
   * @param {Row} [own] a group's own scorings, as the kit has the named ones
   */
  constructor({ kind, scoring, options, trumps = "" }, own = {}) {
    const offered = Object.keys(kit.options[kind]);
    Object.assign(this, { kind, scoring, trumps, table: kit.scorings[scoring] ?? own[scoring] });
    this.options = offered.filter((name) => options.includes(name));
  }

  /** A miss with no count scores nothing. @type {(bid: number, tricks: number | null) => number} */
  score(bid, tricks) {
    return this.table.points[bid]?.[tricks] ?? 0;
  }

  /** Every score that a hand can give. @type {(size: number, bid: number | null) => number[]} */
  outcomes(size, bid) {
    const rows = bid === null ? this.table.points.slice(0, size + 1) : [this.table.points[bid]];
    return rows.flatMap((row) => row.slice(0, size + 1));
  }

  /** @param {number} number of a hand */
  trumpOf(number) {
    return this.trumps[(number - 1) % this.trumps.length] ?? "";
  }

  get notes_misses() {
    return this.options.includes(MADE_OR_MISSED) && !this.table.counts_misses;
  }

  get written() {
    return [...this.trumps].map((suit) => kit.suits[suit][1]).join(" ");
  }

  get words() {
    const words = this.options.map((name) => kit.options[this.kind][name].label);
    if (this.trumps) words.push(text("trumps-are", { order: this.written }));
    if (this.scoring !== usualScoring()) words.push(this.table.title);
    return words;
  }

  get asSeen() {
    return [this.scoring, this.trumps, ...this.options].join(" ").trim();
  }
}

export function usualScoring() {
  return Object.keys(kit.scorings)[0];
}

/** As `HouseRulesForm` is to its template. @type {(fields: Row, own?: Row) => Row} */
export function rulesForm({ scoring, options, trumps = "", order = "" }, own = {}) {
  const listed = trumps in kit.orders;
  const offered = [
    ...Object.entries(kit.scorings),
    ...Object.keys(own)
      .sort()
      .map((name) => [name, own[name]]),
  ];
  return {
    choices: kit.choices,
    orders: kit.orders,
    scorings: Object.fromEntries(offered.map(([name, { title }]) => [name, title])),
    scoring: { value: scoring },
    options: { value: options },
    trumps: { value: listed ? trumps : "own" },
    order: { value: listed ? order : [...trumps].join(" ") },
  };
}
