// What the server has worked out ahead: templates, sentences, points and limits.

/** @type {Record<string, any>} As `games/kit.py` builds it. */
export const kit = {};

/** @param {string} url */
export async function loadKit(url) {
  if (kit.templates) return;
  const contents = await (await fetch(url)).json();
  if (kit.templates) return;
  Object.assign(kit, contents);
  document.head.insertAdjacentHTML("beforeend", kit.sentences);
}

/** @type {(name: string, id?: string | number) => string} */
export function pathTo(name, id = "") {
  return kit.routes[name].join(id);
}

/** @param {number[]} sizes */
export function endingOf(sizes) {
  const listed = Object.keys(kit.endings);
  return listed.find((key) => kit.endings[key].sizes.join() === sizes.join()) ?? "own";
}

/** @param {string} ending */
export function endingTitle(ending) {
  return ending ? (kit.endings[ending]?.title ?? kit.own_ending) : "";
}
