// A link, a form or a dialog on a keeper's table never ends on the browser's page for no network.

import { on } from "../dom.js";
import { isAway } from "../live/requests.js";
import { isListening } from "../live/stream.js";
import { answer, dialogAt, isOwn } from "./dialogs.js";
import { postedBy, submitNow } from "./forms.js";
import { PATIENCE_MS, serverAnswers } from "./handing_in.js";
import { canDraw } from "./keeping.js";
import { isAlone, isSilent, isWaiting, keepQueue, mayKeep, ownTaps, tapsIn } from "./reach.js";
import { goAway, startAway } from "./routes.js";

/** Whether the phone could answer for it. @type {(path: string, posted?: FormData) => boolean} */
export function answerDialog(path, posted) {
  if (!mayKeep() || !(dialogAt(path) || isAlone())) return false;
  keepQueue();
  answer(path, posted);
  return true;
}

/** Whether the server has answered, so that it can be sent there. @param {string} path */
async function isServed(path) {
  await tapsIn();
  // The kept page's set-up can go to a server that is back, but a game that waits here can't.
  const here = path.startsWith("/games/") && (isWaiting() || isAway());
  if (!(here || isSilent()) && (await serverAnswers())) return true;
  keepQueue();
  return false;
}

/** Whether a page that the browser has set off for, and that is slow to come, will. */
async function isComing() {
  await new Promise((resolve) => setTimeout(resolve, PATIENCE_MS / 5));
  if (await serverAnswers()) return true;
  window.stop();
  return false;
}

/** @param {MouseEvent & { target: Element }} event */
async function follow(event) {
  /** @type {HTMLAnchorElement} */
  const link = event.target.closest("a[href]");
  const plain = !(event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey);
  if (!(link && plain)) return;
  const { href, pathname } = link;
  const replace = Boolean(link.closest("#dialog")); // in place of the dialog's entry
  if (replace && !link.matches("[hx-boost=false]")) {
    event.preventDefault();
    return answerDialog(href) || answer(href);
  }
  if (isListening() && !(isAlone() || isAway() || ownTaps().length)) {
    if (await isComing()) return;
  } else {
    event.preventDefault();
    if (await isServed(pathname)) return location[replace ? "replace" : "assign"](href);
  }
  if (canDraw(pathname)) goAway(pathname, { replace });
  else answer(href);
}

/** @param {SubmitEvent & { target: HTMLFormElement }} event */
async function submit(event) {
  const { target: form, submitter } = event;
  if (event.defaultPrevented || form.dataset.waiting) return;
  const path = form.getAttribute("action");
  const posted = postedBy(form, submitter);
  if (isOwn(form)) {
    event.preventDefault();
    answerDialog(path, posted);
  } else if (["again", "setup"].includes(form.id)) {
    // A post can't be called back, and a laptop would start that game too when it woke.
    event.preventDefault();
    if (!(await isServed(path))) return startAway(path, [...posted]);
    form.csrfmiddlewaretoken.value = document.body.dataset.csrf;
    submitNow(form, submitter);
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
  // On the window, so that it comes after any script that has a use of its own for a link.
  window.addEventListener("click", follow);
  on("submit", submit);
  on("htmx:beforeRequest", hurryDialog);
}
