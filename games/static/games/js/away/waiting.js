// The list of waiting games: why each waits, its questions, and its text.

import { find, on, parse, text } from "../dom.js";
import { morph } from "../live/morph.js";
import { kit } from "../sheet/kit.js";
import { Sheet } from "../sheet/sheet.js";
import { render } from "../sheet/templates.js";
import { listed } from "../sheet/wording.js";
import { forget, recall, remember } from "../storage.js";
import { isStuck, phone, visit } from "./handing_in.js";
import { forgetWaiting, isFull, keepWaiting, waitingFor, waitingGames } from "./store.js";
import { asText } from "./text.js";

export function mark() {
  const count = waitingGames().length;
  return count ? text(count > 1 ? "games-wait" : "game-waits", { count }) : "";
}

/** What a keeper should look at, if anything. */
export function attention() {
  const stuck = waitingGames().find(isStuck);
  if (isFull()) return text("full");
  if (stuck) return stuck.clashes ? text("has-clash") : text("has-refusal");
  return recall("notes", []).join(" ");
}

export function waitingContext() {
  const games = waitingGames().map((waiting) => {
    const { game, seats } = new Sheet(waiting.rows);
    const names = listed(seats.map(({ name }) => name));
    return { ...waiting, game, names, title: kit.kinds[game.kind] };
  });
  const exported = games.length ? asText(games) : "";
  return { games, exported, mark: mark(), full: isFull(), notes: recall("notes", []) };
}

export function showWaiting() {
  const list = find("#waiting-games");
  if (list)
    morph(list, find("#waiting-games", parse(render("away/waiting.html", waitingContext()))));
}

/** The first time only. */
export function readyNotice() {
  if (!phone.ready || recall("told-ready", false) || document.hidden) return null;
  remember("told-ready", true);
  const installed = matchMedia("(display-mode: standalone)").matches;
  return parse(render("away/ready.html", { installed }));
}

function save() {
  const file = new Blob([asText(waitingGames())], { type: "application/json" });
  const link = document.createElement("a");
  Object.assign(link, { href: URL.createObjectURL(file), download: text("file-name") });
  link.click();
}

on("click", ({ target }) => {
  if (target.matches("[data-save]")) save();
  if (target.matches("[data-dismiss]")) target.closest("section").remove();
  if (!target.matches("[data-noted]")) return;
  forget("notes");
  document.dispatchEvent(new Event("kept"));
});

on("submit", async (event) => {
  const { target: form } = event;
  if (!form.dataset.waiting) return;
  event.preventDefault();
  const waiting = waitingFor({ key: form.dataset.waiting });
  if (waiting && "remove" in form.dataset) {
    forgetWaiting(waiting);
  } else if (waiting) {
    const answers = { ...waiting.answers, ...Object.fromEntries(new FormData(form)) };
    keepWaiting({ ...waiting, answers, clashes: undefined, refusal: undefined });
  }
  document.dispatchEvent(new Event("kept"));
  await visit(); // one that is under way has not seen the answers
  visit();
});

on("kept", showWaiting);
window.addEventListener("beforeunload", (event) => {
  if (isFull()) event.preventDefault();
});
