// Who sits where, and who is playing, as in games/commands/seating.py and start.py.

/** @import { Person } from "./typed.js" */
/** @import { Row, Rows } from "./sheet.js" */
import { text } from "../dom.js";
import { randomId } from "../storage.js";
import { Change, Conflict, Refused } from "./change.js";
import { openHand, refit } from "./hands.js";
import { endingOf, kit } from "./kit.js";
import { Sheet } from "./sheet.js";
import { subject } from "./wording.js";

/**
 * @typedef {object} Plan
 * @property {Person[]} people clockwise
 * @property {number} dealer
 * @property {string} kind
 * @property {number[]} sizes
 * @property {string} scoring
 * @property {string[]} options
 * @property {string} [trumps]
 * @property {Row} [table] the scoring's points
 */

/** @type {(change: Change, person: Person, order: number) => Row} */
function addSeat(change, { player_id, name }, order) {
  const fresh = { presence: "playing", place: null, loser: false, assisted: false };
  return change.add("seat", { ...fresh, player_id, name, order, starting_total: 0 });
}

/** @type {(change: Change, seat: Row, after: Row) => void} */
function sitAfter(change, seat, after) {
  const seats = change.sheet.seats.filter((other) => other !== seat);
  seats.splice(seats.indexOf(after) + 1, 0, seat);
  for (const [order, one] of seats.entries()) change.set("seat", one, { order });
}

/** @type {(change: Change, said: string, seat?: Row) => void} */
function refitAndLog(change, said, seat) {
  refit(change);
  const inHand = change.sheet.current.entries.has(seat?.pk);
  const later = seat && inHand !== (seat.presence === "playing");
  change.log(later ? text("from-next-hand", { said }) : said, { told: true });
}

function startIn(typed = "") {
  const total = Number(typed);
  if (Number.isInteger(total) && Math.abs(total) <= kit.limits.start) return total;
  throw new Refused("bad-start", kit.limits);
}

/** @type {(change: Change, fields: Record<string, string>) => void} */
export function setStartingTotal(change, fields) {
  const [seat, total] = [change.seat(fields.seat), startIn(fields.start)];
  const was = seat.starting_total ?? 0;
  if (total === was) return;
  if (Number(fields.saw) !== was) throw new Conflict("moved-on");
  change.set("seat", seat, { starting_total: total });
  change.log(text("starts-on", { name: seat.name, total, was }), { told: true });
}

/** @type {(change: Change, person: Person, fields: Row) => void} */
export function joinLate(change, person, fields) {
  change.requirePlaying();
  const total = startIn(fields["starting-total"]);
  const { seats } = change.sheet;
  if (seats.length >= kit.limits.players) throw new Refused("too-many-players", kit.limits);
  const isThem = (seat) =>
    person.player_id ? seat.player_id === person.player_id : seat.name === person.name;
  if (seats.some(isThem)) throw new Refused("has-a-seat", person);
  const seat = addSeat(change, person, seats.length);
  seat.starting_total = total;
  sitAfter(change, seat, change.seat(fields.after));
  refitAndLog(change, text(total ? "joins-on" : "joins", seat), seat);
}

/** @type {(change: Change, fields: Record<string, string>) => void} */
export function reseat(change, fields) {
  change.requirePlaying();
  const seat = change.seat(fields.seat);
  if (fields.away) throw new Refused("needs-server-to-deal");
  if (fields.presence) {
    if (seat.presence === fields.presence) return;
    change.set("seat", seat, { presence: fields.presence });
    if (change.sheet.present.length < kit.limits.fewest) throw new Refused("is-needed", seat);
    refitAndLog(change, subject([seat.name], `is-${fields.presence}`), seat);
  } else if (fields.deals) {
    const { hand, entries } = change.current(fields.deals);
    if (!entries.has(seat.pk)) throw new Refused("not-in-hand", seat);
    if (hand.dealer_id === seat.pk) return;
    change.set("hand", hand, { dealer_id: seat.pk, chosen_dealer_id: seat.pk });
    change.log(subject([seat.name], "deals-hand", hand), { told: true });
  } else {
    const after = change.seat(fields.after);
    if (seat === after || change.sheet.clockwiseAfter(after.pk)[0] === seat) return;
    sitAfter(change, seat, after);
    refitAndLog(change, text("sits-after", { name: seat.name, after: after.name }));
  }
}

/** Its id is its key, until the server gives it one. @type {(group: Row, plan: Plan) => Rows} */
export function startGame(group, { people, dealer, kind, sizes, scoring, options, trumps, table }) {
  const key = randomId();
  const ohShit = kind === "oh-shit";
  const now = new Date();
  const game = {
    pk: key,
    key,
    group_id: group.pk,
    group_key: group.key,
    group: { name: group.name },
    kind,
    status: "playing",
    source: "table",
    date: new Date(now - now.getTimezoneOffset() * 60000).toISOString().slice(0, 10),
    sizes: ohShit ? sizes : [],
    ending: ohShit ? endingOf(sizes) : "",
    scoring,
    trumps,
    options: options.filter((key) => kit.options[kind][key]?.fewest_players <= people.length),
  };
  const change = new Change({ game, seat: [], hand: [], entry: [], undo: [], record: null }, "");
  if (!kit.scorings[scoring]) change.rows.scorings = { [scoring]: table };
  const seats = people.map((person, order) => addSeat(change, person, order));
  openHand(change, 1, seats.at(dealer).pk);
  return change.rows;
}

/** The same table and rules, with the deal moved on. @type {(last: Rows) => Plan} */
export function planAgain(last) {
  const back = (seat) => (seat.presence === "left" ? seat : { ...seat, presence: "playing" });
  const sheet = new Sheet({ ...last, seat: last.seat.map(back) });
  const { game, present, scored, lines } = sheet;
  const loser = present.find((seat) => seat.loser);
  // With no hand played, the deal stays where it was.
  const chosenId = loser?.pk ?? (scored.length ? null : lines[0].hand.dealer_id);
  const dealer = present.indexOf(sheet.dealerDue(scored.length + 1, chosenId));
  const sizes = (game.status === "finished" && game.planned) || game.sizes;
  return { ...game, ...sheet.rules, people: present, dealer, sizes };
}
