// Bids, tricks, trump and corrections, and going out in Shithead, as in games/commands.

/** @import { Change } from "./change.js" */
/** @import { Line } from "./sheet.js" */
import { text } from "../dom.js";
import { Conflict, Refused } from "./change.js";
import { finish, moveOn, openHand, removeHand } from "./hands.js";
import { kit } from "./kit.js";
import { counted } from "./wording.js";

/** @typedef {Record<string, string>} Fields What the tap's form posts. */
/** @typedef {(change: Change, fields: Fields) => void} Command */
/** @typedef {{ seatId: number, value: number | null, saw: number | null }} Tapped */

/** The chips `n-SEAT`, each with the number that it replaces. @param {Fields} fields */
export function numbersIn(fields, prefix = "") {
  const number = (typed) => (typed ? Number(typed) : null);
  return Object.keys(fields)
    .filter((name) => name.startsWith(`${prefix}n-`))
    .map((name) => Number(name.slice(`${prefix}n-`.length)))
    .map((seatId) => ({
      seatId,
      value: number(fields[`${prefix}n-${seatId}`]),
      saw: number(fields[`${prefix}saw-${seatId}`]),
    }));
}

/** @type {(change: Change, line: Line, field: "bid" | "tricks", numbers: Tapped[]) => string} */
function write(change, line, field, numbers) {
  const said = [];
  for (const { seatId, value, saw } of numbers) {
    const entry = line.entries.get(seatId);
    if (!entry) throw new Conflict("moved-on");
    const stands = field === "bid" ? entry.bid : line.tricks(seatId);
    if (value === saw || value === stands) continue;
    // Until a hand of made-or-missed is scored, any count but the bid only stands for a miss.
    const noting = field === "tricks" && change.sheet.rules.notes_misses;
    const possible = value === null ? noting && line.hand.scored : value <= line.hand.size;
    if (stands !== saw || !possible) throw new Conflict("moved-on");
    const marks = noting && !line.hand.scored;
    const deed = marks || value === null ? (value === entry.bid ? "made" : "missed") : field;
    const words = text(`log-${deed}`, { name: change.seat(seatId).name, value });
    said.push(entry[field] === null || marks ? words : text("was", { words, was: entry[field] }));
    change.set("entry", entry, { [field]: value });
  }
  return said.join(", ");
}

/** @type {(change: Change, line: Line, numbers: Tapped[]) => string} */
function writeBids(change, line, numbers) {
  const said = write(change, line, "bid", numbers);
  const dealer = change.sheet.biddingOrder(line).at(-1);
  const barred = line.hand.scored ? null : change.sheet.barredBid(line);
  if (said && barred !== null && line.entries.get(dealer.pk).bid === barred) {
    throw new Refused("hook-is-on", { name: dealer.name, size: line.hand.size });
  }
  return said;
}

/** @type {(change: Change, id: string) => Line} */
function pastBidding(change, id) {
  const line = change.current(id);
  if (!line.all_bid) throw new Conflict("moved-on");
  return line;
}

/** @type {(line: Line, refusal: string) => void} */
function requireStanding({ hand, tricksTotal, mayStand }, refusal) {
  if (mayStand) return;
  throw new Refused(refusal, { total: tricksTotal, tricks: counted(hand.size, "trick") });
}

/** @type {Command} */
export function bids(change, fields) {
  const said = writeBids(change, change.current(fields.hand), numbersIn(fields));
  if (said) change.log(said);
}

/** @type {Command} */
export function tricks(change, fields) {
  const said = write(change, pastBidding(change, fields.hand), "tricks", numbersIn(fields));
  if (said) change.log(said);
}

/** @type {Command} */
export function score(change, fields) {
  const line = pastBidding(change, fields.hand);
  const won = numbersIn(fields);
  write(change, line, "tricks", won);
  if (won.some(({ seatId, value }) => line.tricks(seatId) !== value)) {
    throw new Conflict("moved-on");
  }
  const noting = change.sheet.rules.notes_misses;
  const scored = noting ? line.asNoted : line;
  requireStanding(scored, noting ? "not-scored-misses" : "not-scored");
  for (const [seatId, entry] of line.entries) {
    change.set("entry", entry, { tricks: scored.tricks(seatId) });
  }
  change.set("hand", line.hand, { scored: true });
  moveOn(change, line.hand.number);
  change.log(text(change.game.status === "finished" ? "scored-last" : "scored", line.hand));
}

/** @type {Command} */
export function correct(change, fields) {
  const line = change.sheet.line(Number(fields.hand));
  if (!line?.hand.scored) throw new Conflict("moved-on");
  const ofBids = writeBids(change, line, numbersIn(fields, "bid-"));
  const ofTricks = write(change, line, "tricks", numbersIn(fields));
  if (ofTricks) requireStanding(line, "not-changed");
  const said = [ofBids, ofTricks].filter(Boolean).join(", ");
  if (said) change.log(text("in-hand", { number: line.hand.number, said }), { told: true });
}

/** As release 1.0's dialog left it waiting. @type {Command} */
export function correctBids(change, fields) {
  const pairs = Object.entries(fields).map(([name, value]) => [`bid-${name}`, value]);
  if (!change.sheet.line(Number(fields.hand))?.hand.scored) bids(change, fields);
  else correct(change, { hand: fields.hand, ...Object.fromEntries(pairs) });
}

/** @type {Command} */
export function trump(change, fields) {
  const { hand } = change.current(fields.hand);
  const suit = fields["n-trump"];
  if (hand.trump === suit) return;
  if (hand.trump !== fields["saw-trump"]) throw new Conflict("moved-on");
  change.set("hand", hand, { trump: suit });
  const wording = { "": "no-trump", N: "trump-none" }[suit] ?? "trump-is";
  change.log(text(wording, { suit: kit.suits[suit]?.[0] }));
}

/** @type {Command} */
export function misdeal(change, fields) {
  const line = change.current(fields.hand);
  removeHand(change, line);
  openHand(change, line.hand.number, line.hand.dealer_id);
  change.log(text("misdeal", line.hand), { told: true });
}

/** @type {Command} */
export function abandon(change) {
  change.requirePlaying();
  change.set("game", change.game, { status: "abandoned" });
  change.log(text("abandoned-it"), { told: true });
}

/** @type {Command} */
export function out(change, fields) {
  change.requirePlaying();
  const seat = change.seat(fields.seat);
  if (seat.place) throw new Conflict("moved-on");
  change.set("seat", seat, { place: 1 + change.rows.seat.filter(({ place }) => place).length });
  const stillIn = change.rows.seat.filter(({ place }) => !place);
  if (stillIn.length > 1) return change.log(text("is-out", seat));
  endShithead(change);
  change.log(text("last-out", { name: seat.name, loser: stillIn[0].name }));
}

/** @type {Command} */
export function stalemate(change) {
  change.requirePlaying();
  endShithead(change);
  change.log(text("stalemate"));
}

/** @param {Change} change */
function endShithead(change) {
  const stillIn = change.rows.seat.filter(({ place }) => !place);
  const place = change.rows.seat.length - stillIn.length + 1;
  for (const seat of stillIn) change.set("seat", seat, { place, loser: stillIn.length === 1 });
  change.set("hand", change.rows.hand[0], { scored: true });
  finish(change);
}
