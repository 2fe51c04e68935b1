// Starts the live page.

import "../buttons.js";
import "./controls.js";
import { find, on } from "../dom.js";
import { recall } from "../storage.js";
import { closeDialog, followRematch, refreshDialog } from "./dialog.js";
import { followDock, tellNews } from "./messages.js";
import { refresh } from "./refresh.js";
import { held } from "./requests.js";
import { sendTaps } from "./sending.js";
import { forgetFingers, SETTLE_MS, settle } from "./settling.js";
import { listen, pollIfNeeded } from "./stream.js";
import { showTaps } from "./taps.js";

function keepScreenOn() {
  navigator.wakeLock?.request("screen").catch(() => {});
}

function wake() {
  listen();
  if (document.hidden) return;
  forgetFingers();
  refresh();
  sendTaps();
  keepScreenOn();
}

/** After the page's own load, since the table works without it for as long as the server does. */
function holdSheet() {
  const { kit, keeper } = document.body.dataset;
  // In a frame, the page is only being stored.
  const due = !held.sheet && document.readyState === "complete" && window === top;
  if (due && (keeper || find("#held"))) {
    import("../away/table.js").then(({ start }) => start(kit)).catch(() => {});
  }
}

window.addEventListener("load", () => {
  find("#later-styles")?.replaceWith(find("#later-styles").content);
  holdSheet();
});
find("#live").addEventListener("painted", () => {
  holdSheet();
  showTaps();
  tellNews();
  followDock();
  followRematch();
  refreshDialog();
});
// The server's answer to a dialog's form, by way of htmx.
on("done", () => {
  closeDialog();
  refresh();
});
on("visibilitychange", wake);
window.addEventListener("online", wake);
window.addEventListener("pageshow", ({ persisted }) => {
  if (persisted) wake();
});
window.addEventListener("storage", showTaps);
setInterval(() => {
  showTaps();
  pollIfNeeded();
}, 1000);

// The second half of a double tap on the page before may land on this one.
const sinceSubmit = Date.now() - recall("submitted", 0);
if (sinceSubmit >= 0 && sinceSubmit < SETTLE_MS) settle(SETTLE_MS - sinceSubmit);
showTaps();
tellNews();
followDock();
listen();
sendTaps();
keepScreenOn();
holdSheet();
