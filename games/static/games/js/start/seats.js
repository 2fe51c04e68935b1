// Tapped chips and typed names fill the seats in order.

import { find, findAll, text } from "../dom.js";
import { showRules } from "./rules.js";

/**
 * @typedef {object} Seat
 * @property {string} name
 * @property {string} player a known player's id, "computer", or "" for a typed name
 * @property {boolean} [away]
 * @property {boolean} [deals]
 */

/**
 * @typedef {object} Row
 * @property {HTMLElement} item
 * @property {HTMLInputElement} name
 * @property {HTMLInputElement} player
 * @property {HTMLInputElement} away
 * @property {HTMLInputElement} deals
 */

const COMPUTER = "computer";
/** @type {Seat} */
const EMPTY = { name: "", player: "" };

/** @type {(form: HTMLFormElement) => Row[]} */
function rowsOf(form) {
  return findAll(".places > li", form).map((item, index) => ({
    item,
    name: form[`name-${index}`],
    player: form[`player-${index}`],
    away: form[`away-${index}`],
    deals: find("[name=dealer]", item),
  }));
}

/** @type {(row: Row) => Seat} */
function seatIn({ name, player, away, deals }) {
  return { name: name.value, player: player.value, away: away.checked, deals: deals.checked };
}

/** @type {(row: Row, seat: Seat) => void} */
function fillRow(row, seat) {
  // A question or a complaint was about the name that stood in this row.
  if (row.name.value !== seat.name) {
    for (const question of findAll(":scope > :not(.seat)", row.item)) question.remove();
    row.name.removeAttribute("aria-invalid");
    row.name.removeAttribute("aria-describedby");
  }
  row.name.value = seat.name;
  row.name.readOnly = seat.player === COMPUTER;
  row.player.value = seat.player;
  row.away.checked = Boolean(seat.away);
  row.deals.checked = Boolean(seat.deals);
}

/** @param {HTMLFormElement} form */
export function startSeating(form) {
  const rows = rowsOf(form);
  let dealerChosen = rows.some((row) => row.deals.checked);

  function seats() {
    return rows.map(seatIn).filter((seat) => seat.name);
  }

  /** @param {Seat[]} seated */
  function reseat(seated) {
    for (const [index, row] of rows.entries()) fillRow(row, seated[index] ?? EMPTY);
    dealerChosen &&= seated.some((seat) => seat.deals);
    show();
  }

  function show() {
    const seated = seats();
    for (const chip of findAll("[data-player][aria-pressed]", form)) {
      const pressed = seated.some((seat) => seat.player === chip.dataset.player);
      chip.setAttribute("aria-pressed", String(pressed));
    }
    for (const { name, player, away, deals } of rows) {
      away.parentElement.hidden = !name.value || player.value === COMPUTER;
      away.nextElementSibling.textContent = name.value;
      // Until someone chooses, the last player deals, so that the first bids first.
      if (name.value && !dealerChosen) deals.checked = true;
    }
    showRules(form, seated.length);
  }

  /** @param {HTMLElement} chip */
  function toggle(chip) {
    const { player } = chip.dataset;
    if (chip.matches("[aria-pressed=true]")) {
      reseat(seats().filter((seat) => seat.player !== player));
    } else {
      const name = player === COMPUTER ? text("computer") : chip.textContent.trim();
      reseat([...seats(), { name, player }]);
    }
  }

  for (const chip of findAll("[data-player]", form)) {
    chip.addEventListener("click", () => toggle(chip));
  }
  for (const [index, row] of rows.entries()) {
    row.deals.addEventListener("click", () => {
      dealerChosen = true;
    });
    find("[data-remove]", row.item).addEventListener("click", () => {
      row.name.value = "";
      reseat(seats());
    });
    row.name.addEventListener("input", () => {
      row.player.value = "";
    });
    // Enter moves on to the next name; on an empty row it starts the game.
    row.name.addEventListener("keydown", (event) => {
      const next = rows[index + 1];
      if (event.key !== "Enter" || !next || !row.name.value) return;
      event.preventDefault();
      next.name.focus();
    });
  }
  form.addEventListener("input", show);
  show();
}
