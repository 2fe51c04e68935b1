// Keeping up with the table: by the event stream or, failing that, by asking.

// A game can turn from real cards to dealt ones while the page is open.
async function loadCardTable(next) {
  const { cardStyles, cardScript } = next.dataset;
  if (!cardScript || $(`script[src="${cardScript}"]`)) return;
  await load("link", { rel: "stylesheet", href: cardStyles });
  await load("script", { src: cardScript }).catch(() => location.reload());
}

// The table follows a rematch that begins while it looks on, and none that it knew of before.
const rematches = new Set([undefined]);
function followRematch() {
  const { follow } = live.dataset;
  if (rematches.has(follow) || $("#dialog-body").firstChild) return false;
  rematches.add(follow);
  history.state?.dialog ? location.replace(follow) : location.assign(follow);
  return true;
}

async function paint(html, stillWanted) {
  const next = $("#live", parse(html));
  const was = { ...live.dataset };
  // Phones share a fragment's forms, so each puts in its own token.
  for (const token of $$("[name=csrfmiddlewaretoken]", next)) token.value = document.body.dataset.csrf;
  await loadCardTable(next);
  while (fingers) await sleep(20);
  if (!stillWanted()) return;
  const focused = live.contains(document.activeElement);
  const { submitter, timeStamp } = lastSubmit;
  const pressed = () => submitter?.isConnected && `${submitter.value} ${submitter.offsetTop}`;
  const wasPressed = pressed();
  morph(live, next);
  // Whatever has just taken a pressed button's place must not get the second half of a double tap.
  if (pressed() !== wasPressed && performance.now() - timeStamp < SETTLE_MS) settle();
  document.title = live.dataset.title;
  if (was.stage !== live.dataset.stage) settle(Math.max(SETTLE_MS, live.dataset.hold));
  if (was.stream !== live.dataset.stream) listen();
  if (focused && !live.contains(document.activeElement)) $("#title").focus({ preventScroll: true });
  showTaps();
  tellNews();
  followRematch();
  live.dispatchEvent(new Event("painted"));
  refreshDialog();
}

let fetching = false, stale = false, heard = 0, asked = null, askedAt = 0;
// On a shared phone: uncover one seat's cards or, with no seat, cover them all at once.
function look(seat) {
  asked = { seat };
  if (!seat) {
    delete live.dataset.showing;
    $$("[data-private]", live).forEach((part) => part.remove());
    $$("[data-cover]", live).forEach((cover) => (cover.hidden = false));
    settle();
  }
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
  const asking = asked;
  const query = new URLSearchParams(asking ? {} : { since: `${game}.${revision}` });
  if (asking?.seat ?? showing) query.set("seat", asking?.seat ?? showing);
  if (polling) query.set("polling", "");
  try {
    const answer = await ask(`${url}?${query}`);
    if (answer.status === 404) return location.reload(); // the link was replaced, or the game deleted
    reachable = answer.status < 400;
    if (polling) showPresent(answer.headers.get("X-Present"));
    if (polling) showUnattended(answer.headers.get("X-Unattended"));
    // An answer that was on its way when the cards were covered must not uncover them.
    if (answer.status === 200) await paint(answer.text, () => asked === asking);
  } catch {
    reachable = false;
  }
  if (asking && asked === asking) {
    // By the time that the connection is back, the phone may be in other hands.
    if (!reachable && asking.seat) refuse(NOT_THROUGH);
    asked = reachable ? null : { seat: "" };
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

function showUnattended(said) {
  for (const offer of $$("[data-if-unattended]")) {
    if (offer.hidden !== (said !== "yes")) settle();
    offer.hidden = said !== "yes";
  }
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
  hear("unattended", showUnattended);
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
