// The ready comments below the letter: filtering them, and keeping the reviewer's place while adding several.

import { byId, on } from "./page.js";

/** The server does not know the filter, so this follows every update of the page. */
export function filterReady() {
  if (!byId("ready")) return;
  const words = byId("ready-filter").value.toLowerCase().split(/\s+/);
  const offers = [...document.querySelectorAll("#ready .ready")];
  for (const offer of offers) {
    const text = `${offer.dataset.group} ${offer.querySelector(".wording").textContent}`.toLowerCase();
    offer.hidden = !words.every((word) => text.includes(word));
  }
  for (const group of document.querySelectorAll("#ready-groups details, #ready-suggested")) {
    group.hidden = !group.querySelector(".ready:not([hidden])");
  }
  byId("ready-none").hidden = offers.some((offer) => !offer.hidden);
}

let topAtClick = 0;

/** The letter above has grown, and the button has gone. */
export function followAdded(id) {
  const offer = byId(id);
  if (!offer) return;
  offer.querySelector("a")?.focus({ preventScroll: true });
  byId("questions").scrollBy(0, offer.getBoundingClientRect().top - topAtClick);
  offer.scrollIntoView({ block: "nearest" });
}

on("click", ".ready", (offer) => (topAtClick = offer.getBoundingClientRect().top));
on("input", "#ready-filter", (field) => {
  filterReady();
  for (const group of document.querySelectorAll("#ready-groups details")) group.open = Boolean(field.value.trim());
});
