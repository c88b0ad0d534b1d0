// Searching the manuscript from the reporting screen. The first sentence that is found is shown at once.

import { showQuote } from "./manuscript.js";
import { byId, element, on, request, studyFile } from "./page.js";

async function search() {
  const [found, words] = [byId("searched"), byId("search-words").value];
  if (!words.trim()) return found.replaceChildren();
  try {
    const response = await request(`search?${new URLSearchParams({ file: studyFile() })}`, { method: "POST", body: new URLSearchParams({ words }) });
    const html = await response.text();
    if (byId("search-words")?.value !== words) return;
    found.innerHTML = html;
  } catch (error) {
    found.replaceChildren(element("p", { className: "hint" }, error.message));
  }
  found.scrollIntoView({ block: "nearest" });
  const first = found.querySelector("[data-quote]");
  if (first) showQuote({ ...first.dataset }, { quietly: true });
}

on("submit", "#search form", (_, event) => {
  event.preventDefault();
  search();
});
on("click", "[data-search]", ({ dataset }) => {
  byId("search-words").value = dataset.search;
  search();
});
