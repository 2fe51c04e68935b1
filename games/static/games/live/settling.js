// A tap never lands on whatever has just taken a control's place.

let settled, fingers = 0, touchedEarly = false;
function settle(ms = SETTLE_MS) {
  document.body.classList.add("settling");
  clearTimeout(settled);
  settled = setTimeout(() => document.body.classList.remove("settling"), ms);
}
on("pointerdown", ({ target }) => {
  fingers++;
  // Undo after Undo is meant, however much the screen moves between them.
  if (!target.closest("#undo")) document.body.classList.remove("undoing");
  touchedEarly = document.body.matches(".settling:not(.undoing)");
}, true);
for (const type of ["pointerup", "pointercancel"]) {
  // The click comes a moment after the finger lifts.
  on(type, () => setTimeout(() => (fingers = Math.max(0, fingers - 1)), 40), true);
}
for (const type of ["blur", "contextmenu"]) addEventListener(type, () => (fingers = 0));
on("keydown", () => (touchedEarly = false), true);
on("click", (event) => {
  if (touchedEarly && event.isTrusted) {
    event.preventDefault();
    event.stopPropagation();
  }
}, true);
