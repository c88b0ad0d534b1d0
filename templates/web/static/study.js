// The page on which a study is appraised. The server draws it; this sends answers and applies what comes back.

import { closeBox, openBoxes, rememberBoxes } from "./boxes.js";
import { followResults, startCard } from "./card.js";
import { FIELD, addMessage, entryOf, fill, isClicked, keyOf, labelOf, moveFocus, savedFor, showMessages, showValues } from "./fields.js";
import { goOnFrom, movePast, showCurrent, startScreen } from "./keys.js";
import { followComment, onCopy } from "./letter.js";
import { loadManuscript, showQuote } from "./manuscript.js";
import { heldDigests, morph } from "./morph.js";
import { HELD, INVALID, Outbox, READY, TYPING } from "./outbox.js";
import { announce, byId, element, on, request, showAlert, showNotice, studyFile } from "./page.js";
import { onPaste } from "./paste.js";
import { filterReady } from "./ready.js";
import { newId, newPosition, rowDigests } from "./rows.js";
import "./search.js";
import { followQuote } from "./selection.js";
import { showStatus } from "./status.js";
import { onFiles, upload } from "./upload.js";

const TYPING_PAUSE_MS = 400;
const HOPELESS = [400, 413, 500];
const WATCH_EVERY_MS = 4000;

const screen = byId("screen");
const outbox = new Outbox({ exchange, received, changed });
let typingTimer;
let lastTyped;
let typing = "";
let isAttaching = false;
let isFollowingMark = false;

async function exchange(body) {
  const query = location.search;
  const { revision } = screen.dataset;
  const options = { method: "POST", body: JSON.stringify({ ...body, revision, held: heldDigests(screen) }) };
  try {
    return { ...(await (await request(`sync${query}`, options)).json()), query };
  } catch (error) {
    // An answer that can never be saved must not hold up those behind it.
    if (body.answer && HOPELESS.includes(error.status)) return { refusal: error.message };
    throw error;
  }
}

function received(reply, entry) {
  if (!reply.html && !reply.refusal) return;
  const [step, judged, unfolded] = [screen.dataset.step, judgements(), unfoldedRow()?.id];
  const isOwnTyping = !reply.stale && document.activeElement === lastTyped;
  const hasActed = entry?.source && !reply.stale && !reply.refusal;
  if (hasActed) boxesOf(entry.key).forEach(closeBox);
  const restoreBoxes = rememberBoxes();
  const rowsBefore = rowDigests(screen);
  const focused = document.activeElement.matches(FIELD) ? keyOf(document.activeElement) : "";
  const rename = (id) => newId(id, rowsBefore, rowDigests(screen));
  const showUnsaved = () => {
    restoreBoxes();
    showCurrent();
    filterReady();
    if (reply.stale) outbox.redirect(rename, "Its row was changed in another tab or program. Please type it again.");
    showValues(outbox.entries, isOwnTyping ? lastTyped : null);
    showMessages(outbox.entries);
  };
  if (reply.html) morph(screen, reply.html, showUnsaved);
  else showUnsaved();
  if (location.search === reply.query && reply.address !== `study${reply.query}`) {
    history.replaceState(null, "", reply.address);
  }
  if (reply.stale) {
    if (rename(focused) !== focused) moveFocus(rename(focused));
    followUnfoldedRow(rowsBefore.results);
    noteChangeElsewhere();
  } else if (entry?.source) finishAction(entry, reply.refusal);
  if (step === "disputes" && !byId("step-Disputes")) {
    showNotice("elsewhere", ["All differences are settled.", "Go through the agreed answers, or straight to Finish."], true);
  }
  if (screen.dataset.step !== step) {
    arriveAt(byId("heading"));
    if (!isFollowingMark) startScreen();
  } else if (hasActed && entry.finding) goOnFrom(entry.finding);
  else if (entry?.source && unfoldedRow()?.id !== unfolded) arriveAt(unfoldedRow());
  if (hasActed) followComment(entry.source);
  if (hasActed) followQuote(entry.source);
  if (hasActed) followResults(entry.answer);
  if (screen.dataset.step !== step && !isFollowingMark) startCard();
  if (reply.undone !== undefined) showUndone(reply);
  else if (hasActed && entry.source.matches("#confirm, #left-out [value=yes]")) {
    if (entry.source.id === "confirm") goOnFrom();
    else movePast();
  }
  if (entry && reply.undone === undefined) announce(reply.refusal ? `Not saved. ${reply.refusal}` : `Saved. ${judgements() === judged ? "" : judgements()}`);
  loadManuscript();
}

function changed() {
  byId("questions").inert = outbox.inState(READY).some((entry) => entry.source?.dataset.confirm);
  showStatus(outbox, { discard });
}

const judgements = () => byId("judgements").firstElementChild.textContent.replace(/\s+/g, " ");
const boxesOf = (question) => [...document.forms].filter((form) => form.dataset.action === question);
const unfoldedRow = () => document.querySelector(".fold[aria-expanded=true]");

function discard(entries) {
  outbox.discard(entries);
  showValues(outbox.entries);
  showMessages(outbox.entries);
}

function followUnfoldedRow(before) {
  const row = new URLSearchParams(location.search).get("row");
  const now = row && String(newPosition(Number(row), before, rowDigests(screen).results) ?? "");
  if (now === row) return;
  history.replaceState(null, "", addressWith({ row: now }));
  outbox.refresh({ moved: true });
}

function noteChangeElsewhere() {
  const held = outbox.inState(HELD);
  const clicks = held.filter((entry) => entry.source);
  // The file has it already if the server saved it, and died before it could say so.
  discard([...clicks, ...held.filter((entry) => savedFor(entry) === entry.shown.trim())]);
  if (clicks.length) {
    showNotice("elsewhere", ["The file was changed in another tab or program.", "Check your last click, and repeat it if need be."]);
  } else if (!held.length && !isAttaching) {
    showNotice("elsewhere", ["Updated.", "The file was changed in another tab or program, and this page now shows that."], true);
  }
}

// Answering

function save(control, state = READY) {
  showAlert("elsewhere");
  lastTyped = control;
  const entry = entryOf(control);
  if (!isClicked(control)) entry.answer.typing = typing;
  const before = outbox.entries.get(entry.key);
  // Its message stays until the next answer from the server, so that the page does not jump at each key.
  return outbox.put({ ...entry, state, earlier: before?.state === INVALID ? `Not saved. ${before.message}` : before?.earlier });
}

on("input", FIELD, (control) => {
  clearTimeout(typingTimer);
  if (isClicked(control)) return save(control);
  save(control, TYPING);
  // Emptying a field can remove more than its value, and is mostly the first half of retyping it.
  if (control.value.trim() && !("whole" in control.dataset)) {
    typingTimer = setTimeout(() => outbox.release(TYPING), TYPING_PAUSE_MS);
  }
});
on("focusout", FIELD, () => outbox.release(TYPING));
// All that is typed during one visit to a field is undone at once.
on("focusin", FIELD, () => (typing = crypto.randomUUID()));
on("keydown", `input${FIELD}`, async (control, event) => {
  if (event.key !== "Enter") return;
  await outbox.release(TYPING);
  const isSettled = document.activeElement === control && !outbox.entries.has(keyOf(control));
  if (isSettled && control.matches("[data-guided] .question > input")) movePast(control.parentElement);
});
on("click", "[data-fill]", (button) => {
  const control = fill(button.closest(".question"), button.dataset.fill);
  control.focus({ preventScroll: true });
  save(control);
});

function act(source) {
  const question = source.dataset.action;
  const values = source.matches("form")
    ? { value: source.dataset.value, ...Object.fromEntries(new FormData(source)) }
    : { value: source.value, part: source.dataset.part };
  if (source.dataset.confirm) {
    // Removing a row renumbers the rest, so no answer to one of them may be waiting.
    if (outbox.inState(INVALID, HELD).length) return refuse(source, "First correct what is not saved.");
    if (!confirm(source.dataset.confirm)) return;
    values.follow_up = "yes";
  }
  showAlert("elsewhere");
  const finding = source.closest(".finding")?.id;
  outbox.put({ key: question, source, finding, label: labelOf(source), shown: "", state: READY, answer: { question, ...values } });
}

function finishAction(entry, refusal) {
  outbox.discard([entry]);
  if (refusal) return refuse(entry.source, refusal);
  if (!document.activeElement.matches(":is(#screen *):not(details:not([open]) form *)")) {
    (entry.source.isConnected ? entry.source.closest("[data-slot]") : byId("questions")).querySelector("button, summary, a")?.focus({ preventScroll: true });
  }
}

function refuse(source, text) {
  if (!source.isConnected) return showNotice("refused", ["Not saved.", text]);
  showMessages(outbox.entries);
  addMessage(source, element("p", { className: "error" }, text));
  announce(text);
}

/** Moving on from a box is as good as pressing its button. */
function saveAll() {
  for (const form of openBoxes()) if (!outbox.entries.has(form.dataset.action)) act(form);
  return outbox.release(TYPING);
}

const isActing = () => outbox.inState(READY).some((entry) => entry.source);

// The second half of a double click would land on whatever has taken the button's place.
on("click", "button[data-action]", (button, event) => event.detail < 2 && !isActing() && act(button));
on("submit", "form[data-action]", (form, event) => {
  event.preventDefault();
  if (!isActing()) act(form);
});
on("input", ".asking", changed);
document.addEventListener("toggle", changed, true);

onPaste({ save });
onCopy({ isSaved: () => saveAll().then(() => !outbox.entries.size) });

// Undoing. Within a text field, Ctrl-Z stays the browser's own.

document.addEventListener("keydown", (event) => {
  const isUndo = (event.ctrlKey || event.metaKey) && !event.shiftKey && event.key.toLowerCase() === "z";
  if (isUndo && !event.repeat && !event.target.closest?.("input:not([type=radio], [type=checkbox]), textarea")) byId("undo").click();
});

function showUndone({ undone, place }) {
  lastTyped = null;
  showValues(outbox.entries);
  arriveAt(byId(place));
  showNotice("elsewhere", ["Undone.", undone], true);
}

// Moving about

function arriveAt(target) {
  if (!target) return;
  for (let box = target.closest("details"); box; box = box.parentElement.closest("details")) box.open = true;
  target.scrollIntoView({ block: "start" });
  target.closest("#grid")?.scrollIntoView();
  (target.querySelector(`${FIELD}:checked`) ?? target.querySelector(FIELD) ?? target).focus({ preventScroll: true });
}

async function go(address) {
  const { search, hash } = new URL(address, location);
  const [now, next] = [location.search, search].map((query) => new URLSearchParams(query));
  const isNewStep = next.get("step") !== screen.dataset.step;
  if (openBoxes().length && (isNewStep || next.get("row") !== now.get("row"))) {
    await saveAll();
    if (openBoxes().length) return openBoxes()[0].querySelector("[name]").focus();
  }
  history[isNewStep ? "pushState" : "replaceState"](null, "", search);
  outbox.release(TYPING);
  await outbox.refresh({ moved: true });
  arriveAt(byId(hash.slice(1)));
}

function goWith(changes) {
  return go(addressWith(changes));
}

function addressWith(changes) {
  const view = Object.entries({ ...Object.fromEntries(new URLSearchParams(location.search)), ...changes });
  return `?${new URLSearchParams(view.filter(([, value]) => value))}`;
}

on("click", "a[data-go]", (link, event) => {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  go(link.href);
});
on("click", "[data-row]", async (button) => {
  const fold = button.matches(".fold") ? button : unfoldedRow();
  await goWith({ row: button.dataset.row });
  if (fold.closest("tr").nextElementSibling?.contains(document.activeElement)) return;
  fold.focus();
  if (fold.ariaExpanded === "true") fold.scrollIntoView();
  byId("grid").scrollIntoView({ block: "nearest" });
});
on("click", "[data-quote]", async ({ dataset }) => {
  const passage = { ...dataset };
  if (byId("manuscript-panel").matches(".behind")) await goWith({ side: "manuscript" });
  showQuote(passage);
});
on("click", "a[data-finding]", async ({ dataset: { finding } }, event) => {
  event.preventDefault();
  // The manuscript stays where it is, since the mark that was clicked may be any of the finding's places.
  isFollowingMark = true;
  await goWith({ step: "screening", row: "" });
  isFollowingMark = false;
  arriveAt(byId(finding));
});
on("click", "a[data-download]", async (link, event) => {
  event.preventDefault();
  await saveAll();
  if (!outbox.entries.size || confirm("Some changes are not saved, and will be missing. Download anyway?")) download(link);
});
on("click", "a[href=home]", async (link, event) => {
  event.preventDefault();
  await saveAll();
  location.assign(link.href);
});
addEventListener("popstate", () => {
  saveAll();
  outbox.refresh({ moved: true });
});

async function download(link) {
  showAlert("download", ["Preparing your download…"], { mild: true });
  try {
    const response = await request(link.href);
    const header = response.headers.get("Content-Disposition");
    // In mlappraise.html, a PDF comes from the browser's print dialog.
    if (!header) return showNotice("download", ["Printing.", "Choose “Save as PDF” as the printer, without the browser’s headers and footers."], true);
    const name = decodeURIComponent(header.match(/filename\*=UTF-8''(.*)/)?.[1] ?? "") || header.match(/filename="?([^";]*)/)[1];
    element("a", { href: URL.createObjectURL(await response.blob()), download: name }).click();
    showAlert("download");
  } catch (error) {
    showNotice("download", ["No download.", error.message]);
  }
}

async function attach(files, query = {}) {
  await goWith({ side: "manuscript" });
  isAttaching = true;
  const taken = await upload(files, "attach", { file: studyFile(), ...query });
  if (taken.some((reply) => reply.screened_again)) showAlert("manuscript");
  await outbox.refresh();
  isAttaching = false;
  loadManuscript({ again: true });
  return taken;
}

onFiles(async (files) => {
  for (const { question, file } of await attach(files)) {
    if (!question) continue;
    const isVouched = await new Promise((resolve) => {
      const buttons = { "Leave it out": () => resolve(false), "Add it as a supplement": () => resolve(true) };
      showAlert("supplement", ["Is this a supplement?", question], { mild: true, buttons });
    });
    showAlert("supplement");
    if (isVouched) await attach([file], { vouched: 1 });
  }
});

// Losing nothing

const watch = () => document.hidden || outbox.refresh();
setInterval(watch, WATCH_EVERY_MS);
addEventListener("focus", watch);
addEventListener("online", () => outbox.refresh());

addEventListener("beforeunload", (event) => {
  outbox.release(TYPING);
  if (outbox.entries.size || openBoxes().length) event.preventDefault();
});

const PANES = ["questions", "grid", "pages"];
addEventListener("pagehide", () => {
  sessionStorage.setItem(location.search, JSON.stringify(PANES.map((id) => byId(id)?.scrollTop)));
});

const resumeAt = location.hash.slice(1);
// A browser may have put back what its fields held before a reload.
showValues(outbox.entries);
document.body.classList.remove("starting");
arriveAt(byId(resumeAt));
history.replaceState(null, "", location.search);
const tops = JSON.parse(sessionStorage.getItem(location.search)) ?? [];
await loadManuscript();
tops.forEach((top, position) => top && byId(PANES[position])?.scrollTo(0, top));
if (!resumeAt && !tops[0]) startScreen();
if (!resumeAt && !tops[0]) startCard();
