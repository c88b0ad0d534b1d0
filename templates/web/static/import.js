// Reads the sheet again after each choice, so that the page always shows what confirming would do.

import { announce, byId, on, requestPage, showAlert } from "./page.js";

let latest = 0;

async function readAgain() {
  const own = ++latest;
  const page = await requestPage("", { method: "POST", body: new URLSearchParams(new FormData(byId("import"))) });
  if (own !== latest) return;
  const [old, fresh] = [byId("import"), page.getElementById("import")];
  const { id } = document.activeElement;
  const top = byId(id)?.getBoundingClientRect().top;
  for (const details of old.querySelectorAll("details")) page.getElementById(details.id)?.toggleAttribute("open", details.open);
  const sideways = [...old.querySelectorAll(".first-rows")].map((rows) => rows.scrollLeft);
  // The button stays the same element, or a click that has begun on it would be lost.
  const [button, wanted] = [byId("confirm"), fresh.querySelector("#confirm")];
  old.replaceChildren(...fresh.childNodes);
  if (button && wanted) wanted.replaceWith(Object.assign(button, { textContent: wanted.textContent }));
  old.querySelectorAll(".first-rows").forEach((rows, at) => (rows.scrollLeft = sideways[at] ?? 0));
  byId(id)?.focus({ preventScroll: true });
  if (byId(id)) scrollBy(0, byId(id).getBoundingClientRect().top - top);
  announce(byId("outcome").textContent);
}

on("change", "#import :is(select, input):not([name=take])", async () => {
  showAlert("import");
  byId("import").ariaBusy = "true";
  const own = latest + 1;
  await readAgain().catch((error) => showAlert("import", ["Not read.", error.message]));
  if (own === latest) byId("import").ariaBusy = "false";
});
