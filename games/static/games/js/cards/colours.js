// Four suit colours, for the phone that asks for them.

import { find, on } from "../dom.js";
import { recall, remember } from "../storage.js";

export function showColours() {
  const four = recall("four-colours", false);
  document.documentElement.classList.toggle("four-colours", four);
  find("[data-colours]")?.setAttribute("aria-pressed", String(four));
}

on("click", ({ target }) => {
  if (!target.closest("[data-colours]")) return;
  remember("four-colours", !recall("four-colours", false));
  showColours();
});
showColours();
