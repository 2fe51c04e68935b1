// Draws a real-card game from its rows: ahead of the server, in step with it, or without it.

/** @import { Viewer } from "../sheet/screens.js" */
/** @import { Rows } from "../sheet/sheet.js" */
import { find, text } from "../dom.js";
import { paint } from "../live/paint.js";
import { isAway } from "../live/requests.js";
import { fingersLifted } from "../live/settling.js";
import { showTaps, unpaintedTaps } from "../live/taps.js";
import { takeChange } from "../sheet/change.js";
import { livePage } from "../sheet/screens.js";
import { afterTaps } from "../sheet/taps.js";
import { render } from "../sheet/templates.js";
import { findSheet, keepSheet, recordFor, waitingFor } from "./store.js";

const RIGHTS = { keeper: true, scores: true, at_table: true, reads_group: true, reads_books: true };
const KEEPER = { ...RIGHTS, seats: [] };

const live = find("#live");

/** The server's latest word on this page's own game. */
const served = {
  /** @type {HTMLElement} */ fragment: null,
  /** @type {Rows | null} */ rows: null,
  /** @type {Viewer | null} */ viewer: null,
};

/** The markup that this module drew, until anything else is drawn. */
let drawn = "";
for (const type of ["painted", "routed"]) {
  live.addEventListener(type, () => {
    drawn = "";
  });
}

/** @returns {{ base: Rows, viewer: Viewer } | undefined} The game on the screen, if it is held. */
export function shown() {
  if (!isAway()) return served.rows ? { base: served.rows, viewer: served.viewer } : undefined;
  const [, id, page = "game"] = location.hash.match(/^#\/games\/(\w+)(?:\/(sheet|board))?$/) ?? [];
  const base = String(served.rows?.game.pk) === id ? served.rows : findSheet(id);
  return base && { base, viewer: { ...KEEPER, page } };
}

/** Its rows as they stand on this phone. */
export function shownRows() {
  const { base } = shown();
  return waitingFor(base.game)?.rows ?? afterTaps(base, unpaintedTaps());
}

/** @param {HTMLElement} fragment */
export function note(fragment) {
  const { sheet = null, viewer = null } = JSON.parse(find("#held", fragment)?.textContent ?? "{}");
  Object.assign(served, { fragment: fragment.cloneNode(true), viewer });
  holdRows(sheet);
}

/** @param {Rows | null} rows */
export function holdRows(rows) {
  served.rows = rows;
  if (rows && served.viewer?.keeper) keepSheet(rows);
}

/** A fragment has come. What the phone has that it lacks is drawn in its place. @param {HTMLElement} next */
export function take(next) {
  note(next);
  if (isAway()) return;
  live.dataset.revision = next.dataset.revision;
  if (served.rows && shownRows() !== served.rows) draw({ from: served.fragment });
  else paint(next);
}

/** @param {Parameters<typeof takeChange>[1]} change */
export async function hear(change) {
  if (served.rows?.game.revision !== change.revision - 1) return;
  takeChange(served.rows, change);
  holdRows(served.rows);
  if (isAway()) return;
  live.dataset.revision = String(change.revision);
  await fingersLifted();
  draw();
}

/** @param {{ from?: HTMLElement }} [options] whose panels to show, which only the server draws */
export function draw({ from = live } = {}) {
  const { base, viewer } = shown() ?? {};
  if (!base) return;
  const away = isAway();
  live.dataset.game = String(base.game.pk);
  const rows = shownRows();
  // A result has parts, such as the evening's tally, that only the server knows.
  if (!away && rows === base && base.game.status !== "playing" && isAsServed(base)) {
    return paint(/** @type {HTMLElement} */ (served.fragment.cloneNode(true)));
  }
  const code = away || waitingFor(base.game) ? null : find(".join .qr", served.fragment);
  const context = livePage(rows, viewer, recordFor(rows));
  const { template, stage, title } = context.screen;
  const html = render(template, { ...context, join_link: code && { html: "<svg></svg>" } });
  // A tap is drawn at once, and has nothing to add when the server confirms it.
  if (html === drawn && from === live) return showTaps();

  const next = /** @type {HTMLElement} */ (from.cloneNode(false));
  next.innerHTML = html;
  if (!away) {
    const copyOf = (selector) => find(selector, from)?.cloneNode(true) ?? "";
    find("#phones", next)?.replaceWith(copyOf("#phones"));
    find(".join svg", next)?.replaceWith(code.cloneNode(true));
    next.append(copyOf("#unshown"));
  }
  next.removeAttribute("class");
  Object.assign(next.dataset, { stage, title: text("title", { title }), game: base.game.pk });
  paint(next);
  drawn = html;
}

/** @param {Rows} rows */
function isAsServed(rows) {
  return served.fragment.dataset.revision === String(rows.game.revision);
}

/** Back from a screen that was drawn from storage, to this page's own. */
export function drawOwn() {
  live.dataset.game = served.fragment.dataset.game;
  if (served.rows) draw({ from: served.fragment });
  else paint(/** @type {HTMLElement} */ (served.fragment.cloneNode(true)));
  live.dataset.revision = "0"; // so that the next fetch brings it whole
}
