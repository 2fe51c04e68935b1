// A link, a form or a dialog on a keeper's table never ends on the browser's page for no network.

import { on } from "../dom.js";
import { isListening } from "../live/stream.js";
import { answer, dialogAt, isOwn } from "./dialogs.js";
import { PATIENCE_MS, serverAnswers } from "./handing_in.js";
import { isAlone, isCutOff, isWaiting, keepQueue, mayKeep, ownTaps, tapsIn } from "./reach.js";
import { canDraw, goAway, startAway } from "./routes.js";

/** @type {HTMLFormElement | null} */
let checked = null;

/** Whether the phone could answer for it. @type {(path: string, posted?: FormData) => boolean} */
export function answerDialog(path, posted) {
  if (!mayKeep() || !(dialogAt(path) || isAlone())) return false;
  keepQueue();
  answer(path, posted);
  return true;
}

/**
 * Whether the server has answered. If not, the caller goes on by itself.
 * @type {(event: Event, path: string, go: () => void) => Promise<boolean>}
 */
async function triesServer(event, path, go) {
  const needsGame = path.startsWith("/games/") && isWaiting();
  if (isListening() && !(needsGame || isCutOff() || ownTaps().length)) {
    // The browser is on its way already, and will hang there if the laptop has dozed off.
    await new Promise((resolve) => setTimeout(resolve, PATIENCE_MS / 2));
    if (await serverAnswers()) return true;
    window.stop();
  } else {
    event.preventDefault();
    event.stopPropagation();
    await tapsIn();
    if (!(needsGame || isCutOff()) && (await serverAnswers())) {
      go();
      return true;
    }
  }
  keepQueue();
  return false;
}

/** @param {MouseEvent & { target: Element }} event */
async function follow(event) {
  /** @type {HTMLAnchorElement} */
  const link = event.target.closest("a[href]:not([data-dialog], [data-show-waiting])");
  const plain = !(event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey);
  if (!(link && plain)) return;
  const { href, pathname } = link;
  const replace = Boolean(link.closest("#dialog")); // in place of the dialog's entry
  if (replace && !link.matches("[hx-boost=false]")) {
    if (!isOwn(link)) return;
    event.preventDefault();
    return answerDialog(href) || answer(href);
  }
  const go = () => location[replace ? "replace" : "assign"](href);
  if (await triesServer(event, pathname, go)) return;
  if (canDraw(pathname)) goAway(pathname, { replace });
  else answer(href);
}

/** @param {SubmitEvent & { target: HTMLFormElement }} event */
async function submit(event) {
  const { target: form, submitter } = event;
  if (event.defaultPrevented || form === checked || form.dataset.waiting) return;
  const path = form.getAttribute("action");
  const posted = new FormData(form);
  if (submitter?.getAttribute("name")) posted.set(submitter.name, submitter.value);
  if (isOwn(form)) {
    event.preventDefault();
    answerDialog(path, posted);
  } else if (["again", "setup"].includes(form.id)) {
    const go = () => {
      checked = form;
      form.requestSubmit(submitter);
      checked = null;
    };
    if (!(await triesServer(event, path, go))) startAway(path, [...posted]);
  }
}

/** htmx would wait half a minute for a laptop that has dozed off. @param {CustomEvent} event */
function hurryDialog(event) {
  const { xhr, requestConfig } = event.detail;
  if (!(mayKeep() && dialogAt(requestConfig.path))) return;
  xhr.timeout = PATIENCE_MS;
  if (isAlone()) {
    event.preventDefault();
    answerDialog(requestConfig.path, requestConfig.formData);
  }
}

export function takeOverLinks() {
  on("click", follow, { capture: true });
  on("submit", submit);
  on("htmx:beforeRequest", hurryDialog);
}
