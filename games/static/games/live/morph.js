// Works a new fragment into the page, without replacing anything that stays.

function morph(node, next) {
  if (node.nodeType !== Node.ELEMENT_NODE) {
    if (node.data !== next.data) node.data = next.data;
    return;
  }
  if (node.isEqualNode(next)) return;
  // A tick belongs to the choice that was made, and goes when that choice does.
  if (node.checked && (next.disabled || next.value !== node.value)) node.checked = false;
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
