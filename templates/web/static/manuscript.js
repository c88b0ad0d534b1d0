// The manuscript pane: pages or text, zoom, and fetching what is to be marked.

import { drawMarks } from "./marks.js";
import { announce, byId, element, on, request, showNotice, studyFile } from "./page.js";

// The first step widens the pane, so that a whole line of the page still fits.
const ZOOMS = [1, 1, 1.25, 1.6, 2];
const file = studyFile();
let zoom = 0;
let latestQuotation = null;
let loaded = { key: "", done: null };
// The marks of the file that is shown, each kind with the request that gave them.
let layers = {};

export function query() {
  const names = byId("manuscript-name");
  const view = { supplement: names.selectedIndex > 0, text: byId("as-text").ariaPressed === "true" };
  return new URLSearchParams([["file", file], ["name", names.value], ...Object.entries(view).filter(([, isOn]) => isOn)]);
}

async function locate(quotation) {
  const response = await request(`locate?${query()}`, { method: "POST", body: JSON.stringify(quotation) });
  return response.json();
}

/** Fetches the chosen file, unless it is there already. */
export function loadManuscript({ again = false } = {}) {
  if (!byId("pages")) return null;
  byId("as-text").hidden = !/\.pdf$/i.test(byId("manuscript-name").value);
  const key = `manuscript?${query()}`;
  if (again || key !== loaded.key || !(byId("pages").firstChild || loaded.isUnderWay)) {
    loaded = { key, isUnderWay: true };
    layers = {};
    loaded.done = load(loaded);
  }
  const { marks, held } = byId("screen").dataset;
  loadLayer("findings", marks && `marks?${query()}&version=${marks}`);
  loadLayer("held", marks && held && `held?${query()}`);
  return loaded.done;
}

/** Without an address, the layer is empty. One that could not be fetched is tried again at the next update. */
async function loadLayer(name, address) {
  if ((layers[name]?.address ?? "") === address) return;
  const layer = (layers[name] = { address, marks: address ? layers[name]?.marks : [] });
  try {
    const [marks] = await Promise.all([address ? request(address).then((response) => response.json()) : [], loaded.done]);
    layer.marks = marks;
    if (layers[name] === layer) draw();
  } catch {
    layer.address = "failed";
  }
}

const draw = () => drawMarks(["quotation", "findings", "held"].flatMap((name) => layers[name]?.marks ?? []));

async function load(attempt) {
  const pane = byId("pages");
  try {
    const html = await (await request(attempt.key)).text();
    if (attempt === loaded) pane.innerHTML = html;
    // Asking once makes the server read the PDF's text, so that the first quotation need not wait for that.
    pane.querySelector("img")?.addEventListener("load", () => locate({}).catch(() => {}), { once: true });
  } catch (error) {
    pane.replaceChildren(element("p", { className: "callout warning" }, error.message));
  }
  attempt.isUnderWay = false;
}

/** `quietly` is for a passage that nobody asked for, which must not talk over what is being announced. */
export async function showQuote({ quote, marks, page, file: supplement }, { quietly = false } = {}) {
  const names = byId("manuscript-name");
  if (!names) return;
  names.value = supplement || names.options[0].value;
  const asked = (latestQuotation = { quote, marks, page: Number(page) || null });
  const [found] = await Promise.all([locate(asked).catch(() => ({ page: asked.page, passage: [], marks: [] })), loadManuscript()]);
  const sheet = document.querySelector(`.page[data-number="${Number(found.page)}"]`);
  if (sheet) await shown(sheet.querySelector("img"));
  if (asked !== latestQuotation) return;
  const markOf = (kind, places) => (sheet ? { kind, boxes: places.map((box) => ({ page: found.page, ...box })) } : { kind, stretches: places });
  // Marks on a page darken each other, so a passage that is all numbers is drawn once.
  const around = JSON.stringify(found.passage) === JSON.stringify(found.marks) ? [] : found.passage;
  layers.quotation = { marks: [markOf("exact", found.marks), markOf("passage", around)] };
  draw();
  const mark = byId("pages").querySelector("mark.exact") ?? byId("pages").querySelector("mark");
  (mark ?? sheet)?.scrollIntoView({ block: mark ? "center" : "start", inline: mark?.closest(".as-read") ? "nearest" : "center" });
  if (quietly) return;
  announce(mark ? "The passage is marked in the manuscript." : "The passage could not be marked.");
  showNotice("unmarked", mark || sheet ? [] : ["This passage was not found.", "The file may have changed since it was read."], true);
}

/** A passage that stayed marked would seem to belong to the next question. */
export function clearQuote() {
  latestQuotation = null;
  if (!layers.quotation) return;
  delete layers.quotation;
  draw();
}

/** Until its picture has come, a page may have another height. */
function shown(picture) {
  picture.loading = "eager";
  return picture.decode().catch(() => {});
}

on("change", "#manuscript-name", () => loadManuscript());
on("click", "#as-text", (button) => {
  button.ariaPressed = String(button.ariaPressed !== "true");
  loadManuscript();
});
on("click", "[data-zoom]", (button) => {
  const pane = byId("pages");
  const middle = (pane.scrollTop + pane.clientHeight / 2) / pane.scrollHeight;
  zoom = Math.min(Math.max(zoom + Number(button.dataset.zoom), 0), ZOOMS.length - 1);
  document.body.classList.toggle("wide-side", zoom > 0);
  pane.style.setProperty("--zoom", ZOOMS[zoom]);
  pane.scrollTo((pane.scrollWidth - pane.clientWidth) / 2, middle * pane.scrollHeight - pane.clientHeight / 2);
});
