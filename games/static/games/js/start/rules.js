// Offers the house rules that suit the number of players, and names those in force.

import { find, findAll, text } from "../dom.js";

const SOLO_PLAYERS = 4;

/** @type {(form: HTMLFormElement, players: number) => void} */
export function showRules(form, players) {
  for (const option of findAll("[data-fewest]", form)) {
    option.hidden = Math.max(players, 2) < Number(option.dataset.fewest);
  }
  for (const line of findAll("[data-rules]")) {
    line.textContent = rulesInForce(form, line.dataset.rules).join(" · ") || line.dataset.none;
  }
}

/**
 * Those of a game against the computer, if `solo` names one, and otherwise those of this table.
 * @type {(form: HTMLFormElement, solo: string) => string[]}
 */
function rulesInForce(form, solo) {
  const { kind, ending, sizes, scoring } = form;
  const game = solo || kind.value;
  const rules = findAll(`.check.for-${game}:has(:checked)`, form)
    .filter((option) => (solo ? Number(option.dataset.fewest) <= SOLO_PLAYERS : !option.hidden))
    .map((option) => find("b", option).textContent.trim());
  if (game !== "oh-shit") return rules;
  if (solo) {
    const listed = find(`p[data-ending="${ending.value}"]`, form);
    rules.unshift(listed?.textContent.trim() ?? text("hands", { sizes: sizes.value }));
  }
  if (scoring.selectedIndex > 0) rules.push(scoring.selectedOptions[0].text);
  return rules;
}
