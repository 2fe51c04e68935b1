// What the score pad's screens show, as in games/screens.

/** @import { Best } from "./chase.js" */
/** @import { Line, Row, Rows } from "./sheet.js" */
import { text } from "../dom.js";
import { occasion, recordChase, whoCanWin } from "./chase.js";
import { endingTitle, kit } from "./kit.js";
import { changeOfLead, outcomeOf, whoMadeIt } from "./last_scores.js";
import { raceOf } from "./race.js";
import { Sheet } from "./sheet.js";
import { counted, listed, ordinal, spelled, subject, sum } from "./wording.js";

/**
 * Who is looking, and at which page.
 * @typedef {object} Viewer
 * @property {boolean} keeper
 * @property {boolean} scores
 * @property {boolean} at_table
 * @property {boolean} reads_group
 * @property {boolean} reads_books
 * @property {number[]} seats
 * @property {string} page "game", "sheet" or "board"
 * @property {string | null} [pencil] who has it
 */

const LETTERS_ACROSS = 36;

/** The models as templates know them. @param {Rows} rows */
export function modelsOf(rows) {
  const { kind, status, ending } = rows.game;
  const hand = rows.hand.map((one) => ({
    ...one,
    editable: !["dealt", ...(one.scored ? [] : ["mixed"])].includes(one.mode),
    deal: one.has_cards,
  }));
  const seat = rows.seat.map((one) => ({
    ...one,
    get_presence_display: kit.presences[one.presence],
  }));
  const sheet = new Sheet({ ...rows, hand, seat });
  const game = {
    ...rows.game,
    mode: "real",
    day: rows.game.date,
    rules: sheet.rules,
    playing: status === "playing",
    finished: status === "finished",
    players: sheet.players.length,
    ending_title: endingTitle(ending),
    get_kind_display: kit.kinds[kind],
  };
  return { game, sheet };
}

/** @type {(rows: Rows, viewer: Viewer, record: Best | null) => Row} A template's context. */
export function livePage(rows, viewer, record) {
  const { game, sheet } = modelsOf(rows);
  const watching = viewer.page === "board" || !viewer.at_table;
  const looker = watching ? { seats: [] } : viewer;
  const live = {
    watching,
    looker,
    undoable: viewer.scores ? rows.undo : [],
    snapshot: { pencil: { name: viewer.pencil } },
  };
  const screen = screenOf(sheet, viewer.page, looker, record);
  return { game, sheet, live, screen, hand: screen.hand, actor: viewer };
}

/** @type {(sheet: Sheet, page: string, looker: Row, record: Best | null) => Row} */
function screenOf(sheet, page, looker, record) {
  const { kind, status } = sheet.game;
  if (kind === "shithead") {
    if (status !== "playing") return placesScreen(sheet);
    return { template: "table/going_out.html", title: kit.kinds[kind], stage: "going-out" };
  }
  const race = raceOf(sheet);
  if (page === "sheet") {
    const shown = { grid: gridOf(sheet), race, who_can_win: whoCanWin(sheet) };
    return { template: "table/sheet.html", title: text("score-sheet"), stage: "", ...shown };
  }
  if (status === "playing") return { race, ...padScreen(sheet, looker, record) };
  const winners = sheet.winners.map(({ name }) => name);
  return {
    template: "table/result.html",
    title: status === "finished" ? subject(winners, "wins") : text("abandoned"),
    stage: "over",
    grid: gridOf(sheet),
    race,
    occasion: occasion(sheet, record),
  };
}

/** @param {Sheet} sheet */
function placesScreen({ seats, game }) {
  const loser = seats.find((seat) => seat.loser);
  const headline = loser ? subject([loser.name], "is-the-shithead") : text("stalemate");
  return {
    template: "table/places.html",
    title: game.status === "finished" ? headline : text("abandoned"),
    stage: "over",
    places: [...seats].sort((a, b) => (a.place ?? seats.length) - (b.place ?? seats.length)),
    has_loser: Boolean(loser),
  };
}

/** @type {(sheet: Sheet, looker: Row, record: Best | null) => Row} */
function padScreen(sheet, looker, record) {
  const { current: line, standings, game } = sheet;
  const { hand } = line;
  const order = sheet.biddingOrder(line);
  const step = line.all_bid ? "tricks" : "bids";
  const justScored = sheet.scored.length && !line.all_bid;
  const noting = sheet.rules.notes_misses;
  const controls = noting && line.all_bid ? "misses" : step;

  function rowOf(seat, mark) {
    const standing = standings.find((row) => row.seat === seat);
    const entry = line.entries.get(seat.pk);
    return {
      ...{ seat, line, id: seat.pk, name: seat.name, total: sheet.totals[seat.pk] },
      place: standing && sheet.scored.length ? ordinal(standing.place) : "",
      mark: mark ? text(`mark-${mark}`) : "",
      ...(entry && { bid: entry.bid, won: entry.tricks, tricks: line.tricks(seat.pk) }),
      last: line.all_bid ? null : outcomeOf(sheet, seat),
      miss: entry && line.missed(seat.pk) ? entry.tricks : Math.abs(entry?.bid - 1),
    };
  }

  const marks = { 0: line.all_bid ? "leads" : "bids-first", [order.length - 1]: "deals" };
  const rows = order.map((seat, index) => rowOf(seat, marks[index]));
  const resting = sheet.seats.filter((s) => !order.includes(s)).map((s) => rowOf(s, s.presence));
  const yetToBid = rows.filter(({ bid }) => bid === null).map(({ seat }) => seat);
  const pad = {
    template: "table/pad.html",
    title: text("hand", hand),
    stage: [hand.number, controls, hand.size, ...rows.map(({ id }) => id), 0].join("-"),
    ...{ hand, step, rows, resting },
    balance: balanceOf(line),
    tricks_total: line.tricksTotal,
    misses: noting ? order.filter(({ pk }) => line.missed(pk)).length : null,
    adds_up: line.all_bid && (noting ? line.asNoted : line).addsUp,
    counting: [...line.entries.values()].some(({ tricks }) => tricks !== null),
    made_it: justScored ? whoMadeIt(sheet) : "",
    lead: justScored ? changeOfLead(sheet) : "",
    hook: hookOf(sheet),
    reminders: remindersOf(sheet),
    who_can_win: whoCanWin(sheet),
    chase: recordChase(sheet, record),
    ending_open: hand.number === 5 && !line.begun && game.ending !== "own",
    names_trump: looker.keeper || looker.seats.length > 0,
    yet_to_bid: yetToBid,
    owes_bid: yetToBid.some(({ pk }) => looker.seats.includes(pk)),
  };
  if (looker.at_table) return pad;
  const byTotal = [...rows, ...resting].sort((a, b) => b.total - a.total);
  return { ...pad, template: "table/board.html", title: text("board"), stage: "", rows: byTotal };
}

/** @param {Line} line */
function balanceOf({ hand, bids, all_bid }) {
  const [total, cards] = [sum(bids), counted(hand.size, "card")];
  const over = total > hand.size;
  if (!bids.length) return text("no-bids", { cards });
  if (!all_bid) return text(over ? "bids-already-over" : "bids-so-far", { total, cards });
  const wording = total === hand.size ? "bids-even" : over ? "bids-over" : "bids-under";
  return text(wording, { total, cards, by: spelled(Math.abs(total - hand.size)) });
}

/** @param {Sheet} sheet */
function remindersOf(sheet) {
  const { game, current: line } = sheet;
  const inForce = Object.entries(kit.options[game.kind]).filter(([k]) =>
    sheet.optionsIn(line).includes(k),
  );
  return inForce.map(([, option]) => option.reminder).filter(Boolean);
}

/** @param {Sheet} sheet */
function hookOf(sheet) {
  const { current: line } = sheet;
  const barred = sheet.barredBid(line);
  const { name } = sheet.biddingOrder(line).at(-1);
  return barred === null || line.all_bid ? "" : text("hook", { name, barred });
}

/** @param {Sheet} sheet */
function gridOf({ game, lines, players, running, standings, scored }) {
  const sizes = game.status === "playing" ? game.sizes : lines.map(({ hand }) => hand.size);
  const grid = sizes.map((size, index) => ({
    number: index + 1,
    size,
    hand: lines[index]?.hand,
    doubtful: lines[index]?.doubtful,
    cells: players.map((seat) => cellOf(seat, lines[index], running[index + 1])),
  }));
  const words = players.flatMap(({ name }) => name.split(" "));
  return {
    lines: grid,
    footer: standings.sort((a, b) => a.seat.order - b.seat.order),
    ranked: scored.length > 0 && game.status !== "abandoned",
    crowded:
      players.length > 5 ||
      words.some((word) => players.length * [...word].length > LETTERS_ACROSS),
    long: grid.length > 26,
    doubtful: listed(grid.filter((line) => line.doubtful).map((line) => line.number)),
    editable: lines.some(({ hand }) => hand.editable),
  };
}

/** @type {(seat: Row, line?: Line, totals?: Record<number, number>) => Row} */
function cellOf(seat, line, totals) {
  const entry = line?.entries.get(seat.pk);
  if (!entry) return { seat };
  const { bid, tricks } = entry;
  const cell = { seat, playing: true, bid };
  if (!totals) return { ...cell, spoken: text(bid === null ? "cell-empty" : "cell-bid", cell) };
  const scored = { ...cell, tricks, total: totals[seat.pk], exact: bid === tricks };
  return { ...scored, spoken: text(tricks === null ? "cell-missed" : "cell-scored", scored) };
}
