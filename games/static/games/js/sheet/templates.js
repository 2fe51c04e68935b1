// Fills in Django's templates, as games/phone_templates.py has compiled them.

import { randomId } from "../storage.js";
import { FILTERS, isTrue } from "./filters.js";
import { kit } from "./kit.js";
import { range } from "./wording.js";

/** @typedef {Record<string, any>} Context */

const HIGHEST_IN_SIGHT = 7;

/**
 * Every value is escaped, but for an object's `html`.
 * @type {(name: string, context: Context) => string}
 */
export function render(name, context) {
  return run(kit.templates[name], { ...context });
}

/** @type {(steps: any[], context: Context) => string} */
function run(steps, context) {
  return steps
    .map((step) => (typeof step === "string" ? step : STEPS[step[0]](context, ...step.slice(1))))
    .join("");
}

/** @param {any} value */
function escaped(value) {
  return value?.html ?? String(value ?? "").replace(/[&<>"']/g, (c) => `&#${c.charCodeAt(0)};`);
}

/** @type {(context: Context, expression: any) => any} */
function evaluate(context, expression) {
  if (!Array.isArray(expression)) return expression;
  const [kind, ...parts] = expression;
  if (kind === "get") {
    const part = (value, name) => (name === "items" ? Object.entries(value ?? {}) : value?.[name]);
    return parts.reduce(part, context) ?? null;
  }
  const values = parts.map((part) => evaluate(context, part));
  return kind === "filter" ? FILTERS[values[0]](values[1], values[2]) : TESTS[kind](...values);
}

/** @type {(context: Context, expressions: Context) => Context} */
function evaluateAll(context, expressions) {
  const pairs = Object.entries(expressions);
  return Object.fromEntries(pairs.map(([name, value]) => [name, evaluate(context, value)]));
}

/** @type {Record<string, (a: any, b?: any) => boolean>} */
const TESTS = {
  true: isTrue,
  not: (a) => !a,
  and: (a, b) => a && b,
  or: (a, b) => a || b,
  "==": (a, b) => a === b,
  "!=": (a, b) => a !== b,
  is: (a, b) => a === b,
  "is not": (a, b) => a !== b,
  ">": (a, b) => a > b,
  "<": (a, b) => a < b,
  in: (a, b) => Boolean(b?.includes(a)),
  "not in": (a, b) => !b?.includes(a),
};

/** @type {Record<string, (context: Context, ...parts: any[]) => string>} */
const STEPS = {
  say: (context, value) => escaped(evaluate(context, value)),
  if(context, branches) {
    const [, steps = []] = branches.find(([test]) => !test || evaluate(context, test)) ?? [];
    return run(steps, context);
  },
  for(context, names, sequence, steps, ifEmpty) {
    const items = [...(evaluate(context, sequence) ?? [])];
    const turns = items.map((item, index) => {
      const values = names.map((name, part) => [name, names.length > 1 ? item[part] : item]);
      const forloop = { counter: index + 1, last: index === items.length - 1 };
      return run(steps, { ...context, ...Object.fromEntries(values), forloop });
    });
    return items.length ? turns.join("") : run(ifEmpty, context);
  },
  with: (context, values, steps) => run(steps, { ...context, ...evaluateAll(context, values) }),
  include: (context, values, name) => STEPS.with(context, values, kit.templates[name]),
  url(context, routes, name, ids, variable) {
    const parts = routes[evaluate(context, name)];
    const path = parts.map((part, index) => part + (evaluate(context, ids[index]) ?? "")).join("");
    if (variable) context[variable] = path;
    return variable ? "" : escaped(path);
  },
  tag(context, name, values, named) {
    const given = values.map((value) => evaluate(context, value));
    return TAGS[name](given, evaluateAll(context, named)).trim();
  },
};

/** @type {Record<string, (values: any[], named: Context) => string>} */
const TAGS = {
  icon: ([name]) => render("parts/icon.html", { name }),
  command: () => render("parts/command.html", { id: randomId() }),
  csrf_token: () => render("away/csrf.html", { token: document.body.dataset.csrf }),
  qr: ([drawn]) => drawn.html,
  chips([seat, size, shown, saw, bid], { prefix = "" }) {
    const numbers = range(0, size);
    const [low, high] = [numbers.splice(0, HIGHEST_IN_SIGHT + 1), numbers];
    const names = { name: `${prefix}n-${seat}`, saw_name: `${prefix}saw-${seat}` };
    return render("parts/chips.html", { ...names, low, high, shown, saw, bid });
  },
  staircase([sizes, number = 0]) {
    const top = Math.max(1, ...sizes);
    const steps = sizes.map((size, index) => [4 * index, top - size, size]);
    return render("parts/stairs.html", { steps, width: 4 * sizes.length - 1, top, number });
  },
};
