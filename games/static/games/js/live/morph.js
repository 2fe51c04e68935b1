// Works a new fragment into the page, without replacing anything that stays.

/** @type {(node: Node, next: Node) => void} */
export function morph(node, next) {
  if (node.isEqualNode(next)) return;
  if (node instanceof Element && next instanceof Element) {
    // A tick belongs to the choice that was made, and goes when that choice does.
    if (node instanceof HTMLInputElement && next instanceof HTMLInputElement) {
      if (node.checked && (next.disabled || next.value !== node.value)) node.checked = false;
    }
    morphAttributes(node, next);
    morphChildren(node, next);
  } else {
    node.nodeValue = next.nodeValue;
  }
}

/** @type {(node: Element, next: Element) => void} */
function morphAttributes(node, next) {
  for (const name of node.getAttributeNames()) {
    if (name !== "open" && !next.hasAttribute(name)) node.removeAttribute(name);
  }
  for (const { name, value } of next.attributes) {
    if (name !== "open" && node.getAttribute(name) !== value) node.setAttribute(name, value);
  }
}

/**
 * A child that stays is never moved, since that would take its focus away.
 * @type {(node: Element, next: Element) => void}
 */
function morphChildren(node, next) {
  const old = [...node.childNodes];
  for (const child of [...next.childNodes]) {
    const candidates = child instanceof Element ? old : old.slice(0, 1);
    const match = candidates.findIndex((other) => identity(other) === identity(child));
    if (match < 0) {
      node.insertBefore(child, old[0] ?? null);
    } else {
      for (const skipped of old.splice(0, match)) skipped.remove();
      morph(old.shift(), child);
    }
  }
  for (const left of old) left.remove();
}

/** @param {Node} node */
function identity(node) {
  return node instanceof Element ? `${node.nodeName}#${node.getAttribute("id")}` : node.nodeName;
}
