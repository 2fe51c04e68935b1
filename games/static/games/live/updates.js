// Keeping up with the table: by the event stream or, failing that, by asking.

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
  // Phones share a fragment's forms, so each puts in its own token.
  for (const token of $$("[name=csrfmiddlewaretoken]", next)) token.value = document.body.dataset.csrf;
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
