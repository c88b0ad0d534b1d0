// Going from page to page. The tab's fragment stands for the page's address, so Back, reload and bookmarks work.

import { fragmentFor, urlFor } from "./addresses.js";
import { Page, pageAt } from "./pages.js";
import { HOME, serve } from "./server.js";

export const byId = (id) => document.getElementById(id);

let shown = null;
let latest = null;
/** By the id of a page that answered a form, its response. Going back to it must not send the form again. */
const answers = new Map();

const tab = { go, record, openAnother, fetch: fetchOrPrint };

export function tell(text) {
  byId("notice-text").textContent = text;
  byId("notice").showModal();
}

function record(page, { replace }) {
  if (page !== shown) return;
  history[replace ? "replaceState" : "pushState"]({ id: page.id, state: page.state, isAnswer: answers.has(page.id) }, "", fragmentFor(page.url));
}

function openAnother(url) {
  open(url.href.startsWith(HOME) ? fragmentFor(url) : url, "_blank", "noopener,noreferrer");
}

/** What the server would send as a PDF comes as HTML for the browser to print. The page then gets no content. */
async function fetchOrPrint(url, options, fetch = serve) {
  const response = await fetch(url, options);
  if (!response.headers.has("X-Print")) return response;
  const page = await new Page(response.url, { ...tab, record() {} }).read(response);
  byId("printing")?.remove();
  const frame = document.body.appendChild(Object.assign(document.createElement("iframe"), { id: "printing", title: "For printing" }));
  page.show(frame);
  await Promise.allSettled([...page.view.document.images].map((picture) => picture.decode()));
  setTimeout(() => page.print());
  return new Response(null, { status: 204 });
}

async function save(response) {
  const header = response.headers.get("Content-Disposition");
  const download = decodeURIComponent(header.match(/filename\*=UTF-8''(.*)/)?.[1] ?? "") || header.match(/filename="?([^";]*)/)[1];
  const href = URL.createObjectURL(await response.blob());
  Object.assign(document.createElement("a"), { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** `entry` is the history's record of a page that is returned to. */
export async function go(url, { replace = false, entry = null, ...request } = {}) {
  const attempt = (latest = {});
  byId("working").hidden = false;
  try {
    const response = answers.get(entry?.id)?.clone() ?? (await fetchOrPrint(url, request, pageAt));
    if (response.status === 204) return;
    if (response.headers.get("Content-Disposition")?.startsWith("attachment")) return await save(response);
    if (!response.headers.get("Content-Type").startsWith("text/html")) throw new Error((await response.json()).problem);
    const page = Object.assign(new Page(response.url || url, tab), entry && { id: entry.id, state: entry.state });
    if (request.method && !response.redirected) answers.set(page.id, response.clone());
    await page.read(response);
    if (attempt !== latest) return;
    if (shown?.objectsToLeaving() && !confirm("Leave this page? Changes that you made may not be saved.")) return entry && record(shown, { replace: false });
    swapIn(page, replace || page.url.href === shown?.url.href);
  } catch (error) {
    if (shown) tell(error.message);
    else byId("step").textContent = error.message;
  } finally {
    if (attempt === latest) byId("working").hidden = true;
  }
}

function swapIn(page, replace) {
  closePage();
  byId("starting").hidden = true;
  shown = page;
  record(page, { replace });
  const frame = byId("stage").appendChild(Object.assign(document.createElement("iframe"), { allow: "fullscreen *; clipboard-write *" }));
  frame.focus();
  page.show(frame);
  // The tab's own title stays plain, or the browser's history would keep those of confidential papers.
  frame.title = page.view.document.title || "Workspace";
}

export function closePage() {
  shown?.close();
  shown = null;
}

/** Shows the page that the tab's address names. */
export function goToAddress() {
  const [url, entry] = [urlFor(location.hash), history.state];
  if (shown && entry?.id === shown.id) {
    latest = null;
    byId("working").hidden = true;
    return shown.returnTo(url, entry.state);
  }
  if (!url.href.startsWith(HOME) || (entry?.isAnswer && !answers.has(entry.id))) return go("home", { replace: true });
  return go(url, { replace: true, entry });
}

export const hasUnsavedWork = () => Boolean(shown?.objectsToLeaving());
