// Drawing marks in the manuscript pane: the passage that was asked for, screening's findings, and numbers that hold.
//
// A mark has a `kind`, and `boxes` on a PDF's pages or else `stretches` of the text's elements.

import { byId, element } from "./page.js";

const QUOTED = ["passage", "exact"];

/** Replaces all marks. Of two findings on the same characters, the earlier in the list takes the click. */
export function drawMarks(marks) {
  const pane = byId("pages");
  const focused = pane.contains(document.activeElement) && document.activeElement.dataset.finding;
  for (const old of pane.querySelectorAll("mark, .spot")) old.replaceWith(...old.childNodes);
  const blocks = new Map();
  for (const mark of marks) {
    for (const box of mark.boxes ?? []) drawBox(mark, box);
    for (const { id, start, end } of mark.stretches ?? []) blocks.set(id, [...(blocks.get(id) ?? []), { mark, start, end }]);
  }
  for (const [id, stretches] of blocks) if (byId(id)) drawStretches(byId(id), stretches);
  if (focused) pane.querySelector(`[data-finding="${focused}"]`)?.focus({ preventScroll: true });
}

function elementFor({ kind, finding, label }, ...content) {
  if (QUOTED.includes(kind)) return element("mark", { className: kind === "exact" ? "exact" : "" }, ...content);
  const spot = element(finding ? "a" : "span", { className: `spot ${kind}`, title: label }, ...content);
  if (finding) Object.assign(spot, { href: `#${finding}` }).dataset.finding = finding;
  return spot;
}

function drawBox(mark, { page, ...box }) {
  const sheet = document.querySelector(`.page[data-number="${Number(page)}"]`);
  const drawn = elementFor(mark);
  if (mark.finding) drawn.ariaLabel = mark.label;
  sheet?.querySelector("img").after(placed(drawn, box));
}

/** The element, over a box that is given as shares of its page. */
export function placed(drawn, box) {
  for (const [side, share] of Object.entries(box)) drawn.style[side] = `${100 * share}%`;
  return drawn;
}

function drawStretches(block, stretches) {
  // The server counts characters, and not the halves of those that JavaScript stores as two.
  const characters = [...block.textContent];
  const edges = [...new Set([0, characters.length, ...stretches.flatMap(({ start, end }) => [start, end])])].sort((a, b) => a - b);
  const pieces = edges.slice(1).map((end, at) => {
    const here = stretches.filter((stretch) => stretch.start < end && end <= stretch.end).map(({ mark }) => mark);
    const quoted = here.find(({ kind }) => kind === "exact") ?? here.find(({ kind }) => kind === "passage");
    const spot = here.find(({ kind }) => !QUOTED.includes(kind));
    return [quoted, spot].reduce((inner, mark) => (mark ? elementFor(mark, inner) : inner), characters.slice(edges[at], end).join(""));
  });
  block.replaceChildren(...pieces);
}
