// Brings the set-up's form to life.

import { find, findAll } from "../dom.js";
import { dropExcluded, showRules } from "./rules.js";
import { startSeating } from "./seats.js";

/** @param {HTMLFormElement} form */
export function startSetup(form) {
  // Enter in this name deals against the computer, rather than starting the table's game.
  find("#solo").addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    find(`[name=solo][value="${form.kind.value}"]`).click();
  });
  // It stands outside the form, which would not hear of a change.
  form.opponents?.addEventListener("input", () => form.dispatchEvent(new Event("input")));
  // After Back, a browser refills some of the fields, and only once this script has read them.
  const left = history.state?.setup;
  if (left) refill(form, left.entries);
  let dealerChosen = left?.dealerChosen ?? Boolean(form.dealer.value);
  for (const type of ["change", "click"]) {
    form.closest("main").addEventListener(type, () => {
      const setup = {
        entries: [...new FormData(form)].filter(([name]) => !/^c(ommand|srf)/.test(name)),
        dealerChosen,
      };
      history.replaceState({ setup }, "");
    });
  }
  for (const radio of findAll("[name=dealer]", form)) {
    radio.addEventListener("click", () => {
      dealerChosen = true;
    });
  }
  form.addEventListener("input", dropExcluded);
  form.addEventListener("input", () => fitCards(form));
  startSeating(form, (rows) => {
    dealerChosen &&= Boolean(form.dealer.value);
    for (const { name, player, rest } of rows) {
      const [away, deals] = rest;
      away.parentElement.hidden = !name.value || player.value === "computer";
      away.nextElementSibling.textContent = name.value;
      // Until someone chooses, the last player deals, so that the first bids first.
      if (name.value && !dealerChosen) deals.checked = true;
    }
    showRules(form, rows.filter(({ name }) => name.value).length);
  });
  if (left) form.scoring.dispatchEvent(new Event("input", { bubbles: true }));
  if (!find("[aria-invalid=true]")) find(".error")?.scrollIntoView({ block: "center" });
}

/** @type {(form: HTMLFormElement, entries: string[][]) => void} */
function refill(form, entries) {
  for (const field of form.elements) {
    const values = entries.filter(([name]) => name === field.name).map(([, value]) => value);
    if (/radio|checkbox/.test(field.type)) field.checked = values.includes(field.value);
    else if (values.length) field.value = values[0];
  }
}

/** A choice that has gone out of sight must not count. @param {HTMLFormElement} form */
function fitCards(form) {
  if (form.kind.value === "shithead" && form.cards.value === "mixed") form.cards.value = "dealt";
  if (form.cards.value !== "real") return;
  for (const away of findAll("[name^=away-]", form)) away.checked = false;
  for (const computer of findAll("[name^=player-][value=computer]", form).reverse()) {
    find("[data-remove]", computer.parentElement)?.click();
  }
}
