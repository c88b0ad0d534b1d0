// The home page's list: searching, sorting and ticking, all of which last as long as the tab.

import { byId, on } from "./page.js";
import { matching, searchable } from "./word_search.js";

const KEPT = `list of ${document.body.dataset.folder}`;
const TICK = "input[type=checkbox][value]";

const papers = [...document.querySelectorAll("#studies tbody")];
const ticksIn = (part) => [...part.querySelectorAll(TICK)];
const ticks = new Map(papers.map((paper) => [paper, ticksIn(paper)]));
const allTicks = [...ticks.values()].flat();
const namesOf = (boxes) => boxes.map((box) => box.value).join("\n");
const kept = { filter: "", ticked: [], sort: "", descending: false, ...JSON.parse(sessionStorage.getItem(KEPT)) };
const keep = (changes) => sessionStorage.setItem(KEPT, JSON.stringify(Object.assign(kept, changes)));
let texts;

/** So that no search hides what has just been added. */
export const showAllStudies = () => keep({ filter: "" });

/** A search that ends in a slash is a subfolder's name. */
function search() {
  const query = byId("filter").value.trim();
  const textOf = (paper) => [...Object.values(paper.dataset), ...[...paper.querySelectorAll("th, [data-rank]")].map((part) => part.textContent)];
  let found = papers.map(() => true);
  if (query.endsWith("/")) found = papers.map((paper) => ticks.get(paper).some((box) => box.value.startsWith(query)));
  else if (query) found = matching(query, (texts ??= papers.map((paper) => searchable(textOf(paper).join(" ")))));
  papers.forEach((paper, position) => (paper.hidden = !found[position]));
  const count = found.filter(Boolean).length;
  byId("listed").textContent = count < papers.length ? `${count} of ` : "";
  byId("show-all").hidden = count === papers.length;
  byId("nothing").hidden = count > 0;
  keep({ filter: byId("filter").value });
  showTicks();
}

const shownTicks = () => papers.flatMap((paper) => (paper.hidden ? [] : ticks.get(paper)));

function showShare(box, boxes) {
  const count = boxes.filter(({ checked }) => checked).length;
  Object.assign(box, { checked: count > 0 && count === boxes.length, indeterminate: count > 0 && count < boxes.length });
}

/** Studies are taken together if they are ticked, or else if they are shown. Only ticked ones are removed. */
function showTicks() {
  const [shown, ticked] = [shownTicks(), allTicks.filter((box) => box.checked)];
  showShare(byId("all"), shown);
  for (const box of document.querySelectorAll(".shared [type=checkbox]")) showShare(box, ticks.get(box.closest("tbody")));
  const unseen = ticked.length - shown.filter((box) => box.checked).length;
  const aside = unseen ? ` (${unseen} not shown)` : "";
  byId("removing").hidden = !ticked.length;
  Object.assign(byId("removing").elements.files, { value: namesOf(ticked), textContent: `Remove the ${ticked.length} ticked${aside}` });
  keep({ ticked: ticked.map((box) => box.value) });
  if (!byId("together")) return;
  byId("together").elements.files.value = namesOf(ticked.length ? ticked : shown);
  const listed = papers.filter((paper) => !paper.hidden).length;
  byId("chosen").textContent = ticked.length ? `The ${ticked.length} that you ticked${aside}.` : `All ${listed} listed, or those you tick.`;
}

/** What a paper sorts by: its consensus, or else its first rating. Empty where that is hidden or unknown. */
function sortValue(paper, column) {
  if (column === "name") return paper.dataset.name;
  if (column === "year") return paper.dataset.year;
  const row = paper.querySelector(".consensus") ?? ticks.get(paper)[0].closest("tr");
  if (column === "answered") return String(Math.round(row.querySelector("progress").position * 1000));
  return row.querySelectorAll("[data-rank]")[column === "verdict" ? 0 : 1]?.dataset.rank ?? "";
}

function sort() {
  const { compare } = new Intl.Collator("en", { numeric: true, sensitivity: "base" });
  const values = new Map(papers.map((paper) => [paper, sortValue(paper, kept.sort)]));
  const order = (one, other) => !one - !other || compare(one, other) * (kept.descending ? -1 : 1);
  byId("studies").append(...papers.toSorted((one, other) => order(values.get(one), values.get(other))));
  for (const button of document.querySelectorAll("[data-sort]")) {
    button.parentElement.ariaSort = button.dataset.sort !== kept.sort ? null : kept.descending ? "descending" : "ascending";
  }
}

/** `?filter=` and `?at=` are followed once, and then leave the address. */
function start() {
  const query = new URLSearchParams(location.search);
  if (query.has("filter")) keep({ filter: query.get("filter"), ticked: [] });
  const ticked = new Set(kept.ticked);
  for (const box of allTicks) box.checked = ticked.has(box.value);
  // With one study there is no box to clear a search in.
  byId("filter").value = allTicks.length > 1 ? kept.filter : "";
  if (kept.sort) sort();
  search();
  const wanted = allTicks.find((box) => box.value === query.get("at"))?.closest("tbody");
  if (wanted?.hidden || (query.has("removed") && !shownTicks().length)) clearSearch();
  wanted?.classList.add("in-sight");
  wanted?.scrollIntoView({ block: "center" });
  if (query.has("filter") || query.has("at")) history.replaceState(null, "", "home");
}

function clearSearch() {
  byId("filter").value = "";
  search();
}

if (papers.length) {
  on("input", "#filter", search);
  on("click", "#show-all", () => (clearSearch(), byId("filter").focus()));
  on("input", "#studies [type=checkbox]", (box) => {
    const others = box.id === "all" ? shownTicks() : box.closest(".shared") ? ticks.get(box.closest("tbody")) : [];
    for (const other of others) other.checked = box.checked;
    showTicks();
  });
  on("click", "[data-sort]", ({ dataset }) => {
    keep({ sort: dataset.sort, descending: dataset.sort === kept.sort && !kept.descending });
    sort();
  });
  start();
} else keep({ filter: "", ticked: [] });
