// What the hand that has just been scored did, as in games/screens/last_scores.py.

/** @import { Row, Sheet } from "./sheet.js" */
import { text } from "../dom.js";
import { listed, subject } from "./wording.js";

const MOST_NAMED = 3;

/** @type {(sheet: Sheet, seat: Row) => Row | null} */
export function outcomeOf({ scored, rules }, seat) {
  const entry = scored.at(-1)?.entries.get(seat.pk);
  if (!entry) return null;
  const points = rules.score(entry.bid, entry.tricks);
  return {
    made: entry.tricks === entry.bid,
    points: points ? `${points > 0 ? "+" : "−"}${Math.abs(points)}` : "",
    off_by: Math.abs((entry.tricks ?? entry.bid) - entry.bid),
  };
}

/** @param {Sheet} sheet */
export function whoMadeIt({ scored, seats }) {
  const line = scored.at(-1);
  const [made, missed] = [false, true].map((miss) =>
    seats.filter(({ pk }) => line.entries.has(pk) && line.missed(pk) === miss).map((s) => s.name),
  );
  if (!(made.length && missed.length)) return text(made.length ? "all-made-it" : "none-made-it");
  if (missed.length === 1 && made.length > 1) return text("only-missed", { who: missed[0] });
  return text("made-it", { who: made.length <= MOST_NAMED ? listed(made) : made.length });
}

/** @param {Sheet} sheet */
export function changeOfLead({ players, running }) {
  const [before, after] = running.slice(-2).map((totals) => {
    const most = Math.max(...Object.values(totals));
    return players.filter(({ pk }) => totals[pk] === most).map(({ name }) => name);
  });
  const few = after.length && after.length <= Math.min(MOST_NAMED, players.length - 1);
  if (!few || after.join("\n") === before.join("\n")) return "";
  return after.length > 1
    ? text("share-the-lead", { who: listed(after) })
    : subject(after, "takes-the-lead");
}
