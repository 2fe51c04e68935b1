// Starts the pages on which a game is set up.

import { find, findAll } from "../dom.js";
import { remember } from "../storage.js";
import { startSeating } from "./seats.js";

/** @param {HTMLFormElement} form */
function startSetup(form) {
  // Enter in this name deals against the computer, rather than starting the table's game.
  find("#solo").addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    find(`[name=solo][value="${form.kind.value}"]`).click();
  });
  // Back can bring the page up as it was left, and its command has been used.
  window.addEventListener("pageshow", ({ persisted }) => {
    if (persisted) form.command.value = crypto.getRandomValues(new Uint32Array(4)).join("-");
  });
  form.classList.add("ready");
  startSeating(form);
  find("#solo-game .error")?.scrollIntoView({ block: "center" });
  find("[aria-invalid=true]")?.focus();
}

for (const input of /** @type {HTMLInputElement[]} */ (findAll("[name=time_zone]"))) {
  input.value ||= Intl.DateTimeFormat().resolvedOptions().timeZone;
}

const setup = /** @type {HTMLFormElement} */ (find("#setup"));
if (setup) startSetup(setup);

// On the home screen the app has no address bar, and a link may name last week's address.
find("#open-link")?.addEventListener("submit", (event) => {
  event.preventDefault();
  const pasted = /** @type {HTMLInputElement} */ (find("#pasted"));
  const [path] = pasted.value.match(/\/[kwjsr]\/[\w-]+(?=\s*$)/);
  location.assign(path);
});

// The table ignores a double tap's second half, even though it lands on a new page.
window.addEventListener("submit", () => remember("submitted", Date.now()));
