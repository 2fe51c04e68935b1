// Refusals, and what the table is told.

function say(box, text) {
  const line = box.appendChild(document.createElement("p"));
  line.textContent = text;
  return line;
}

// A conflict stays in sight while quick taps go on; one's own slip goes with the next tap.
function refuse(text, slip) {
  $$("#refusals p").forEach((line) => line.firstChild.data === text && line.remove());
  const line = Object.assign(say($("#refusals"), text), { className: "error", since: slip ? 0 : Date.now() });
  const close = { className: "tool", textContent: "OK", onclick: () => line.remove() };
  line.append(Object.assign(document.createElement("button"), close));
}

// Whoever acted is told too, since the outcome is not always what they expected.
function tellNews() {
  const key = `told-${live.dataset.game}`;
  const news = $$("[data-told]");
  const seen = recall(key, Infinity);
  for (const { dataset, textContent } of news) {
    if (dataset.told > seen) {
      const line = say($("#told"), textContent);
      setTimeout(() => line.remove(), 5000);
      $$("#told p").slice(0, -2).forEach((older) => older.remove()); // the log keeps them
    }
  }
  remember(key, +(news.at(-1)?.dataset.told ?? 0));
}
