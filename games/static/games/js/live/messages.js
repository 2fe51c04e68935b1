// Refusals, and what the table is told.

import { cloneTemplate, find, findAll } from "../dom.js";
import { recall, remember } from "../storage.js";

const CONFLICT_MS = 2500;
const NEWS_MS = 5000;

const docks = new ResizeObserver(() => {
  document.body.style.setProperty("--dock", `${find(".dock")?.offsetHeight ?? 0}px`);
});

/** Messages lie just above the dock, which is as high as its words need. */
export function followDock() {
  for (const dock of findAll(".dock")) docks.observe(dock, { box: "border-box" });
}

/** @type {(box: Element, template: string, message: string) => HTMLElement} */
export function addLine(box, template, message) {
  const line = find("p", cloneTemplate(template));
  line.prepend(message);
  return box.appendChild(line);
}

/**
 * A conflict stays in sight while quick taps go on; one's own slip goes with the next tap.
 * @param {string} reason
 */
export function refuse(reason, { slip = false } = {}) {
  for (const line of findAll("#refusals p")) {
    if (line.firstChild.textContent === reason) line.remove();
  }
  const line = addLine(find("#refusals"), "refusal-line", reason);
  if (!slip) line.dataset.until = String(Date.now() + CONFLICT_MS);
  find("button", line).addEventListener("click", () => line.remove());
}

export function clearOldRefusals() {
  for (const line of findAll("#refusals p")) {
    if (Date.now() >= Number(line.dataset.until ?? 0)) line.remove();
  }
}

/** @param {string} news */
export function tell(news) {
  const line = addLine(find("#told"), "news-line", news);
  setTimeout(() => line.remove(), NEWS_MS);
  for (const older of findAll("#told p").slice(0, -2)) older.remove(); // the log keeps them
}

/** Whoever acted is told too, since the outcome is not always what they expected. */
export function tellNews() {
  if (!find("#unshown")) return; // what the phone draws from storage has no news in it
  const key = `told-${find("#live").dataset.game}`;
  const news = findAll("[data-told]");
  const seen = recall(key, Infinity);
  for (const item of news) {
    if (Number(item.dataset.told) > seen) tell(item.textContent);
  }
  remember(key, Number(news.at(-1)?.dataset.told ?? 0));
}
