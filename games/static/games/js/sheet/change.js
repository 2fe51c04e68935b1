// Writing on the rows, with steps for Undo that are like the server's.

/** @import { Row, Rows } from "./sheet.js" */
import { text } from "../dom.js";
import { Sheet } from "./sheet.js";

const MOST_UNDONE = 60;
const MOST_NOTED = 200;

/** Nothing was changed. The message says why. */
export class Refused extends Error {
  /** @param {string} wording @param {Record<string, string | number>} [values] */
  constructor(wording, values) {
    super(text(wording, values));
  }
}

/** The sheet is no longer as the tap saw it. */
export class Conflict extends Refused {}

export class Change {
  /** @param {Rows} rows which are left as they are @param {string} command */
  constructor(rows, command) {
    /** @type {Rows} */
    this.rows = structuredClone(rows);
    this.game = this.rows.game;
    this.command = command;
    /** @type {any[]} */
    this.steps = [];
    this.logged = false;
    this.news = "";
  }

  get sheet() {
    return new Sheet(this.rows);
  }

  /** @param {string} model @param {Row} row @param {Row} values */
  set(model, row, values) {
    const before = Object.fromEntries(Object.keys(values).map((name) => [name, row[name]]));
    this.steps.push(["set", model, row.pk, before]);
    Object.assign(row, values);
  }

  /** @param {string} model @param {Row} values */
  add(model, values) {
    const row = { pk: Math.min(0, ...this.rows[model].map(({ pk }) => pk)) - 1, ...values };
    this.rows[model].push(row);
    this.steps.push(["add", model, row.pk, {}]);
    return row;
  }

  /** @param {string} model @param {Row} row */
  remove(model, row) {
    this.rows[model] = this.rows[model].filter((other) => other !== row);
    this.steps.push(["remove", model, row.pk, { ...row }]);
  }

  /** @param {string} said */
  log(said, { told = false } = {}) {
    remember(this.rows, { command_id: this.command, text: said, steps: this.steps });
    this.logged = true;
    if (told) this.news = said;
  }

  requirePlaying() {
    if (this.game.status !== "playing") throw new Conflict("game-over");
  }

  /** The hand on the table, provided that it is the one that was tapped. @param {string} id */
  current(id) {
    this.requirePlaying();
    const { sheet } = this;
    if (!sheet.current || sheet.line(Number(id)) !== sheet.current) throw new Conflict("moved-on");
    return sheet.current;
  }

  /** @param {string | number} id */
  seat(id) {
    const seat = this.sheet.seat(Number(id));
    if (!seat) throw new Conflict("moved-on");
    return seat;
  }

  /** @param {string} saw the command that the tap meant */
  undo(saw) {
    const last = this.rows.undo.shift();
    if (last?.command_id !== saw) throw new Conflict("moved-on");
    if (!last.steps) throw new Refused("needs-server");
    for (const [step, model, pk, values] of last.steps.reverse()) {
      if (step === "add") this.rows[model] = this.rows[model].filter((row) => row.pk !== pk);
      else write(this.rows, model, { ...values, pk });
    }
    this.rows.undone = [...(this.rows.undone ?? []), saw].slice(0, MOST_NOTED);
    this.logged = true;
    this.news = text("undid", last);
  }
}

/** @type {(rows: Rows, undo: Rows["undo"][0]) => void} */
function remember(rows, undo) {
  rows.undo = [undo, ...rows.undo].slice(0, MOST_UNDONE);
}

/** @type {(rows: Rows, model: string, values: Row) => void} */
function write(rows, model, values) {
  const row = model === "game" ? rows.game : rows[model].find(({ pk }) => pk === values.pk);
  if (row) Object.assign(row, values);
  else rows[model].push(values);
}

/**
 * Takes in what the server says that a tap wrote.
 * @type {(rows: Rows, change: { revision: number, rows: [string, Row][], undo: any }) => void}
 */
export function takeChange(rows, change) {
  for (const [model, values] of change.rows) write(rows, model, values);
  remember(rows, change.undo);
  rows.game.revision = change.revision;
}
