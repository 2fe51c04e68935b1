// Brings the set-up's form to life.

import { find } from "../dom.js";
import { randomId } from "../storage.js";
import { startSeating } from "./seats.js";

/** @param {HTMLFormElement} form */
export function startSetup(form) {
  // Enter in this name deals against the computer, rather than starting the table's game.
  find("#solo").addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    find(`[name=solo][value="${form.kind.value}"]`).click();
  });
  // Back can bring the page up as it was left, and its command has been used.
  window.addEventListener("pageshow", ({ persisted }) => {
    if (persisted) form.command.value = randomId();
  });
  form.classList.add("ready");
  startSeating(form);
  find("#solo-game .error")?.scrollIntoView({ block: "center" });
  find("[aria-invalid=true]")?.focus();
}
