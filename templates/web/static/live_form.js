// A GET form (#live) whose result (#outcome) follows each change, without losing the place or the focus.
import { announce, byId, on, requestPage, showAlert } from "./page.js";

let latest = 0;

async function update() {
  const number = ++latest;
  const form = byId("live");
  const address = `${form.getAttribute("action")}?${new URLSearchParams(new FormData(form))}`;
  byId("outcome").ariaBusy = "true";
  try {
    const page = await requestPage(address);
    if (number !== latest) return;
    const focused = document.activeElement;
    const { scrollTop } = form;
    for (const { id, open } of form.querySelectorAll("details[id]")) page.getElementById(id)?.toggleAttribute("open", open);
    for (const id of ["live", "outcome"]) byId(id).replaceWith(page.getElementById(id));
    byId("live").scrollTop = scrollTop;
    // A number that is half typed stays the very same field.
    if (focused.matches("#live input:not([type=checkbox])") && byId(focused.id)?.matches("input")) byId(focused.id).replaceWith(focused);
    if (focused.id) byId(focused.id)?.focus({ preventScroll: true });
    history.replaceState(null, "", address);
    showAlert("live");
    announce(byId("outcome").querySelector("h1, h2")?.textContent ?? "");
  } catch (error) {
    if (number === latest) showAlert("live", ["The result below is out of date.", error.message]);
  }
}

on("change", "#live :is(select, input)", (field) => {
  if (field.name === "column") field.parentElement.querySelector("[name=value]").value = "";
  update();
});
on("submit", "#live", (form, event) => {
  event.preventDefault();
  update();
});
