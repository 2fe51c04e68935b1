// On a group's ordinary pages: hands games in, and gives way to the kept page if the server goes.

import "../buttons.js";
import { find, on, parse } from "../dom.js";
import { loadKit, pathTo } from "../sheet/kit.js";
import { render } from "../sheet/templates.js";
import { recall, remember } from "../storage.js";
import { keepAllTaps } from "./alone.js";
import { postedBy, submitNow } from "./forms.js";
import { isStuck, serverAnswers, visit } from "./handing_in.js";
import { canDraw } from "./keeping.js";
import { keptGroup, waitingGames } from "./store.js";
import { readyNotice, waitingContext } from "./waiting.js";

const STALE_MS = 15000; // by then, no other tab is sending a tap

let touched = false;
let handedIn = false;

function canGoOut() {
  return Boolean(recall("page-kept", "") && keptGroup() && document.body.dataset.keeper);
}

async function wake() {
  if (document.hidden) return;
  const [first] = recall("taps", []);
  if (first && Date.now() - first.at > STALE_MS) keepAllTaps();
  const answered = await visit({ again: true });
  if (touched || !("fresh" in document.body.dataset)) return;
  // The page was made before those games were in.
  if (handedIn) location.reload();
  else if (!answered && canGoOut() && !(await serverAnswers())) {
    location.replace(`${pathTo("kept-page")}#${location.pathname}`);
  }
}

/** Starting a game must not end on the browser's page for no connection. @param {any} event */
async function startAnywhere(event) {
  const { target: form, submitter } = event;
  if (!["setup", "again"].includes(form.id) || !canGoOut()) return;
  event.preventDefault();
  if (await serverAnswers()) {
    submitNow(form, submitter);
  } else {
    const entries = [...postedBy(form, submitter)];
    remember("unsent-start", { path: form.getAttribute("action"), entries, at: Date.now() });
    location.assign(`${pathTo("kept-page")}#${location.pathname}`);
  }
}

/** @param {any} event */
async function openAnywhere(event) {
  const link = event.target.closest("a[href]");
  const plain = !(event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey);
  if (!(link && plain && canDraw(link.pathname) && canGoOut())) return;
  event.preventDefault();
  location.assign((await serverAnswers()) ? link.href : `${pathTo("kept-page")}#${link.pathname}`);
}

await loadKit(document.body.dataset.kit);
find("main").prepend(parse(render("away/waiting.html", waitingContext())));
for (const type of ["input", "click"]) {
  on(type, ({ target }) => {
    touched ||= Boolean(target.closest("form:not([data-waiting])"));
  });
}
on("handed-in", () => {
  handedIn = true;
});
on("kept", () => {
  if (find("#setup") && !touched) find("main").prepend(readyNotice() ?? "");
});
on("submit", startAnywhere);
window.addEventListener("click", openAnywhere);
on("visibilitychange", wake);
window.addEventListener("online", wake);
setInterval(() => {
  if ((handedIn && !touched) || !waitingGames().every(isStuck)) wake();
}, 3000);
wake();
