// Selecting a passage of the manuscript, which can then start a comment, or be quoted in one or for an answer.
//
// A PDF's page is a picture, so there the selection is made here, from the boxes of its words.

import { query } from "./manuscript.js";
import { placed } from "./marks.js";
import { byId, element, on, request, showNotice } from "./page.js";

const SHORTEST_DRAG_PX = 4;
const wordsOf = new WeakMap();
let latest = null;

/** Shows the buttons for a citation, or hides them. Each update of the page leaves them alone. */
function offer(citation) {
  byId("selection").hidden = !citation;
  byId("quote-in-comment").open = false;
  for (const button of byId("selection").querySelectorAll("button")) button.value = citation ? JSON.stringify(citation) : "";
  showTargets();
}

const currentFault = () => document.querySelector(".question[aria-current] [data-fault]:checked");

/** What a passage can be quoted for depends on the step and on the current question. */
export function showTargets() {
  if (!byId("selection")) return;
  const [button, fault] = [byId("quote-for-answer"), currentFault()];
  button.hidden = !fault;
  byId("comment-on-passage").classList.toggle("primary", !fault);
  byId("quote-in-comment").hidden = !byId("merge-targets")?.children.length;
  if (!fault) return;
  const { title } = fault.closest(".question").dataset;
  button.dataset.action = fault.dataset.question;
  button.textContent = title ? `Quote it for “${title}”` : "Quote it for this answer";
}

/** After quoting for an answer, the keys act on its question again. */
export function followQuote(source) {
  if (source !== byId("quote-for-answer")) return;
  clearSelection();
  getSelection().removeAllRanges();
  const card = currentFault()?.closest(".question");
  card?.focus({ preventScroll: true });
  card?.querySelector(".ticks")?.scrollIntoView({ block: "nearest" });
}

on("click", "#quote-in-comment summary", (summary) => {
  const { value } = byId("comment-on-passage");
  const buttons = [...byId("merge-targets").children].map((target) => {
    const button = element("button", { value }, target.textContent, "hasQuote" in target.dataset ? " (replaces its quotation)" : "");
    button.dataset.action = `letter.${target.value}.cite`;
    return button;
  });
  summary.nextElementSibling.replaceChildren(...buttons);
});

export function clearSelection() {
  latest = null;
  for (const box of document.querySelectorAll(".page .selected")) box.remove();
  if (byId("selection")) offer(null);
}

// On a PDF's pages

function pageWords(page) {
  if (!wordsOf.has(page)) {
    const found = request(`words?${query()}&page=${page.dataset.number}`).then((response) => response.json());
    found.catch(() => wordsOf.delete(page));
    wordsOf.set(page, found);
  }
  return wordsOf.get(page);
}

/** As fractions of the page, which hold while it scrolls. */
function pointOn(page, { clientX, clientY }) {
  const { left, top, width, height } = page.getBoundingClientRect();
  return { x: (clientX - left) / width, y: (clientY - top) / height };
}

/** The position of the nearest word. One on the same line beats a closer one on the next. */
function nearest(words, { x, y }) {
  const gap = (at, start, size) => Math.max(start - at, at - start - size, 0);
  const distances = words.map(({ boxes }) => Math.min(...boxes.map((box) => gap(x, box.left, box.width) + 8 * gap(y, box.top, box.height))));
  return distances.indexOf(Math.min(...distances));
}

async function select(page, from, to, { isDone }) {
  const asked = (latest = {});
  const { where, words, problem } = await pageWords(page).catch((error) => ({ words: [], problem: error.message }));
  if (asked !== latest) return;
  clearSelection();
  if (!words.length) return isDone && showNotice("selection", ["Nothing can be selected here.", problem ?? "No text was read on this page."], true);
  const ends = [nearest(words, from), nearest(words, to)];
  const chosen = words.slice(Math.min(...ends), Math.max(...ends) + 1);
  for (const box of chosen.flatMap(({ boxes }) => boxes)) page.append(placed(element("span", { className: "selected" }), box));
  if (!isDone) return;
  offer({ where, quote: chosen.map(({ text }) => text).join(" ") });
  byId("selection").querySelector("button:not([hidden])").focus();
}

on("pointerdown", ".page", (page, down) => {
  // A finger scrolls.
  if (down.button || down.pointerType === "touch") return;
  down.preventDefault();
  clearSelection();
  const [from, dragging] = [pointOn(page, down), new AbortController()];
  const follow = (event) => {
    const isDone = event.type !== "pointermove";
    if (isDone) dragging.abort();
    if (Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) < SHORTEST_DRAG_PX) clearSelection();
    else select(page, from, pointOn(page, event), { isDone });
  };
  for (const type of ["pointermove", "pointerup"]) addEventListener(type, follow, { signal: dragging.signal });
  addEventListener("pointercancel", () => dragging.abort(), { signal: dragging.signal });
});
on("dragstart", ".page", (_, event) => event.preventDefault());
on("dblclick", ".page", (page, event) => select(page, pointOn(page, event), pointOn(page, event), { isDone: true }));

// In the text

/** Where a range starts, as the server names places: `p12:30-30`. */
function placeOf(range, text) {
  const block = [...text.querySelectorAll("[id]")].find((node) => range.intersectsNode(node));
  const before = new Range();
  before.setStart(block, 0);
  if (block.contains(range.startContainer)) before.setEnd(range.startContainer, range.startOffset);
  const offset = [...before.toString()].length;
  return `${block.id}:${offset}-${offset}`;
}

let settling;
document.addEventListener("selectionchange", () => {
  const [text, selection] = [document.querySelector("#pages .text"), getSelection()];
  if (!text) return;
  clearTimeout(settling);
  const quote = selection.toString().trim();
  if (!quote || !text.contains(selection.anchorNode) || !text.contains(selection.focusNode)) {
    // Pressing the button may itself end the selection.
    return byId("selection").matches(":hover, :focus-within") || clearSelection();
  }
  clearSelection();
  const [asked, place] = [(latest = {}), placeOf(selection.getRangeAt(0), text)];
  settling = setTimeout(async () => {
    const { where } = await request(`where?${query()}&place=${place}`).then((response) => response.json(), () => ({ where: "" }));
    if (asked === latest) offer({ where, quote });
  }, 150);
});

on("change", "#manuscript-name", clearSelection);
on("click", "#as-text", clearSelection);
document.addEventListener("keydown", (event) => event.key === "Escape" && clearSelection());
