// Between the page's controls and the outbox's entries. The markup comes from questions.html.j2.

import { element } from "./page.js";
import { HELD, INVALID } from "./outbox.js";

export const FIELD = "[data-question]";

export const keyOf = (control) => `${control.dataset.question} ${control.dataset.part ?? ""}`;
const isRadio = (control) => control.type === "radio";
const isTick = (control) => control.type === "checkbox";
export const isClicked = (control) => isRadio(control) || isTick(control);
const isReason = (control) => "reason" in control.dataset;

function controlsOf(key) {
  return [...document.querySelectorAll(FIELD)].filter((control) => keyOf(control) === key);
}

export function labelOf(control) {
  const question = control.closest(".question")?.querySelector(".text");
  const about = control.closest("[data-about]")?.dataset.about;
  return (control.ariaLabel ?? (question ?? control).textContent.trim()) + (about ? ` (${about})` : "");
}

/** After a change made elsewhere, typing goes on in the same row, wherever that now is, or else nowhere. */
export function moveFocus(key) {
  const [control] = key ? controlsOf(key) : [];
  if (control) control.focus();
  else document.activeElement.blur();
}

/** What these controls say now or, with `saved`, what the file says. */
function read(controls, saved = false) {
  const text = (control) => (saved ? control?.defaultValue : control?.value) ?? "";
  const isChosen = (control) => (saved ? control.defaultChecked : control.checked);
  if (controls.some(isTick)) {
    const ticked = controls.filter(isChosen);
    const shown = ticked.map((control) => control.parentElement.textContent).join("; ");
    return { value: ticked.map((control) => control.value).join(), follow_up: "", shown };
  }
  if (!controls.some(isRadio)) return { value: text(controls[0]), follow_up: "", shown: text(controls[0]) };
  const chosen = controls.find(isChosen);
  const follow_up = chosen && "asks" in chosen.dataset ? text(controls.find(isReason)) : "";
  const shown = [chosen?.parentElement.textContent, follow_up].filter(Boolean).join(": ");
  return { value: chosen?.value ?? "", follow_up, shown };
}

export function entryOf(control) {
  const { shown, ...values } = read(controlsOf(keyOf(control)));
  const { question, part = "" } = control.dataset;
  return { key: keyOf(control), label: labelOf(control), shown, answer: { question, part, ...values } };
}

/** What the file holds for an entry's field, or null if that is not on the page. */
export function savedFor(entry) {
  const controls = controlsOf(entry.key);
  return controls.length ? read(controls, true).shown : null;
}

/** Puts a value in a question's main field, and returns one of its controls. */
export function fill(question, value) {
  const controls = controlsOf(keyOf(question.querySelector(FIELD)));
  for (const control of controls) show(control, { value, follow_up: "" });
  return controls.find((control) => control.checked) ?? controls[0];
}

function show(control, answer) {
  const text = isReason(control) ? answer.follow_up : answer.value;
  if (isRadio(control)) control.checked = control.value === answer.value;
  else if (isTick(control)) control.checked = answer.value.split(",").includes(control.value);
  else if (control.value !== text && (text || !isReason(control))) control.value = text;
}

/** Each field shows its unsaved answer, or else the file's. `typing` is left exactly as it was typed. */
export function showValues(entries, typing) {
  for (const control of document.querySelectorAll(FIELD)) {
    const entry = entries.get(keyOf(control));
    if (entry) show(control, entry.answer);
    else if (isClicked(control)) control.checked = control.defaultChecked;
    else if (control !== typing && control.value !== control.defaultValue) control.value = control.defaultValue;
  }
}

function clearMessages() {
  for (const message of document.querySelectorAll(".error-row, .error")) message.remove();
  for (const control of document.querySelectorAll("[aria-invalid]")) {
    control.removeAttribute("aria-invalid");
    control.removeAttribute("aria-describedby");
  }
}

export function showMessages(entries) {
  clearMessages();
  [...entries.values()].forEach((entry, position) => {
    const text = { [INVALID]: `Not saved. ${entry.message}`, [HELD]: "Not saved yet: see the message above." }[entry.state] ?? entry.earlier;
    const control = text && controlsOf(entry.key).at(-1);
    if (!control) return;
    control.setAttribute("aria-invalid", "true");
    control.setAttribute("aria-describedby", `error-${position}`);
    addMessage(control, element("p", { className: "error", id: `error-${position}` }, text));
  });
}

export function addMessage(control, message) {
  const slot = control.closest("[data-slot]");
  const row = control.closest("tr");
  if (slot) slot.insertBefore(message, slot.querySelector(":scope > .extras"));
  else row.after(element("tr", { className: "error-row" }, element("td", { colSpan: row.cells.length }, message)));
}
