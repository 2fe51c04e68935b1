// A group's start page and its record books, from what the phone has kept.

/** @import { Row } from "../sheet/sheet.js" */
import { find, text } from "../dom.js";
import { Refused } from "../sheet/change.js";
import { endingOf, kit } from "../sheet/kit.js";
import { rulesForm } from "../sheet/rules.js";
import { planAgain } from "../sheet/seating.js";
import { Sheet } from "../sheet/sheet.js";
import { render } from "../sheet/templates.js";
import { identify, rulesIn, sizesIn, whoIn } from "../sheet/typed.js";
import { listed, range } from "../sheet/wording.js";
import { startSetup } from "../start/setup.js";
import { start } from "./alone.js";
import { allSheets, findSheet, kept, playersOf, waitingGames } from "./store.js";
import { waitingContext } from "./waiting.js";

/** @param {Row} group */
export function drawRecords(group) {
  const seen = new Date(kept().seen - new Date().getTimezoneOffset() * 60000).toISOString();
  const waiting = waitingGames().some((one) => one.group.key === group.key);
  find("#live").innerHTML = render("away/records.html", { group, seen, waiting });
}

/** @type {(group?: Row, setup?: Row) => void} With `setup`, as it was posted and refused. */
export function drawHome(group, setup = group && setupOf(group)) {
  const sheets = allSheets().filter(({ game }) => game.group_key === group?.key);
  const games = sheets.map((rows) => {
    const { game, seats, winners } = new Sheet(rows);
    const [names, won] = [seats, winners].map((some) => listed(some.map(({ name }) => name)));
    return { ...game, names, won, title: kit.kinds[game.kind] };
  });
  find("#live").innerHTML = render("away/home.html", {
    group,
    others: kept().groups.filter(({ key }) => key !== group?.key),
    setup,
    solo: { players: setup?.players, who: {} },
    unfinished: games.filter(({ status }) => status === "playing"),
    last: games.find(({ status }) => status !== "playing"),
    ...waitingContext(),
  });
  const form = /** @type {HTMLFormElement} */ (find("#setup"));
  if (form) startSetup(form);
}

/** The rules of the group's last set-up, on this phone or off it. @param {Row} group */
function usualFields(group) {
  const rules = { ...group.house_rules };
  for (const { rows, bases } of waitingGames().filter((one) => one.group.key === group.key)) {
    if (!bases.length) rules[rows.game.kind] = planAgain(rows);
  }
  const { sizes = Object.values(kit.endings)[0].sizes, ...usual } = rules["oh-shit"] ?? {};
  const options = Object.keys(kit.kinds).flatMap((kind) => rules[kind]?.options ?? []);
  const ending = endingOf(sizes);
  const typed = ending in kit.endings ? "" : sizes.join(" ");
  return { ending, sizes: typed, scoring: usual.scoring, trumps: usual.trumps, options };
}

/** As `SetupForm` is to its template. @type {(group: Row, posted?: Row) => Row} */
function setupOf(group, posted) {
  const fields = posted ?? usualFields(group);
  const value = (name) => ({ value: fields[name] });
  return {
    players: playersOf(group.pk),
    rows: range(0, kit.limits.players - 1).map((index) => ({
      ...whoIn(fields, String(index)),
      deals: fields.dealer === String(index),
      away: `away-${index}` in fields,
      is_computer: fields[`player-${index}`] === "computer",
    })),
    kind: { value: fields.kind, field: { choices: Object.entries(kit.kinds) } },
    ...{ ending: value("ending"), sizes: value("sizes"), way: fields.cards ?? "real" },
    endings: kit.endings,
    ...rulesForm(fields, group.scorings),
    ...kit.fields,
    house_rules: group.house_rules,
    is_bound: Boolean(posted),
  };
}

/** Returns the new game's id, or shows why there is none. @type {(group: Row, posted: Row) => string} */
export function startFromSetup(group, posted) {
  const setup = setupOf(group, posted);
  const rows = setup.rows.filter((row) => row.typed || row.is_computer);
  const people = [];
  try {
    const onPhones = setup.way !== "real" || rows.some((row) => row.away || row.is_computer);
    if (onPhones || posted.solo) throw new Refused("needs-server-to-deal");
    for (const row of rows) {
      const person = identify(row, setup.players, people);
      if (people.some(({ name }) => name === person?.name)) row.error = text("has-a-seat", person);
      else if (person?.name === text("you")) row.error = text("not-you");
      else if (person) people.push(person);
    }
    if (rows.some((row) => row.error)) throw new Refused("check-names");
    if (people.length < kit.limits.fewest) throw new Refused("too-few-players");
    const { kind } = posted;
    const sizes = kind === "oh-shit" ? sizesIn(posted) : [];
    const dealer = rows.findIndex((row) => row.deals);
    setup.rules_refused = true; // if the next line throws
    return start(group, { ...rulesIn(kind, posted, group.scorings), people, dealer, sizes });
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    drawHome(group, { ...setup, non_field_errors: [error.message] });
  }
}

/** Returns the new game's id. @param {string} id of the last */
export function playAgain(id) {
  const last = findSheet(id);
  if (!last) throw new Refused("needs-server-to-deal");
  const { pk, key, group_id, group_key } = last.game;
  const begun = waitingGames().find(
    ({ previous, rows }) => previous?.key === key && rows.game.status === "playing",
  );
  const group = { ...last.game.group, pk: group_id, key: group_key };
  return begun?.rows.game.key ?? start(group, planAgain(last), { pk, key });
}
