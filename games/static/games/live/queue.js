// Taps show at once, and wait in order until the server confirms them.

const waiting = () => recall("taps", []);
let confirmed = []; // stored by the server, but not yet in the page
let trouble = ""; // why the server can't store a tap just now, if it has said
let sending = false, reachable = true, hurry = () => {};

function queue(form, url, fields) {
  const random = crypto.getRandomValues(new Uint32Array(4));
  const command = [...random].map((part) => part.toString(36)).join("-");
  const tap = { url, form: form.getAttribute("id"), fields: { ...fields, command }, at: Date.now() };
  tap.game = live.dataset.game;
  tap.undoable = "undoable" in form.dataset;
  remember("taps", [...waiting(), tap]);
  $$("#refusals p").forEach((line) => tap.at - line.since < 2500 || line.remove());
  if (dialog.contains(form)) closeDialog();
  // With no turns to go by, a shared phone takes each tap for the end of one.
  if (live.dataset.showing && "covers" in form.dataset) look("");
  send();
  showTaps();
}

async function send() {
  if (sending) return hurry();
  sending = true;
  for (let tap, faults = 0; (tap = waiting()[0]); ) {
    const body = new URLSearchParams(tap.fields);
    const answer = await ask(tap.url, { method: "POST", body }).catch(() => null);
    // One tap that the server can't digest must not hold up all the others for ever.
    reachable = !!answer && (answer.status < 500 || (answer.status === 500 && ++faults > 3));
    trouble = answer?.status === 503 ? answer.text : "";
    if (reachable) {
      faults = 0;
      remember("taps", waiting().filter((other) => other.fields.command !== tap.fields.command));
      if (answer.status >= 400) {
        refuse(answer.text, answer.status === 422);
        refresh();
      } else if (tap.game === live.dataset.game) {
        confirmed.push({ ...tap, revision: +answer.headers.get("X-Revision") });
        catchUp(confirmed.at(-1).revision);
      }
    }
    showTaps();
    // The turn may have passed with that tap, and only the server can say so.
    if (!reachable && live.dataset.showing) look("");
    if (!reachable) await Promise.race([sleep(1000), new Promise((wake) => (hurry = wake))]);
  }
  sending = false;
}

// The taps that this page shows ahead of the server, less those that a later one undoes.
const ahead = () => unpainted().filter((tap) => !isUndone(tap.fields.command));
const isUndone = (command) => unpainted().some((undo) => undo.fields.saw === command);

function unpainted() {
  confirmed = confirmed.filter((tap) => tap.revision > live.dataset.revision);
  return [...confirmed, ...waiting()].filter((tap) => tap.game === live.dataset.game);
}

// The page lists the latest changes, so Undo can be tapped again before the server has answered.
function nextToUndo(form) {
  const own = ahead().filter((tap) => tap.undoable).map((tap) => tap.fields.command);
  return [...own.reverse(), ...form.dataset.undo.split(" ")].find((id) => id && !isUndone(id));
}

function shownValues(form) {
  const shown = {};
  for (const saw of $$("[name^=saw-]", form)) shown[saw.name.slice(4)] = { value: saw.value };
  for (const tap of ahead().filter((tap) => tap.form === form.getAttribute("id"))) {
    for (const [name, value] of Object.entries(tap.fields)) {
      if (name.startsWith("n-")) shown[name.slice(2)] = { value, unsent: !tap.revision };
    }
  }
  return shown;
}

function showTaps() {
  for (const form of $$("form[data-tap]", live)) {
    const shown = shownValues(form);
    for (const radio of $$("[type=radio][name^=n-]", form)) {
      const { value, unsent } = shown[radio.name.slice(2)];
      radio.checked = radio.value === value;
      radio.parentNode.classList.toggle("unsent", radio.checked && !!unsent);
    }
    $$(".more", form).forEach(labelMore);
    const mine = ahead().filter((tap) => tap.form === form.getAttribute("id"));
    form.classList.toggle("sending", mine.length > 0);
    for (const button of $$("button[name]", form)) {
      button.classList.toggle("unsent", mine.some((tap) => tap.fields[button.name] === button.value));
    }
  }
  const undo = $("#undo button");
  if (undo) undo.disabled = !nextToUndo(undo.form);
  const taps = waiting();
  const late = taps.length && (!reachable || Date.now() - taps[0].at > 700);
  const text = late ? `${taps.length} ${taps.length > 1 ? "taps" : "tap"} not sent yet` : "";
  const status = [text, text && trouble].filter(Boolean).join(". ") || (reachable ? "" : "Reconnecting…");
  if ($("#unsent").textContent !== status) $("#unsent").textContent = status;
}

function labelMore(more) {
  $("summary span", more).textContent = $(":checked", more)?.value ?? "more";
}
