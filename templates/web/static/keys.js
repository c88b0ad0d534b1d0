// Answering by keyboard: keys act on the current question or finding, whose passage the manuscript shows.

import { clearQuote, showQuote } from "./manuscript.js";
import { byId, on } from "./page.js";
import { showTargets } from "./selection.js";

const CARD = "#questions :is(.finding, .question)";
const TEXT = "input:not([type=radio], [type=checkbox]), textarea, select";
let currentId = "";

const cards = () => [...document.querySelectorAll(CARD)].filter((card) => card.checkVisibility());
const isWaiting = (card) => card.dataset.state === "waiting";

/** The server does not know which is current, so this follows every update of the page. */
export function showCurrent() {
  for (const card of document.querySelectorAll(CARD)) card.ariaCurrent = card.id === currentId ? "true" : null;
  showTargets();
}

function makeCurrent(card) {
  currentId = card?.id ?? "";
  showCurrent();
}

function showPlace(card) {
  const place = card.querySelector(":not(.offer, .choices) > [data-quote]");
  if (place) showQuote({ ...place.dataset }, { quietly: true });
  else clearQuote();
}

/** Without a card, to the button that ends the screen. */
function moveTo(card) {
  makeCurrent(card);
  const target = card ?? document.querySelector("#onward .primary") ?? byId("heading");
  (target.querySelector(":scope > input") ?? target).focus({ preventScroll: true });
  target.scrollIntoView({ block: "nearest" });
  if (card) showPlace(card);
}

/** To the next that is open, from this one on and then from the top: after clearing it, the same one. */
export function goOnFrom(id) {
  const all = cards();
  const position = all.findIndex((card) => card.id === id);
  moveTo([...all.slice(Math.max(position, 0)), ...all].find(isWaiting));
}

/** To the first thing left to answer on a screen that is made for going through. */
export function startScreen() {
  const first = document.querySelector("[data-guided]") && cards().find(isWaiting);
  const isEmpty = document.querySelector("[data-guided]") && !cards().length;
  if (first || isEmpty) moveTo(first || undefined);
  else makeCurrent(null);
}

/** To the next question that is open. Without a card, to the end of the screen. */
export function movePast(card) {
  const all = card ? cards() : [];
  const isUnfolded = (other) => other.closest("details[open]") && !other.querySelector(":checked");
  moveTo(all.slice(all.indexOf(card) + 1).find((other) => isWaiting(other) || isUnfolded(other)));
}

function isInSight(card) {
  const [box, pane] = [card, byId("questions")].map((shown) => shown.getBoundingClientRect());
  return box.bottom > Math.max(pane.top, 0) && box.top < Math.min(pane.bottom, innerHeight);
}

const showsTicks = (card) => card.querySelector(".ticks")?.checkVisibility();

const whichFields = (card) => [...card.querySelectorAll(".tick:has(:checked) .which")];

// To the next ticked reason's field, and after the last to the next question. Leaving a field saves it.
on("keydown", ".which", (field, event) => {
  if (event.key !== "Enter" || event.isComposing) return;
  const card = field.closest(CARD);
  const fields = whichFields(card);
  const next = fields[fields.indexOf(field) + 1];
  if (next) next.focus();
  else movePast(card);
});

function answerWith(key, card) {
  if (key === "enter" && showsTicks(card) && !document.activeElement.matches("button, summary, a")) {
    movePast(card);
    return true;
  }
  const choice = [...card.querySelectorAll("[data-key]")].find(({ dataset }) => dataset.key === key);
  if (!choice || (choice.type === "checkbox" && !showsTicks(card))) return false;
  // Nothing is answered unseen.
  if (!isInSight(card)) moveTo(card);
  else if (choice.matches(".to-which")) whichFields(card)[0]?.focus();
  else {
    choice.click();
    if ("asks" in choice.dataset) card.querySelector("[data-reason]").focus();
    else if (showsTicks(card)) card.scrollIntoView({ block: "nearest" });
    else if (choice.type === "radio") movePast(card);
  }
  return true;
}

function step(distance, card) {
  const all = cards();
  const position = (card ? all.indexOf(card) : all.length) + distance;
  if (position >= 0) moveTo(all[position]);
  return true;
}

on("click", "[data-unfolds]", ({ dataset }) => {
  const folded = byId(dataset.unfolds);
  folded.open = true;
  moveTo(folded.querySelector(".question"));
});
on("focusin", CARD, makeCurrent);
on("input", `${CARD} [type=radio]`, showTargets);
on("click", CARD, (card, event) => event.target.closest("button, details, input, label") || getSelection().type === "Range" || showPlace(card));

document.addEventListener("keydown", (event) => {
  const { target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || target.closest?.("#side")) return;
  const card = byId(currentId);
  const distance = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  const takesArrows = target.matches?.(`${CARD}, [data-guided] .question > input, .ticks input, #onward .primary`);
  const isTaken = distance
    ? takesArrows && step(distance, target.closest(CARD))
    : card && !event.repeat && !target.closest?.(TEXT) && answerWith(event.key.toLowerCase(), card);
  if (isTaken) event.preventDefault();
});
