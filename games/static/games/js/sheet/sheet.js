// A game's rows as a score sheet, as in games/sheet.py: totals, places, and who deals.

import { Rules } from "./rules.js";
import { range, sum } from "./wording.js";

/** @typedef {Record<string, any>} Row With its model's fields, and a `pk` below 0 if it is new. */

/**
 * As `games/screens/held.py` gives it.
 * @typedef {object} Rows
 * @property {Row} game
 * @property {Row[]} seat
 * @property {Row[]} hand
 * @property {Row[]} entry
 * @property {{ command_id: string, text: string, steps: any[] | null }[]} undo the latest first
 * @property {string[]} [undone] the commands that this phone has undone, in that order
 * @property {Row} [scorings] those of the group's own that it has, or may go back to
 * @property {Row | null} record the one to beat
 */

export class Line {
  /** @param {Row} hand @param {Row[]} entries */
  constructor(hand, entries) {
    this.hand = hand;
    /** By seat id. */
    this.entries = new Map(entries.map((entry) => [entry.seat_id, entry]));
  }

  get bids() {
    return [...this.entries.values()].map(({ bid }) => bid).filter((bid) => bid !== null);
  }

  get all_bid() {
    return this.bids.length === this.entries.size;
  }

  get begun() {
    return this.hand.scored || this.bids.length > 0;
  }

  /** Until the hand is scored, tricks start from the bids. @param {number} seatId */
  tricks(seatId) {
    const { bid, tricks } = this.entries.get(seatId);
    return tricks === null && !this.hand.scored ? bid : tricks;
  }

  /** @param {number} seatId */
  missed(seatId) {
    return this.tricks(seatId) !== this.entries.get(seatId).bid;
  }

  /** As it is scored under made-or-missed, with no count for a miss. */
  get asNoted() {
    const noted = (entry) => ({ ...entry, tricks: this.missed(entry.seat_id) ? null : entry.bid });
    return new Line({ ...this.hand, scored: true }, [...this.entries.values()].map(noted));
  }

  get uncounted() {
    return this.hand.scored && [...this.entries.values()].some(({ tricks }) => tricks === null);
  }

  get tricksTotal() {
    return sum([...this.entries.keys()].map((seatId) => this.tricks(seatId) ?? 0));
  }

  /** Beside a miss with no count, the rules ask only that the others' tricks fit the cards. */
  get mayStand() {
    return this.addsUp || (this.uncounted && this.tricksTotal <= this.hand.size);
  }

  get doubtful() {
    return this.hand.scored && !this.addsUp;
  }

  /** Whether the tricks can be right, allowing for misses that have no count. */
  get addsUp() {
    let possible = [this.tricksTotal];
    for (const [seatId, { bid }] of this.entries) {
      if (this.tricks(seatId) !== null) continue;
      const counts = range(0, this.hand.size).filter((count) => count !== bid);
      possible = [...new Set(possible.flatMap((total) => counts.map((count) => total + count)))];
    }
    return possible.includes(this.hand.size);
  }
}

/** A reading of the rows at one moment. */
export class Sheet {
  /** @param {Rows} rows */
  constructor(rows) {
    this.rows = rows;
    this.game = rows.game;
    this.rules = new Rules(rows.game, rows.scorings);
    this.seats = [...rows.seat].sort((a, b) => a.order - b.order);
    const entriesIn = (hand) => rows.entry.filter((entry) => entry.hand_id === hand.pk);
    const hands = [...rows.hand].sort((a, b) => a.number - b.number);
    this.lines = hands.map((hand) => new Line(hand, entriesIn(hand)));
    this.scored = this.lines.filter((line) => line.hand.scored);
    const last = this.lines.at(-1);
    /** The hand on the table. */
    this.current = this.game.status === "playing" && last && !last.hand.scored ? last : null;
    this.present = this.seats.filter((seat) => seat.presence === "playing");
    /** Everyone who has played a hand, or is playing one. */
    this.players = this.seats.filter(
      ({ pk }) => this.game.kind === "shithead" || this.lines.some((line) => line.entries.has(pk)),
    );
  }

  /** @param {number} id */
  seat(id) {
    return this.seats.find((seat) => seat.pk === id);
  }

  /** @param {number} id or, for a hand that this phone opened, minus its number */
  line(id) {
    return this.lines.find(({ hand }) => id === hand.pk || id === -hand.number);
  }

  /** Everyone from that seat's left, round to the seat itself. @param {number} id */
  clockwiseAfter(id) {
    const start = this.seats.findIndex((seat) => seat.pk === id) + 1;
    return [...this.seats.slice(start), ...this.seats.slice(0, start)];
  }

  /** @param {number} number @param {number | null} [chosenId] */
  dealerDue(number, chosenId) {
    const order = this.clockwiseAfter(chosenId ?? this.lines[number - 2].hand.dealer_id);
    if (chosenId) order.unshift(order.pop());
    return order.find((seat) => seat.presence === "playing");
  }

  /** @param {Line} line */
  biddingOrder(line) {
    return this.clockwiseAfter(line.hand.dealer_id).filter(({ pk }) => line.entries.has(pk));
  }

  /** @param {Line} line */
  optionsIn(line) {
    return line.hand.options ?? this.game.options;
  }

  /** @param {Line} line */
  barredBid(line) {
    const others = this.biddingOrder(line).map(({ pk }) => line.entries.get(pk).bid);
    others.pop();
    const barred = line.hand.size - sum(others);
    const hooked = this.optionsIn(line).includes("hook") && !others.includes(null);
    return hooked && barred >= 0 ? barred : null;
  }

  /** @returns {Record<number, number>[]} The totals at the start, and after each scored hand. */
  get running() {
    if (this.added) return this.added;
    this.added = [Object.fromEntries(this.seats.map((s) => [s.pk, s.starting_total ?? 0]))];
    for (const line of this.scored) {
      const after = { ...this.added.at(-1) };
      for (const [seatId, { bid, tricks }] of line.entries) {
        after[seatId] += this.rules.score(bid, tricks);
      }
      this.added.push(after);
    }
    return this.added;
  }

  get totals() {
    return this.running.at(-1);
  }

  get standings() {
    const { totals, players } = this;
    const rows = players.map((seat) => {
      const place = 1 + players.filter(({ pk }) => totals[pk] > totals[seat.pk]).length;
      return { seat, total: totals[seat.pk], place };
    });
    return rows.sort((a, b) => a.place - b.place);
  }

  get winners() {
    if (this.game.kind === "oh-shit") {
      return this.standings.filter(({ place }) => place === 1).map(({ seat }) => seat);
    }
    const firsts = this.seats.filter(({ place }) => place === 1);
    return this.game.status === "finished" && firsts.length === 1 ? firsts : [];
  }
}
