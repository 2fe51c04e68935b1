// The card table: choosing cards, who is connected, and the call to take your turn.
"use strict";

/* A tap only picks a card up. The button, which names it, plays it. */

function showChoice() {
  const go = $("#go", live);
  if (!go) return;
  const chosen = $$("input:checked", go.form);
  if ("swap" in go.form.dataset) {
    go.textContent = [go.dataset.idle, go.dataset.half, go.dataset.ready][chosen.length];
    return;
  }
  const needs = +go.form.dataset.needs;
  go.disabled = needs ? chosen.length !== needs : !chosen.length;
  if (go.disabled) {
    go.textContent = go.dataset.idle ?? `${chosen.length} of ${needs} cards`;
  } else {
    const several = chosen.length > 1 ? `Play ${chosen.length} cards` : "Play this card";
    go.textContent = go.dataset.ready ?? chosen[0].dataset.says ?? several;
  }
}

on("change", ({ target }) => {
  if (target.checked && "oneRank" in (target.form?.dataset ?? {})) {
    // Cards of a rank come up together, as they are mostly played; 2s and 10s are worth keeping.
    const [rank] = target.value;
    const cards = $$("[type=checkbox]", target.form);
    const first = !cards.some((card) => card !== target && card.checked && card.value[0] === rank);
    for (const card of cards) {
      if (card.value[0] !== rank) card.checked = false;
      else if (first && !"2T".includes(rank)) card.checked = true;
    }
  }
  showChoice();
});

/* Who is connected */

let present = live.dataset.present.split(",");
function showConnected() {
  for (const dot of $$("[data-seat]")) {
    dot.setAttribute("aria-label", present.includes(dot.dataset.seat) ? "connected" : "not connected");
  }
  for (const offer of $$("[data-if-gone]")) offer.hidden = present.includes(offer.dataset.ifGone);
}
live.addEventListener("present", ({ detail }) => {
  present = detail;
  showConnected();
});

/* Your turn */

let audio, called = live.dataset.turn;
// A browser plays no sound until the page has been touched.
on("click", () => recall("bell", true) && (audio ??= new AudioContext()).resume());

function chime() {
  if (navigator.userActivation?.hasBeenActive !== false) navigator.vibrate?.(70);
  if (audio?.state !== "running") return;
  [660, 880].forEach((frequency, i) => {
    const at = audio.currentTime + i * 0.09;
    const note = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio, { gain: 0.08 });
    volume.gain.setTargetAtTime(0, at + 0.03, 0.05);
    note.connect(volume).connect(audio.destination);
    note.start(at);
    note.stop(at + 0.3);
  });
}

on("click", ({ target }) => {
  if (target.closest("[data-bell]")) {
    remember("bell", !recall("bell", true));
    return showTable();
  }
  for (const pop of $$(".pop[open]")) {
    if (!pop.contains(target) || target.name === "reaction") pop.open = false;
  }
});
on("keydown", ({ key }) => key === "Escape" && $$(".pop").forEach((pop) => (pop.open = false)));

on("click", (event) => {
  const link = event.target.closest("[data-look]");
  if (!link) return;
  event.preventDefault();
  look(link.dataset.look);
});

// A keyboard player's turn starts at their cards, not at the top of the page.
let byKeyboard = false;
on("keydown", () => (byKeyboard = true));
on("pointerdown", () => (byKeyboard = false));
function offerFocus() {
  if (!byKeyboard || !document.activeElement.matches("body, #title")) return;
  $(":is(.my-turn .own, .cover, .wide) :is(input:not([type=hidden]), button, a):not(:disabled)")?.focus();
}

function showTable() {
  showChoice();
  showConnected();
  $("[data-bell]")?.setAttribute("aria-pressed", recall("bell", true));
}

live.addEventListener("painted", () => {
  const { turn } = live.dataset;
  if (turn && turn !== called && recall("bell", true)) chime();
  called = turn;
  present = live.dataset.present.split(",");
  showTable();
  offerFocus();
});
showTable();
