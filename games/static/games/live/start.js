// The links page borrows the copy buttons, and has no live table.
if (live) {
  const sinceSubmit = Date.now() - recall("submitted", 0);
  if (sinceSubmit >= 0 && sinceSubmit < SETTLE_MS) settle(SETTLE_MS - sinceSubmit);
  rematches.add(live.dataset.follow);
  keepHistory();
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
