// A waiting game as an export has it: for the server, and as text that the importer reads.

/** @import { Rows } from "../sheet/sheet.js" */
/** @import { Waiting } from "./store.js" */
import { Sheet } from "../sheet/sheet.js";

/** With the ids that the phone knows, which the importer passes over. @param {Rows} rows */
function exported(rows) {
  const { game, seats, lines } = new Sheet(rows);
  const { kind, status, source, date, scoring, ending, sizes, options, trumps } = game;
  const shithead = kind === "shithead";
  return {
    ...{ kind, status, source, date, scoring, ending, sizes, options, trumps },
    seats: seats.map(
      ({ pk, player_id, name, presence, assisted, place, loser, starting_total }) => ({
        ...{ name, presence, assisted, starting_total, id: pk, player: player_id },
        ...(shithead && { place, loser }),
      }),
    ),
    hands: lines.map(({ hand, entries }) => ({
      ...{ size: hand.size, trump: hand.trump, scored: hand.scored, options: hand.options },
      dealer: seats.findIndex(({ pk }) => pk === hand.dealer_id),
      calls: (shithead ? [] : seats)
        .map(({ pk }) => entries.get(pk))
        .map((entry) => (entry ? [entry.bid, entry.tricks] : null)),
      ...{ id: hand.pk, dealer_chosen: hand.chosen_dealer_id !== null, has_cards: hand.has_cards },
    })),
  };
}

/** @param {Waiting} waiting */
function dated({ key, rows, startedAt, playedAt }) {
  const [evening, ranked_at] = [startedAt, playedAt].map((at) => new Date(at).toISOString());
  return { key, evening, ranked_at, ...exported(rows) };
}

/** @param {Waiting[]} games */
export function asText(games) {
  const lines = games.map((waiting) => JSON.stringify(dated(waiting)));
  return `{"format": "scorekeeper", "version": 1, "games": [\n${lines.join(",\n")}\n]}\n`;
}

/** As games/archive/parcels.py reads it. @type {(waiting: Waiting, attempt: string) => string} */
export function asParcel(waiting, attempt) {
  const { group, rows, bases, previous, answers } = waiting;
  const named = (game) => game && { id: game.pk > 0 ? game.pk : null, key: game.key };
  return JSON.stringify({
    ...{ group: group.key, attempt, answers, game: named(rows.game), previous: named(previous) },
    planned: rows.game.status === "finished" ? rows.game.planned : null,
    undone: rows.undone,
    sheet: dated(waiting),
    bases: bases.map(({ command, rows }) => ({ command, sheet: exported(rows) })),
  });
}
