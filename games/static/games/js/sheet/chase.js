// Who can still win, who is near a record and who has set one, as in games/stats/record_chase.py.

/** @import { Row, Sheet } from "./sheet.js" */
import { text } from "../dom.js";
import { listed, subject, sum, whose } from "./wording.js";

/** @typedef {{ players: number, total?: number, holders?: Row[] }} Best With no total, none yet. */

/** The lowest and highest total that a seat can end on. @type {(s: Sheet, seat: Row) => number[]} */
function reach({ game, rules, current, totals }, seat) {
  const { size, number } = current.hand;
  const toCome = seat.presence === "left" ? [] : game.sizes.slice(number);
  const hands = toCome.map((cards) => rules.outcomes(cards, null));
  const entry = current.entries.get(seat.pk);
  if (entry) hands.push(rules.outcomes(size, entry.bid));
  const end = (pick) => totals[seat.pk] + sum(hands.map((outcomes) => pick(...outcomes)));
  return [end(Math.min), end(Math.max)];
}

/** @param {Sheet} sheet */
export function whoCanWin(sheet) {
  if (!(sheet.current && sheet.scored.length)) return "";
  const reaches = sheet.players.map((seat) => reach(sheet, seat));
  const bar = Math.max(...reaches.map(([low]) => low));
  const names = sheet.players.filter((_, i) => reaches[i][1] >= bar).map(({ name }) => name);
  const late = sheet.game.sizes.length - sheet.scored.length <= 2;
  if (names.length === sheet.players.length) return late ? text("anyone-can-win") : "";
  return text(names.length === 1 ? "uncatchable" : "only-can-win", { who: listed(names) });
}

/** @type {(one: Row, other: Row) => boolean} */
export function samePerson(one, other) {
  return one.player_id && other.player_id
    ? one.player_id === other.player_id
    : one.name === other.name;
}

/** @type {(record: Best, seats: Row[]) => string} */
function recordsName({ holders, total }, seats) {
  const among = (some, others) => some.every((one) => others.some((o) => samePerson(one, o)));
  const own = among(holders, seats) && among(seats, holders);
  const names = listed(holders.map(({ name }) => name));
  if (names === text("you")) return text(own ? "your-own-record" : "your-record", { total });
  return own ? text("their-own-record", { total }) : `${whose(names)} ${total}`;
}

/** Those whose totals go into the book among people, the leader first. @param {Sheet} sheet */
function inBook(sheet) {
  return sheet.standings.filter(({ seat }) => !(seat.assisted || seat.starting_total));
}

/** The best of them, as the record that it would be. @type {(sheet: Sheet) => Best} */
export function bestOf(sheet) {
  const [{ total } = {}] = inBook(sheet);
  const best = inBook(sheet).filter((row) => row.total === total);
  const holders = best.map(({ seat }) => ({ ...seat, date: sheet.game.date }));
  return { players: sheet.players.length, total, holders };
}

/** @type {(sheet: Sheet, record: Best | null) => string} */
export function recordChase(sheet, record) {
  if (!(record?.holders && sheet.scored.length)) return "";
  const largest = Math.max(...sheet.game.sizes.slice(sheet.current.hand.number - 1));
  const best = Math.max(...sheet.rules.outcomes(largest, null));
  for (const { seat, total } of inBook(sheet)) {
    const values = { needs: record.total + 1 - total, record: recordsName(record, [seat]), total };
    if (values.needs <= 0) return text("is-past", { ...values, whose: whose(seat.name) });
    if (values.needs <= best && reach(sheet, seat)[1] > record.total) {
      return subject([seat.name], "needs-more", values);
    }
  }
  return "";
}

/** @type {(sheet: Sheet, record: Best | null) => Row | null} With null, nobody knows the record. */
export function occasion(sheet, record) {
  const { players, total, holders } = bestOf(sheet);
  if (!record || sheet.game.status !== "finished" || !(total > 0) || total < record.total) {
    return null;
  }
  const deed = !record.holders ? "sets" : total > record.total ? "beats" : "equals";
  const names = holders.map(({ name }) => name);
  const values = { players, record: record.holders && recordsName(record, holders) };
  const title = text(deed === "equals" ? "record-equalled" : "new-record");
  return { title, total, text: subject(names, deed, values) };
}
