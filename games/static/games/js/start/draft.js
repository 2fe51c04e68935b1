// Keeps what is entered in a form with the page's entry in the history, for Back and a reload.

import { findAll } from "../dom.js";

// Safari allows a page only so many changes to its entry.
const WAIT = 400;

/** Fills the form in as it was left. @param {HTMLFormElement} form */
export function keepDraft(form) {
  const fields = findAll("[name]:not(button, [type=hidden]), [name^=player-]", form).map((field) =>
    "radio checkbox".includes(field.type)
      ? [field, "checked", `${field.name}=${field.value}`]
      : [field, "value", field.name],
  );
  for (const [field, part, key] of fields) field[part] = history.state?.draft?.[key] ?? field[part];

  function keep() {
    const draft = Object.fromEntries(fields.map(([field, part, key]) => [key, field[part]]));
    if (form.isConnected) history.replaceState({ draft }, "");
  }

  let timer;
  for (const type of ["input", "click"]) {
    form.addEventListener(type, () => {
      clearTimeout(timer);
      timer = setTimeout(keep, WAIT);
    });
  }
  form.addEventListener("submit", keep);
  // Back can't return to a refused post, but can to this.
  keep();
}
