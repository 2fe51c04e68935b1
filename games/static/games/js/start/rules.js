// Offers the house rules that suit the number of players, and names those in force.

import { find, findAll, text } from "../dom.js";
import "./example.js";

const TRUMPS = /no[ _-]?trumps?|none|nt|(club|diamond|heart|spade)s?|[shdcn♠♥♦♣]/gi;

/** @type {(form: HTMLFormElement, players: number) => void} */
export function showRules(form, players) {
  for (const option of findAll("[data-fewest]", form)) {
    option.hidden = Math.max(players, 2) < Number(option.dataset.fewest);
  }
  for (const help of findAll("[data-help]", form)) {
    help.hidden = !find(`[value="${help.dataset.help}"]:checked`, form);
  }
  for (const line of findAll("[data-rules]")) {
    line.textContent = rulesInForce(form, line.dataset.rules).join(" · ") || line.dataset.none;
  }
}

/** Turns off whatever can't go with the option just chosen. @param {{ target: any }} event */
export function dropExcluded({ target: { form, value, dataset, checked } }) {
  if (!(checked && value)) return;
  for (const other of findAll("[data-option] :checked", form)) {
    if (other.value !== dataset.excludes && other.dataset.excludes !== value) continue;
    other.checked = false;
    if (other.type === "radio") find(`[name="${other.name}"]`, form).checked = true; // “Off”
  }
}

/**
 * Those of a game against the computer, if `solo` names one, and otherwise those of this table.
 * @type {(form: HTMLFormElement, solo: string) => string[]}
 */
function rulesInForce(form, solo) {
  const { kind, ending, sizes, scoring, trumps, order } = form;
  const game = solo || kind.value;
  const soloPlayers = Number(form.opponents?.value) + 1;
  const rules = findAll(`[data-option]:is(.for-${game}, .for-${game} *):has(:checked)`, form)
    .filter((option) => (solo ? Number(option.dataset.fewest) <= soloPlayers : !option.hidden))
    .map((option) => find("b", option).textContent.trim());
  if (game !== "oh-shit") return rules;
  if (solo) {
    const listed = find(`p[data-ending="${ending.value}"]`, form);
    rules.unshift(listed?.textContent.trim() ?? text("hands", { sizes: sizes.value }));
  }
  if (trumps.value) {
    const chosen = trumps.selectedOptions[0].text;
    rules.push((trumps.value === "own" && inSigns(order.value)) || chosen.replace(/…$/, ""));
  }
  if (scoring.selectedIndex > 0) rules.push(scoring.selectedOptions[0].text.replace(/…$/, ""));
  return rules;
}

/** Nothing, for an order that can't be read. @param {string} typed */
function inSigns(typed) {
  if (/\w/.test(typed.replace(TRUMPS, ""))) return;
  const signs = text("signs").split(" ");
  const order = typed
    .toUpperCase()
    .match(TRUMPS)
    ?.map(([first]) => signs["SHDCN♠♥♦♣".indexOf(first) % 5]);
  return order && text("own-order", { order: order.join(" ") });
}
