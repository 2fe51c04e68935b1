// On HTTPS, answers for the server from what away/keeping.js has put in the caches.

const KEPT_PAGE = new URL(location.href).searchParams.get("page");

/** @param {Request} request */
async function navigate(request) {
  const { pathname, hash } = new URL(request.url);
  const kept = await caches.match(KEPT_PAGE);
  if (kept && pathname === KEPT_PAGE) return kept;
  const answer = await fetch(request).catch(() => null);
  // A tunnel whose laptop is gone answers in the app's place.
  const failed = !answer || (answer.status >= 502 && !answer.headers.has("X-Scorekeeper"));
  if (!(failed && kept)) return answer ?? Response.error();
  return Response.redirect(KEPT_PAGE + (hash.startsWith("#/") ? hash : `#${pathname}`));
}

self.addEventListener("install", () => self.skipWaiting());
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));
self.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET") return;
  if (request.mode === "navigate") {
    event.respondWith(navigate(request));
  } else if (request.cache !== "reload" && /\/(static|kit)\//.test(request.url)) {
    // Their names change with their contents. Taps and the stream go straight to the network.
    event.respondWith(caches.match(request.url).then((file) => file ?? fetch(request)));
  }
});
