// Posting a form later than it was submitted. Safari 15 lacks the browser's own ways to name the
// button that was pressed.

import { remember } from "../storage.js";

/** @type {(form: HTMLFormElement, button?: HTMLButtonElement) => FormData} */
export function postedBy(form, button) {
  const posted = new FormData(form);
  if (button?.name) posted.set(button.name, button.value);
  return posted;
}

/** @type {(form: HTMLFormElement, button?: HTMLButtonElement) => void} */
export function submitNow(form, button) {
  const pressed = document.createElement("input");
  Object.assign(pressed, { type: "hidden", name: button?.name ?? "", value: button?.value });
  form.append(pressed);
  remember("submitted", Date.now());
  form.submit();
  pressed.remove();
}
