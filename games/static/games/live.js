// The live page: taps wait in a queue until the server confirms them, and the server's changes
// are worked into the page without replacing anything that a finger is on.
"use strict";

const $ = (selector, root = document) => root.querySelector(selector);
const $$ = (selector, root = document) => [...root.querySelectorAll(selector)];
const on = (type, listener, options) => document.addEventListener(type, listener, options);
const sleep = (ms) => new Promise((wake) => setTimeout(wake, ms));
const live = $("#live");
const dialog = $("#dialog");
const SETTLE_MS = 450;
const NOT_THROUGH = "That didn’t get through. Try again in a moment.";

// Storage can be switched off; the page then remembers for as long as it is open.
const remembered = {};
function recall(key, otherwise) {
  try {
    return JSON.parse(remembered[key] ?? localStorage[key]);
  } catch {
    return otherwise;
  }
}
function remember(key, value) {
  try {
    localStorage[key] = JSON.stringify(value);
  } catch {
    remembered[key] = JSON.stringify(value);
  }
}

async function ask(url, options = {}) {
  const headers = { "X-Live": "1", "X-CSRFToken": document.body.dataset.csrf };
  const response = await fetch(url, { ...options, headers, signal: AbortSignal.timeout(10000) });
  // A tunnel or a Wi-Fi login page may answer in the app's place.
  if (!response.headers.has("X-Scorekeeper")) throw new Error("not the app");
  return { status: response.status, headers: response.headers, text: await response.text() };
}

const load = (tag, properties) =>
  new Promise((onload, onerror) => {
    document.head.append(Object.assign(document.createElement(tag), properties, { onload, onerror }));
  });

/* Messages */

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

const ownCommands = new Set();
function tellNews() {
  const key = `told-${live.dataset.game}`;
  const news = $$("[data-told]");
  const seen = recall(key, Infinity);
  for (const { dataset, textContent } of news) {
    if (dataset.told > seen && !ownCommands.has(dataset.command)) {
      const line = say($("#told"), textContent);
      setTimeout(() => line.remove(), 5000);
      $$("#told p").slice(0, -2).forEach((older) => older.remove()); // the log keeps them
    }
  }
  remember(key, +(news.at(-1)?.dataset.told ?? 0));
}

/* A tap never lands on whatever has just taken a control's place. */

let settled, fingers = 0, touchedEarly = false;
function settle(ms = SETTLE_MS) {
  document.body.classList.add("settling");
  clearTimeout(settled);
  settled = setTimeout(() => document.body.classList.remove("settling"), ms);
}
on("pointerdown", () => {
  fingers++;
  touchedEarly = document.body.classList.contains("settling");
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

/* The queue */

const waiting = () => recall("taps", []);
let confirmed = []; // stored by the server, but not yet in the page
let sending = false, reachable = true, hurry = () => {};

function queue(form, url, fields) {
  const random = crypto.getRandomValues(new Uint32Array(4));
  const command = [...random].map((part) => part.toString(36)).join("-");
  const tap = { url, form: form.getAttribute("id"), fields: { ...fields, command }, at: Date.now() };
  tap.game = live.dataset.game;
  tap.undoable = "undoable" in form.dataset;
  ownCommands.add(command);
  remember("taps", [...waiting(), tap]);
  $$("#refusals p").forEach((line) => tap.at - line.since < 2500 || line.remove());
  if (dialog.contains(form)) closeDialog();
  showTaps();
  send();
}

async function send() {
  if (sending) return hurry();
  sending = true;
  for (let tap, faults = 0; (tap = waiting()[0]); ) {
    const body = new URLSearchParams(tap.fields);
    const answer = await ask(tap.url, { method: "POST", body }).catch(() => null);
    // One tap that the server can't digest must not hold up all the others for ever.
    reachable = !!answer && (answer.status < 500 || (answer.status === 500 && ++faults > 3));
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
    if (!reachable) await Promise.race([sleep(1000), new Promise((wake) => (hurry = wake))]);
  }
  sending = false;
}

// The taps that this page shows ahead of the server, less those that a later one undoes.
function ahead() {
  confirmed = confirmed.filter((tap) => tap.revision > live.dataset.revision);
  const taps = [...confirmed, ...waiting()].filter((tap) => tap.game === live.dataset.game);
  return taps.filter((tap) => !taps.some((undo) => undo.fields.saw === tap.fields.command));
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
  if (undo && ahead().some((tap) => tap.undoable)) undo.disabled = false;
  const taps = waiting();
  const late = taps.length && (!reachable || Date.now() - taps[0].at > 700);
  const text = late ? `${taps.length} ${taps.length > 1 ? "taps" : "tap"} not sent yet` : "";
  const status = text || (reachable ? "" : "Reconnecting…");
  if ($("#unsent").textContent !== status) $("#unsent").textContent = status;
}

function labelMore(more) {
  $("summary span", more).textContent = $(":checked", more)?.value ?? "more";
}

function tapChip(radio, value) {
  const { form } = radio;
  const key = radio.name.slice(2);
  const saw = shownValues(form)[key].value;
  const fields = { hand: form.elements.hand.value, [radio.name]: value, [`saw-${key}`]: saw };
  if (value !== saw) queue(form, form.getAttribute("action"), fields);
}

let lastChip = {};
on("click", ({ target, timeStamp }) => {
  if (!target.matches(".chip input")) return;
  const more = target.closest(".more");
  if (more) {
    more.open = false;
    labelMore(more);
    settle();
  }
  const again = lastChip.target === target && timeStamp - lastChip.timeStamp < 2 * SETTLE_MS;
  lastChip = { target, timeStamp };
  lastSubmit = {}; // with a chip between them, two presses of a button are no double tap
  if (!live || !("tap" in target.form.dataset) || !target.name.startsWith("n-")) return;
  // Trump is optional, so a deliberate second tap takes it off.
  const stands = shownValues(target.form)[target.name.slice(2)].value === target.value;
  tapChip(target, stands && !again && "clearable" in target.dataset ? "" : target.value);
});

// An arrow key would choose, and so send, every number on its way. Space or a digit chooses.
on("keydown", (event) => {
  const chips = event.target.closest?.(".chips");
  if (!chips || event.ctrlKey || event.metaKey || event.altKey) return;
  const radios = $$("[type=radio]", chips).filter((radio) => !radio.closest(".more:not([open])"));
  const step = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
  const typed = radios.find((radio) => radio.value === event.key);
  if (!step && !typed) return;
  event.preventDefault();
  (typed ?? radios.at((radios.indexOf(event.target) + step) % radios.length)).focus();
  typed?.click();
});

let lastSubmit = {};
on("submit", (event) => {
  const { target: form, submitter, timeStamp } = event;
  const question = submitter?.dataset.confirm ?? form.dataset.confirm;
  if (question && !confirm(question)) {
    event.stopPropagation();
    return event.preventDefault();
  }
  if (!live || !("tap" in form.dataset)) return (sessionStorage.submitted = Date.now());
  event.preventDefault();
  const url = submitter?.getAttribute("formaction") ?? form.getAttribute("action");
  const data = new FormData(form);
  const fields = Object.fromEntries([...data.keys()].map((key) => [key, data.getAll(key).join(" ")]));
  delete fields.csrfmiddlewaretoken;
  if (submitter?.name) fields[submitter.name] = submitter.value;
  for (const [key, { value }] of Object.entries(shownValues(form))) fields[`saw-${key}`] = value;
  if ("undo" in form.dataset) {
    fields.saw = ahead().findLast((tap) => tap.undoable)?.fields.command ?? fields.saw;
  }
  const same = (tap) =>
    tap.url === url && Object.entries(fields).every(([name, value]) => tap.fields[name] === value);
  const double = lastSubmit.submitter === submitter && timeStamp - lastSubmit.timeStamp < SETTLE_MS;
  lastSubmit = { submitter, timeStamp };
  if (!double && !ahead().some(same)) queue(form, url, fields);
}, true);

/* Keeping up with the table */

function morph(node, next) {
  if (node.nodeType !== Node.ELEMENT_NODE) {
    if (node.data !== next.data) node.data = next.data;
    return;
  }
  if (node.isEqualNode(next)) return;
  for (const { name } of [...node.attributes]) {
    if (name !== "open" && !next.hasAttribute(name)) node.removeAttribute(name);
  }
  for (const { name, value } of next.attributes) {
    if (name !== "open" && node.getAttribute(name) !== value) node.setAttribute(name, value);
  }
  // Old children go only at the end, since moving one that stays would take its focus away.
  const old = [...node.childNodes];
  const idOf = (child) => child.getAttribute?.("id");
  let at = 0;
  for (const child of [...next.childNodes]) {
    let match = at;
    const alike = (other) => other.nodeName === child.nodeName && idOf(other) === idOf(child);
    if (child.nodeType === Node.ELEMENT_NODE) while (old[match] && !alike(old[match])) match++;
    if (old[match] && alike(old[match])) {
      old.slice(at, match).forEach((skipped) => skipped.remove());
      morph(old[match], child);
      at = match + 1;
    } else {
      node.insertBefore(child, old[at] ?? null);
    }
  }
  old.slice(at).forEach((left) => left.remove());
}

// A game can turn from real cards to dealt ones while the page is open.
async function loadCardTable(next) {
  const { cardStyles, cardScript } = next.dataset;
  if (!cardScript || $(`script[src="${cardScript}"]`)) return;
  await load("link", { rel: "stylesheet", href: cardStyles });
  await load("script", { src: cardScript }).catch(() => location.reload());
}

async function paint(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  const next = $("#live", template.content);
  const was = { ...live.dataset };
  if (next.dataset.follow && !was.follow) {
    const follow = () => location.assign(next.dataset.follow);
    if (!dialog.open) return follow();
    dialog.addEventListener("close", follow, { once: true }); // after the correction in hand
  }
  await loadCardTable(next);
  while (fingers) await sleep(20);
  const focused = live.contains(document.activeElement);
  morph(live, next);
  document.title = live.dataset.title;
  if (was.stage !== live.dataset.stage) settle(Math.max(SETTLE_MS, live.dataset.hold));
  if (was.stream !== live.dataset.stream) listen();
  if (focused && !live.contains(document.activeElement)) $("#title").focus({ preventScroll: true });
  showTaps();
  tellNews();
  live.dispatchEvent(new Event("painted"));
}

let fetching = false, stale = false, heard = 0, asked = null, askedAt = 0;
// On a shared phone: uncover one seat's cards or, with no seat, cover them all.
function look(seat) {
  asked = seat;
  refresh();
}

function catchUp(revision) {
  heard = Math.max(heard, revision);
  if (!fetching && heard > live.dataset.revision) refresh();
}

async function refresh(polling) {
  if (fetching) return (stale ||= !polling);
  fetching = true;
  askedAt = Date.now();
  const wanted = heard;
  const { url, game, revision, showing } = live.dataset;
  const query = new URLSearchParams(asked === null ? { since: `${game}.${revision}` } : {});
  if (asked ?? showing) query.set("seat", asked ?? showing);
  if (polling) query.set("polling", "");
  asked = null;
  try {
    const answer = await ask(`${url}?${query}`);
    if (answer.status === 404) return location.reload(); // the link was replaced, or the game deleted
    reachable = answer.status < 400;
    if (polling) showPresent(answer.headers.get("X-Present"));
    if (answer.status === 200) await paint(answer.text);
  } catch {
    reachable = false;
  }
  fetching = false;
  showTaps();
  const behind = stale || (heard > wanted && heard > live.dataset.revision);
  stale = heard = 0;
  if (behind) refresh();
}

function showPresent(seats) {
  live.dispatchEvent(new CustomEvent("present", { detail: (seats ?? "").split(",") }));
}

let stream, opened, lastEvent;
function listen() {
  stream?.close();
  // A browser allows a host six connections, so a hidden tab gives its own up.
  if (document.hidden) return;
  [stream, opened, lastEvent] = [new EventSource(live.dataset.stream), Date.now(), 0];
  const hear = (type, then) =>
    stream.addEventListener(type, ({ data }) => {
      lastEvent = Date.now();
      then?.(data);
    });
  hear("revision", (data) => (+data ? catchUp(+data) : (refresh(), hurry())));
  hear("resync", () => refresh());
  hear("presence", showPresent);
  hear("ping");
  stream.onerror = () => {
    stream.close();
    lastEvent = 0;
  };
}

// While the stream is silent, broken or blocked by a proxy, ask instead.
function watch() {
  showTaps();
  const now = Date.now();
  // A hidden tab with cards in it still asks now and then, so that its title can call its player.
  if (document.hidden) return "seated" in live.dataset && now - askedAt > 3000 && refresh(true);
  const flowing = now - lastEvent < 20000;
  const closed = stream?.readyState !== EventSource.OPEN;
  if (!flowing && now - opened > (closed ? 3000 : 30000)) listen();
  if (!flowing || !reachable) refresh(true);
  else if (live.dataset.url.startsWith("/groups/") && now % 10000 < 1000) refresh();
}

function wake() {
  listen();
  if (document.hidden) return;
  fingers = 0;
  refresh();
  send();
  navigator.wakeLock?.request("screen").catch(() => {});
}

/* Dialogs */

function closeDialog() {
  dialog.close();
  settle();
}

// Only dialogs need htmx, which is half of the page's weight, so it comes with the first touch.
let htmxLoading;
function loadHtmx() {
  const src = $("script", $("#htmx-script").content).getAttribute("src");
  return (htmxLoading ??= load("script", { src }).catch(() => (htmxLoading = null)));
}

on("click", async (event) => {
  const { target } = event;
  const link = target.closest("a[data-dialog]");
  if (link && live) {
    event.preventDefault();
    if (!(await loadHtmx())) return refuse(NOT_THROUGH);
    // A failure is told by the events below.
    htmx.ajax("GET", link.href, { source: "#dialog-body", target: "#dialog-body" }).catch(() => {});
  } else if (target === dialog || target.closest("[data-close]")) {
    dialog.close();
  } else if (target.matches("[data-copy]")) {
    target.previousElementSibling.select();
    // Plain HTTP has no clipboard API.
    if (document.execCommand("copy")) target.textContent = "Copied";
  }
});
on("htmx:configRequest", ({ detail }) => ownCommands.add(detail.parameters.command));
on("htmx:afterSwap", () => {
  if (!dialog.open) dialog.showModal();
  settle(250);
  const error = $("[role=alert]", dialog);
  $("#dialog-title").focus();
  error ? error.scrollIntoView({ block: "center" }) : (dialog.scrollTop = 0);
});
for (const type of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) {
  on(type, () => {
    if (!dialog.open) return refuse(NOT_THROUGH);
    const line = say($(".stack", dialog), NOT_THROUGH);
    Object.assign(line, { className: "error", role: "alert" }).scrollIntoView();
  });
}
on("done", () => {
  closeDialog();
  refresh();
});

if (live) {
  const sinceSubmit = Date.now() - sessionStorage.submitted;
  if (sinceSubmit < SETTLE_MS) settle(SETTLE_MS - sinceSubmit);
  on("pointerup", loadHtmx, { once: true });
  on("visibilitychange", wake);
  addEventListener("online", wake);
  addEventListener("pageshow", ({ persisted }) => persisted && wake());
  addEventListener("storage", showTaps);
  setInterval(watch, 1000);
  showTaps();
  tellNews();
  listen();
  send();
  navigator.wakeLock?.request("screen").catch(() => {});
}
