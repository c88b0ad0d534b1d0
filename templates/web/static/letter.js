// The letter, edited in place. Its fields and buttons save as any other: this keeps the focus, and copies it.

import { announce, byId, on, request, showNotice } from "./page.js";
import { followAdded } from "./ready.js";
import { clearSelection } from "./selection.js";

const MOVES = { ArrowUp: "up", ArrowDown: "down" };
const OPPOSITES = { promote: "demote", demote: "promote", drop: "restore", restore: "drop" };

/** After an action on a comment, which may have moved or taken its button, the focus stays with the comment. */
export function followComment(source) {
  const action = source.dataset.action;
  if (!action?.startsWith("letter.")) return;
  if (action.startsWith("letter.ready.")) return followAdded(action.replace("letter.", ""));
  if (source.closest("#selection")) clearSelection();
  for (const menu of document.querySelectorAll(".merging[open]")) menu.open = false;
  const [, id, operation] = action.match(/^letter\.(?:(.*)\.)?(\w+)$/s);
  const point = id ?? byId("sheet")?.dataset.started ?? new URLSearchParams(location.search).get("comment");
  const controls = [...document.querySelectorAll(".point :is([data-operation], [data-question])")];
  const named = (name) => controls.find(({ dataset }) => (dataset.action ?? dataset.question) === `letter.${point}.${name}`);
  const target = named(operation) ?? named(OPPOSITES[operation]) ?? named("text") ?? byId("letter.add");
  target?.focus({ preventScroll: true });
  target?.closest(".point")?.scrollIntoView({ block: "nearest" });
}

/** The server sends the list once: one in each comment's menu would grow with the square of their number. */
function fillMenu({ target: menu }) {
  if (!menu.matches(".merging[open]")) return;
  const others = [...byId("merge-targets").children].filter((button) => button.value !== menu.dataset.comment);
  const buttons = others.map((button) => button.cloneNode(true));
  for (const button of buttons) button.dataset.action = `letter.${menu.dataset.comment}.merge`;
  menu.lastElementChild.replaceChildren(...buttons);
}

document.addEventListener("toggle", fillMenu, true);
on("keydown", "#sheet .comment", (comment, event) => {
  if (event.key === "Escape" && event.target.closest(".merging")) {
    event.target.closest(".merging").open = false;
    comment.querySelector(".merging > summary").focus();
  } else if (event.altKey && event.shiftKey && MOVES[event.key]) {
    event.preventDefault();
    const button = comment.querySelector(`[data-operation=${MOVES[event.key]}]`);
    // Leaving the field saves what was typed in it.
    button?.focus();
    button?.click();
  }
});
on("keydown", "textarea:is(.heading, .where, .quote)", (field, event) => {
  if (event.key !== "Enter" || event.isComposing) return;
  event.preventDefault();
  field.closest(".point").querySelector(".text").focus();
});
on("click", "body", (_, event) => {
  for (const menu of document.querySelectorAll(".merging[open]")) if (!menu.contains(event.target)) menu.open = false;
});

/** `isSaved()` saves what is waiting, and resolves to whether the file now holds everything. */
export function onCopy({ isSaved }) {
  async function textOf(link) {
    if (!(await isSaved())) throw new Error("First settle the changes that are not saved.");
    return new Blob([await (await request(link.href)).text()], { type: "text/plain" });
  }

  on("click", "a[data-copy]", async (link, event) => {
    event.preventDefault();
    const text = textOf(link);
    try {
      // Safari lets a page write only at the click itself, so the text follows as a promise.
      await Promise.all([text, navigator.clipboard.write([new ClipboardItem({ "text/plain": text })])]);
      showNotice("copy", ["Copied.", `${link.dataset.copy}, as plain text.`], true);
      announce("Copied.");
    } catch (error) {
      showNotice("copy", ["Not copied.", error.message]);
    }
  });
}
