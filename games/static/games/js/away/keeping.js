// Stores the kept page and its files: in the browser's own cache, and on HTTPS for a worker too.

import { load } from "../live/requests.js";
import { pathTo } from "../sheet/kit.js";

/** @param {string} url @param {RequestCache} [cache] */
async function fetchWhole(url, cache) {
  const response = await fetch(url, { cache });
  if (!response.ok) throw new Error(`${url}: ${response.status}`);
  return response.text();
}

/** WebKit opens a page from its cache only if it was stored as a page. @param {string} src */
async function openInFrame(src) {
  const frame = Object.assign(document.createElement("iframe"), { src, hidden: true });
  await load(frame);
  frame.remove();
}

/**
 * The page is replaced last, so that a cut in the middle leaves the old one whole.
 * @param {string} kitUrl of the release that the server runs
 */
export async function keepPage(kitUrl) {
  const { files, worker } = JSON.parse(await fetchWhole(kitUrl));
  const page = pathTo("kept-page");
  // One at a time, to leave the phone's few connections to its taps.
  for (const file of files) await fetchWhole(file);
  if (!(await fetchWhole(page)).includes(kitUrl)) await fetchWhole(page, "reload");

  if (!navigator.serviceWorker) return navigator.vendor.startsWith("Apple") && openInFrame(page);
  const cache = await caches.open(kitUrl);
  if (!(await cache.match(page))) await cache.addAll([kitUrl, ...files, page]);
  for (const name of await caches.keys()) {
    if (name !== kitUrl) await caches.delete(name);
  }
  await navigator.serviceWorker.register(`${worker}?page=${page}`, { scope: "/" });
  await navigator.serviceWorker.ready;
}

/** Whether the kept page has a screen for it. @param {string} path */
export function canDraw(path) {
  return /^\/(games\/\w+(\/sheet|\/board)?|groups\/\d+(\/records.*)?)?$/.test(path);
}
