// Makes an element match new HTML while keeping its nodes, and so the focus, caret and scroll positions.

const SCROLLING = "#grid, #questions";
const FOCUSABLE = "input:not(.unseen), textarea, button, summary, a[href]";

/** The digests of the pieces that the server need not send again. */
export function heldDigests(root) {
  return [...root.querySelectorAll("[data-digest]")].map((piece) => piece.dataset.digest);
}

/** `adorn` adds what only the browser knows, before the scroll position is put right. */
export function morph(root, html, adorn) {
  const parsed = document.createElement("template");
  parsed.innerHTML = html;
  const pieces = new Map([...root.querySelectorAll("[data-digest]")].map((piece) => [piece.id, piece]));
  const restore = rememberFocus(root);
  for (const added of root.querySelectorAll(".error-row, .error")) added.remove();
  update(root, parsed.content.firstElementChild);
  for (const stub of root.querySelectorAll("[data-kept]")) stub.replaceWith(pieces.get(stub.id));
  adorn();
  restore();
}

function update(old, wanted) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.data !== wanted.data) old.data = wanted.data;
  } else if (!wanted.hasAttribute("data-kept") && !old.isEqualNode(wanted)) {
    updateAttributes(old, wanted);
    // A script of the page has put these children there.
    if (!wanted.hasAttribute("data-filled")) updateChildren(old, wanted);
  }
}

function updateAttributes(old, wanted) {
  // What the person has unfolded stays so.
  for (const name of old.getAttributeNames()) {
    if (name !== "open" && !wanted.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of wanted.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
}

function updateChildren(old, wanted) {
  let next = old.firstChild;
  const removeUpTo = (end) => {
    while (next !== end) {
      const passed = next;
      next = next.nextSibling;
      passed.remove();
    }
  };
  for (const child of [...wanted.childNodes]) {
    const match = matchFor(child, next);
    if (match) {
      removeUpTo(match);
      next = match.nextSibling;
      update(match, child);
    } else {
      old.insertBefore(child, next);
    }
  }
  removeUpTo(null);
}

/** An element with an id is looked for among all later siblings; one without, only up to the next id. */
function matchFor(wanted, first) {
  if (wanted.nodeType !== Node.ELEMENT_NODE) return first?.nodeType === wanted.nodeType ? first : null;
  const isStub = wanted.hasAttribute("data-kept");
  for (let node = first; node && (wanted.id || !node.id); node = node.nextSibling) {
    if (wanted.id ? node.id !== wanted.id : node.nodeName !== wanted.nodeName) continue;
    if (isStub || (node.nodeName === wanted.nodeName && (wanted.id || node.className === wanted.className))) return node;
  }
  return null;
}

/** Keeps the focused control where it was on the screen. If it goes, its nearest neighbour takes the focus. */
function rememberFocus(root) {
  const focused = document.activeElement;
  if (!root.contains(focused)) return () => {};
  const before = focused.getBoundingClientRect().top;
  const isInSight = before > 0 && before < innerHeight;
  const ancestors = [];
  for (let node = focused; node !== root; node = node.parentElement) ancestors.push(node);
  return () => {
    const survivor = ancestors.find((node) => node.isConnected);
    if (survivor !== focused) (survivor?.querySelector(FOCUSABLE) ?? survivor)?.focus({ preventScroll: true });
    else if (document.activeElement !== focused) focused.focus({ preventScroll: true });
    if (survivor !== focused || !isInSight) return;
    for (const pane of ancestors.filter((node) => node.matches(SCROLLING))) {
      pane.scrollBy(0, focused.getBoundingClientRect().top - before);
    }
  };
}
