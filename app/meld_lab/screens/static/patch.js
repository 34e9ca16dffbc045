// Changes the page into the next screen in place. A control that is on both screens stays the same element, so it keeps
// its focus, its text and a click that is under way, and a phone keeps its keyboard open.

export function patch(parent, html) {
  patchChildren(parent, Object.assign(document.createElement("template"), { innerHTML: html }).content);
}

// Says whether the text changed. A page that does not change is not drawn again, which spares a phone's battery.
export function write(node, text) {
  if (node.textContent === text) return false;
  node.textContent = text;
  return true;
}

// A named element is looked for among its siblings. Others are matched by their place.
const nameOf = (node) => node.id || (node.dataset?.action ? `${node.dataset.action}:${node.dataset.value}` : "");

function patchChildren(parent, wanted) {
  const old = [...parent.childNodes];
  for (const node of [...wanted.childNodes]) {
    const same = (other) => other.nodeName === node.nodeName && nameOf(other) === nameOf(node);
    const place = (nameOf(node) ? old : old.slice(0, 1)).findIndex(same);
    if (place < 0) {
      parent.insertBefore(node, old[0] ?? null);
    } else {
      for (const passed of old.splice(0, place)) passed.remove();
      patchNode(old.shift(), node);
    }
  }
  for (const rest of old) rest.remove();
}

function patchNode(node, wanted) {
  if (node.isEqualNode(wanted)) return;
  if (node.nodeType !== Node.ELEMENT_NODE) return write(node, wanted.textContent);
  for (const name of node.getAttributeNames()) {
    if (!wanted.hasAttribute(name) && name !== "open") node.removeAttribute(name); // The viewer opens drawers.
  }
  for (const { name, value } of wanted.attributes) if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  patchChildren(node, wanted);
}
