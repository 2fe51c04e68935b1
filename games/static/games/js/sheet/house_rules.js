// Changing the rules during a game, as in games/commands/house_rules.py.

/** @import { Change } from "./change.js" */
/** @import { Rules } from "./rules.js" */
import { text } from "../dom.js";
import { Conflict, Refused } from "./change.js";
import { kit } from "./kit.js";
import { MADE_OR_MISSED } from "./rules.js";
import { listed } from "./wording.js";

/** @type {(change: Change, rules: Rules, saw?: string) => void} */
export function changeRules(change, rules, saw) {
  change.requirePlaying();
  const { game, rows, sheet } = change;
  const { rules: was, current: line } = sheet;
  const { hand, begun } = line;
  if (rules.asSeen === was.asSeen) return;
  if (saw !== undefined && saw !== was.asSeen) throw new Conflict("rules-changed");
  const uncounted = sheet.scored.filter((one) => one.uncounted).map((one) => one.hand.number);
  if (rules.table.counts_misses && uncounted.length) {
    throw new Refused("fill-in", { hands: listed(uncounted) });
  }

  if (begun && !hand.options) change.set("hand", hand, { options: game.options });
  if (!begun && rules.trumps !== was.trumps) {
    change.set("hand", hand, { trump: rules.trumpOf(hand.number) });
  }
  const { scoring, options, trumps, table } = rules;
  change.set("game", game, { scoring, options, trumps });
  if (!kit.scorings[scoring]) rows.scorings = { ...rows.scorings, [scoring]: table };
  change.log(differences(was, rules, begun), { told: true });
}

/** @type {(was: Rules, rules: Rules, later: boolean) => string} */
function differences(was, rules, later) {
  const when = (said) => (later ? text("from-next-hand", { said }) : said);
  const said = rules.scoring === was.scoring ? [] : [text("scoring-is", rules.table)];
  for (const [name, option] of Object.entries(kit.options[rules.kind])) {
    const on = rules.options.includes(name);
    const words = text(on ? "option-on" : "option-off", option);
    if (on !== was.options.includes(name)) said.push(name === MADE_OR_MISSED ? words : when(words));
  }
  if (rules.trumps !== was.trumps) {
    said.push(when(text(rules.trumps ? "trumps-go" : "trump-turned", { order: rules.written })));
  }
  return said.join(". ");
}
