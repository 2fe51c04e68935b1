// Joins the held sheet to the live page, and carries a keeper's game on when the server goes.

/** @import { Tap } from "../live/taps.js" */
import { find, on, parse, text } from "../dom.js";
import { closeDialog } from "../live/dialog.js";
import { refuse, tell } from "../live/messages.js";
import { refresh } from "../live/refresh.js";
import { connection, held, isAway } from "../live/requests.js";
import { fingersLifted } from "../live/settling.js";
import { showTaps, waitingTaps } from "../live/taps.js";
import { Refused } from "../sheet/change.js";
import { loadKit } from "../sheet/kit.js";
import { applyTap } from "../sheet/taps.js";
import { render } from "../sheet/templates.js";
import { forget, recall } from "../storage.js";
import { keepAllTaps, write } from "./alone.js";
import { draw, hear, holdRows, note, shown, shownRows, take } from "./drawing.js";
import { isStuck, serverAnswers, visit } from "./handing_in.js";
import { answerDialog, takeOverLinks } from "./links.js";
import { isAlone, isWaiting, keepQueue, mayKeep, tapsIn } from "./reach.js";
import { drawRoute, goHome, startAway } from "./routes.js";
import { waitingGames } from "./store.js";
import { attention, mark, readyNotice } from "./waiting.js";

const RETRY_MS = 2000;
const STALE_START_MS = 60000;
const BLANK_MS = 800; // for which the kept page waits to hear from the server

const live = find("#live");
const isKeptPage = "kept" in document.body.dataset;
/** @type {Map<string, number>} The ids that the server has given to games, by their keys. */
const ids = new Map();
let listening = false;
let typing = false;
let drawnHash = location.hash;

/** What the rest of the live page asks of the held sheet. */
const holder = {
  answer: answerDialog,
  draw,
  hear,
  take,
  isAlone,
  takesLinks: () => listening,
  tapsIn,

  /** Whether it was written on the phone's own sheet, and so is not to be sent. @param {Tap} tap */
  keepTap(tap) {
    if (!isAlone()) return false;
    keepQueue();
    try {
      const { rows, logged, news } = applyTap(shownRows(), tap);
      if (logged) write(shown().base, rows);
      if (news) tell(news);
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      refuse(error.message, { slip: true });
    }
    return true;
  },

  /** Whether a tap that the server did not take has left the queue. @param {Tap} tap */
  goAlone(tap) {
    keepQueue();
    return !waitingTaps().some(({ fields }) => fields.command === tap.fields.command);
  },

  /** Whether there is a game here that leaving the page would interrupt. */
  isKeeping() {
    keepQueue();
    return isWaiting();
  },

  mark() {
    if (!isWaiting() && !(isAway() && shown())) return "";
    const said = mark() || text("no-server");
    return connection.trouble ? text("unsent-because", { ...connection, unsent: said }) : said;
  },
};

/** A dialog's fields name seats and hands by ids that handing in would change. */
async function busy() {
  await fingersLifted();
  return Boolean(find("#dialog[open] form:not([data-waiting])"));
}

async function callHome({ again = false } = {}) {
  const answered = await visit({ again, busy });
  // The list of waiting games is on the server's pages too, but a waiting game is not.
  const leaves = answered && isAway() && !(await busy()) && !typing && !isWaiting();
  if (leaves) goHome(ids);
  return leaves;
}

function showNotices() {
  const [line, said] = [find("#attention"), find("#waiting-games") ? "" : attention()];
  if (line.dataset.said !== said) {
    line.replaceChildren(said && parse(render("away/attention.html", { said })));
    line.dataset.said = said;
  }
  // After a game with real cards, when nobody is hurrying to tap.
  const over = live.matches("[data-stage=over]:not([data-card-table])");
  const atEase = over && connection.reachable && !isAway();
  if (atEase) find("#notices").prepend(readyNotice() ?? "");
  showTaps();
}

/** @param {CustomEvent} event */
function takeHandedIn({ detail: { key, id, sheet } }) {
  ids.set(key, id);
  tell(text("handed-in"));
  if (find("#dialog #waiting-games") && !mark() && !attention()) closeDialog();
  if (isAway() || shown()?.base.game.key !== key) return;
  holdRows(sheet);
  draw();
  live.dataset.revision = "0"; // so that the next fetch brings it whole
  refresh();
}

/** From the start, or from when another phone makes this one a keeper. */
function listenAsKeeper() {
  listening = true;
  takeOverLinks();
  on("handed-in", takeHandedIn);
  on("kept", showNotices);
  for (const type of ["input", "click"]) {
    on(type, ({ target }) => {
      typing ||= Boolean(target.closest("#setup"));
    });
  }
  on("visibilitychange", () => document.hidden || callHome({ again: true }));
  window.addEventListener("storage", ({ key }) => key?.startsWith("waiting-") && draw());
  window.addEventListener("popstate", () => location.hash === drawnHash || drawRoute());
  live.addEventListener("painted", () => {
    if (live.dataset.stage !== "over") find(".ready-notice")?.remove();
  });
  live.addEventListener("routed", () => {
    [drawnHash, typing] = [location.hash, false];
  });
  let stage = live.dataset.stage;
  setInterval(async () => {
    const justOver = live.dataset.stage === "over" && stage !== "over"; // the books have changed
    ({ stage } = live.dataset);
    showNotices();
    const due = justOver || isAway() || !waitingGames().every(isStuck);
    if (due && !document.hidden && (await serverAnswers())) callHome();
  }, RETRY_MS);
}

async function openKeptPage() {
  connection.reachable = false;
  keepAllTaps();
  const left = recall("unsent-start", null);
  const unsent = Date.now() - left?.at < STALE_START_MS ? left : null;
  forget("unsent-start");
  if (!unsent) {
    const pause = new Promise((resolve) => setTimeout(resolve, BLANK_MS));
    await Promise.race([callHome({ again: true }).then((leaves) => leaves && pause), pause]);
  }
  drawRoute();
  if (unsent) startAway(unsent.path, unsent.entries);
}

/** @param {string} kitUrl */
export async function start(kitUrl) {
  await loadKit(kitUrl);
  if (held.sheet) return;
  if (!isKeptPage) note(live);
  held.sheet = holder;
  if (isKeptPage) {
    listenAsKeeper();
    return openKeptPage();
  }
  const checkRight = () => {
    if (listening || !(document.body.dataset.keeper || mayKeep())) return;
    listenAsKeeper();
    callHome({ again: true });
  };
  live.addEventListener("painted", checkRight);
  checkRight();
  if (isAway()) drawRoute();
  else if (shown() && shownRows() !== shown().base) draw();
}
