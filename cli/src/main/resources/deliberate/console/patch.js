// Brings an element in line with a fresh copy. A node that is in both is kept, and with it its
// focus, selection, fold and typed text.
"use strict";

// The reader or this script sets these, so the server's copy does not count.
const OWN_ATTRIBUTES = new Set(["open", "style", "tabindex", "aria-disabled"]);

// A control that would do something else is another control, and never takes over the old one.
function kindOf(element) {
  const purpose = ["href", "action", "formaction", "name"].map((name) => element.getAttribute(name));
  const label = element.matches("button") ? element.textContent : element.classList[0];
  return [element.nodeName, label, ...purpose].join(" ");
}

function childrenByKey(parent) {
  const counts = new Map();
  const children = new Map();
  let lastElement = "";
  for (const node of parent.childNodes) {
    const isElement = node instanceof Element;
    const kind = isElement ? node.getAttribute("id") ?? kindOf(node) : node.nodeName + lastElement;
    counts.set(kind, (counts.get(kind) ?? 0) + 1);
    const key = kind + " " + counts.get(kind);
    children.set(key, node);
    if (isElement) lastElement = key;
  }
  return children;
}

function patchAttributes(element, fresh) {
  for (const name of new Set([...element.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (OWN_ATTRIBUTES.has(name) || value === element.getAttribute(name)) continue;
    if (value === null) element.removeAttribute(name);
    else element.setAttribute(name, value);
  }
}

// `keepsRows(element, fresh)` may say that an element is to gain, lose and reorder no children.
function patch(node, fresh, keepsRows = () => false) {
  if (node.isEqualNode(fresh)) return;
  if (!(node instanceof Element)) {
    node.data = fresh.data;
    return;
  }
  patchAttributes(node, fresh);
  const fixed = keepsRows(node, fresh);
  const present = childrenByKey(node);
  const wanted = childrenByKey(fresh);
  for (const [key, child] of present) {
    if (wanted.has(key)) patch(child, wanted.get(key), keepsRows);
    else if (!fixed) child.remove();
  }
  if (fixed) return;
  let next = node.firstChild;
  for (const [key, freshChild] of wanted) {
    const child = present.get(key) ?? freshChild;
    if (child === next) next = next.nextSibling;
    else node.insertBefore(child, next);
  }
}
