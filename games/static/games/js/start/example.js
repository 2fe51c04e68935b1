// Keeps the worked example in step with a scoring's fields. The server does the sums.

import { find, findAll, on } from "../dom.js";

let asked = 0;

on("input", async ({ target }) => {
  const fields = target.closest(".scoring");
  const example = fields && find("[data-example]", fields);
  if (!example) return;
  const values = findAll("[name]", fields).map(({ name, value }) => [name, value]);
  const thisOne = ++asked;
  const said = await fetch(`${example.dataset.example}?${new URLSearchParams(values)}`)
    .then((answer) => (answer.ok ? answer.text() : ""))
    .catch(() => "");
  if (thisOne === asked) example.textContent = said;
});
