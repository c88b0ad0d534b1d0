// What every page needs: requests, alerts, and following the server to its next launch.

const NO_ANSWER = "mlappraise is not running. Start it again, and keep this tab open: it will carry on by itself.";
const EXPIRED = "mlappraise was started again. Open the address in its window in a new tab, and keep this one open: it will carry on by itself.";

export const byId = (id) => document.getElementById(id);

/** The name of the study file that the page is about. */
export const studyFile = () => new URLSearchParams(location.search).get("file");

/** Strings among the children become text, never markup. */
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** Listens on the document, so that it also hears elements that an update brings later. */
export function on(type, selector, handle) {
  document.addEventListener(type, (event) => {
    const target = event.target.closest?.(selector);
    if (target) handle(target, event);
  });
}

/** The response, or an Error whose message is fit to show. */
export async function request(address, options) {
  const response = await fetch(address, options).catch(() => null);
  if (response?.ok) return response;
  const said = await response?.json().catch(() => null);
  throw Object.assign(new Error(said?.problem ?? (response?.status === 403 ? EXPIRED : NO_ANSWER)), { status: response?.status });
}

/** The document at this address, to take parts from. */
export async function requestPage(address, options) {
  return new DOMParser().parseFromString(await (await request(address, options)).text(), "text/html");
}

/** One alert of each name. Without lines, it is taken away. */
export function showAlert(name, lines = [], { buttons = {}, mild = false } = {}) {
  const old = byId(`alert-${name}`);
  const content = lines.join("\n");
  if (old?.dataset.content === content) return;
  old?.remove();
  if (!content) return;
  const [heading, ...rest] = lines;
  const box = element(
    "div",
    { id: `alert-${name}`, className: mild ? "alert mild" : "alert" },
    element("div", {}, element("b", {}, heading), " ", rest.join("\n")),
    ...Object.entries(buttons).map(([label, onclick]) => element("button", { onclick }, label)),
  );
  box.dataset.content = content;
  byId("alerts").append(box);
}

export function showNotice(name, lines, mild = false) {
  showAlert(name, lines, { mild, buttons: { Close: () => showAlert(name) } });
}

/** For a screen reader. */
export function announce(text) {
  byId("announcer").textContent = text;
}

// Only pages of the same origin, port included, hear this channel.
const launches = new BroadcastChannel("mlappraise");
const { folder } = document.body.dataset;
launches.postMessage({ folder, base: new URL(".", location).pathname });
launches.onmessage = ({ data }) => {
  if (data.folder !== folder) return;
  history.replaceState(history.state, "", data.base + location.pathname.split("/").pop() + location.search);
  dispatchEvent(new Event("online"));
};
