// Whenever the server answers: hand the waiting games in, and take the latest books along.

/** @import { Rows } from "../sheet/sheet.js" */
/** @import { Waiting } from "./store.js" */
import { text } from "../dom.js";
import { connection, request } from "../live/requests.js";
import { pathTo } from "../sheet/kit.js";
import { forget, randomId, recall, remember } from "../storage.js";
import { keepPage } from "./keeping.js";
import {
  forgetWaiting,
  keepGroups,
  keepSheet,
  keepWaiting,
  waitingFor,
  waitingGames,
} from "./store.js";
import { asParcel } from "./text.js";

export const PATIENCE_MS = 2500;
const RECHECK_MS = 10 * 60 * 1000;
const MOST_BASES = 20;

/** `ready` once the kept page is stored, at an address that will last. */
export const phone = { ready: false, kit: "" };
/** @type {Promise<boolean> | null} */
let running = null;

/** A laptop that has dozed off refuses nothing, so only a short wait finds it out. */
export async function serverAnswers() {
  connection.reachable = Boolean(await request(pathTo("healthz"), {}, PATIENCE_MS));
  return connection.reachable;
}

/** Those that only a keeper's answer, or a new link, can get in. @param {Waiting} waiting */
export function isStuck({ clashes, refusal }) {
  return Boolean(clashes || refusal);
}

/**
 * Whether the server answered. The document hears `kept` after it, and `handed-in` for each game.
 * @param {{ again?: boolean, busy?: () => Promise<boolean> }} [options] `again` tries the stuck
 *   ones too; while `busy`, the page has a form open that names the phone's own ids.
 */
export function visit({ again = false, busy = async () => false } = {}) {
  running ??= visitOnce(again, busy).finally(() => {
    running = null;
    document.dispatchEvent(new Event("kept"));
  });
  return running;
}

/** @type {(again: boolean, busy: () => Promise<boolean>) => Promise<boolean>} */
async function visitOnce(again, busy) {
  let news = await fetchGroups();
  const due = news ? waitingGames().filter((waiting) => again || !isStuck(waiting)) : [];
  for (const { rows } of due) await handIn(rows.game, busy);
  if (due.length) news = await fetchGroups();
  if (news?.groups.length && phone.kit !== news.kit) keepOnce(news);
  return Boolean(news);
}

/** @param {{ kit: string, temporary: boolean }} news */
async function keepOnce({ kit, temporary }) {
  phone.kit = kit;
  try {
    // A browser may drop what it has cached, so that is made good now and then.
    const checked = Date.now() - recall("page-kept-at", 0) < RECHECK_MS;
    if (!checked || recall("page-kept", "") !== kit) {
      await keepPage(kit);
      remember("page-kept", kit);
      remember("page-kept-at", Date.now());
    }
    phone.ready = !temporary;
    document.dispatchEvent(new Event("kept"));
  } catch {
    phone.kit = ""; // for the next visit to try again
  }
}

async function fetchGroups() {
  const answer = await request(pathTo("kept-groups"));
  if (answer?.status === 503) connection.trouble = answer.text;
  if (answer?.status !== 200) return null;
  connection.reachable = true;
  const news = JSON.parse(answer.text);
  document.body.dataset.csrf = news.csrf;
  keepGroups(news.groups);
  return news;
}

/** @type {(game: Rows["game"], busy: () => Promise<boolean>) => Promise<void>} */
async function handIn(game, busy) {
  const sent = (await busy()) ? null : waitingFor(game);
  if (!sent) return;
  // Noted first: if the answer is lost, the next attempt starts from this one, should it be in.
  const rows = { ...sent.rows, undo: [] };
  const last = sent.bases.at(-1);
  const attempt = (isSame(last?.rows, rows) && last.attempt) || randomId().slice(0, 12);
  const base = { command: `${sent.key}-${attempt}`, attempt, rows };
  const bases = [...sent.bases.filter(({ command }) => command !== base.command), base];
  if (bases.length > MOST_BASES) bases.splice(1, 1);
  keepWaiting({ ...sent, bases });

  const body = asParcel(sent, attempt);
  const answer = await request(pathTo("hand-in", sent.group.pk), { method: "POST", body });
  const formOpen = await busy();
  const waiting = waitingFor(game);
  if (!answer || waiting?.key !== sent.key) return; // another tab may have been quicker
  connection.trouble = answer.status === 503 ? answer.text : "";
  const unchanged = isSame(waiting.rows, sent.rows);
  if (answer.status !== 200) {
    keepWaiting({ ...waiting, bases: sent.bases, ...trouble(answer, waiting, unchanged) });
  } else {
    takeReceipt(waiting, JSON.parse(answer.text), unchanged && !formOpen, base);
  }
}

/** @type {(answer: { status: number, text: string }, waiting: Waiting, unchanged: boolean) => object} */
function trouble({ status, text: said }, { rows }, unchanged) {
  const none = { clashes: undefined, refusal: undefined };
  if (status === 409) return unchanged ? { ...none, clashes: JSON.parse(said).clashes } : none;
  if (status === 503) return none;
  if (status !== 403 && status !== 404) return { ...none, refusal: said };
  return { ...none, refusal: text("no-right"), rows: { ...rows, record: null } };
}

/** @type {(waiting: Waiting, receipt: any, done: boolean, base: Waiting["bases"][0]) => void} */
function takeReceipt(waiting, { game, sheet, notes, players }, done, base) {
  remember("notes", [...new Set([...recall("notes", []), ...notes])]);
  if (!done) {
    const fresh = { answers: {}, clashes: undefined, refusal: undefined };
    return keepWaiting({ ...waiting, ...fresh, bases: [base] });
  }
  forget(`sheet-${waiting.rows.game.key}`);
  if (sheet) keepSheet(sheet);
  forgetWaiting(waiting);
  // A name that was new in this game is the same person in the next.
  for (const next of waitingGames().filter(({ group }) => group.key === waiting.group.key)) {
    for (const seat of next.rows.seat) seat.player_id ??= new Map(players).get(seat.name) ?? null;
    keepWaiting(next);
  }
  const detail = { key: waiting.rows.game.key, id: game, sheet };
  document.dispatchEvent(new CustomEvent("handed-in", { detail }));
}

/** @type {(one: Rows | undefined, other: Rows) => boolean} */
function isSame(one, other) {
  return JSON.stringify(one) === JSON.stringify(other);
}
