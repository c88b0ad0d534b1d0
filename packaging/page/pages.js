// Shows a page of the workspace in a frame, where its address, history, requests, links and forms work as usual.

import { loadEmbedded, withAssets, withInlineScript } from "./assets.js";
import { HOME, serve } from "./server.js";

const withoutFragment = (url) => url.href.split("#")[0];

export class Page {
  #closing = new AbortController();

  /** `tab` has `go(url, options)`, `record(page, { replace })`, `openAnother(url)` and `fetch(url, options)`. */
  constructor(url, tab) {
    Object.assign(this, { url: new URL(url), tab, id: crypto.randomUUID(), state: null });
  }

  /** Does all the waiting, so that `show` can swap one page for the next at once. */
  async read(response) {
    const { html: linked, imports } = await withAssets(await response.text());
    const { html, policy } = await withInlineScript(linked, response.headers.get("Content-Security-Policy"));
    const head = [
      Object.assign(document.createElement("base"), { href: withoutFragment(this.url) }),
      Object.keys(imports).length && Object.assign(document.createElement("script"), { type: "importmap", text: JSON.stringify({ imports }) }),
      Object.assign(document.createElement("meta"), { httpEquiv: "Content-Security-Policy", content: policy }),
    ];
    this.html = `<!doctype html>${head.filter(Boolean).map((element) => element.outerHTML).join("")}${html}`;
    return this;
  }

  show(frame) {
    const view = (this.view = frame.contentWindow);
    view.document.open();
    Object.defineProperties(view, {
      pageLocation: { value: this.#location() },
      history: { value: this.#history() },
      fetch: { value: (address, options) => this.tab.fetch(new URL(address, this.url), options) },
      open: { value: (address) => this.tab.openAnother(new URL(address, this.url)) },
    });
    const page = this;
    view.HTMLFormElement.prototype.submit = function () {
      page.#submitted({ target: this, preventDefault() {} });
    };
    loadEmbedded(view, this.#closing.signal, (inner, response) => this.#fill(inner, response));
    // On the window, these come after the page's own listeners, which may have handled the event.
    for (const type of ["click", "auxclick"]) view.addEventListener(type, (event) => this.#clicked(event));
    view.addEventListener("submit", (event) => this.#submitted(event));
    view.addEventListener("keydown", (event) => this.#pressed(event));
    view.addEventListener("DOMContentLoaded", () => this.#scrollToFragment());
    view.document.write(this.html);
    view.document.close();
  }

  close() {
    this.#closing.abort();
    this.view.frameElement?.remove();
  }

  /** Whether the page has something unsaved. */
  objectsToLeaving() {
    return !this.view.dispatchEvent(new this.view.Event("beforeunload", { cancelable: true }));
  }

  moveTo(url, state) {
    if (withoutFragment(url) !== withoutFragment(this.url)) this.view.document.querySelector("base").href = withoutFragment(url);
    Object.assign(this, { url, state });
  }

  /** For Back and Forward within the page. */
  returnTo(url, state) {
    const { view } = this;
    const isOtherFragment = url.hash !== this.url.hash;
    this.moveTo(url, state);
    view.dispatchEvent(new view.PopStateEvent("popstate", { state }));
    if (isOtherFragment) this.#fragmentChanged();
  }

  #fragmentChanged() {
    this.view.dispatchEvent(new this.view.HashChangeEvent("hashchange"));
    this.#scrollToFragment();
  }

  #scrollToFragment() {
    const target = this.url.hash && this.view.document.getElementById(decodeURIComponent(this.url.hash.slice(1)));
    if (!target) return;
    for (let box = target.closest("details"); box; box = box.parentElement.closest("details")) box.open = true;
    target.scrollIntoView();
    if (target.tabIndex < 0) target.tabIndex = -1;
    target.focus({ preventScroll: true });
  }

  /** Browsers name a printed PDF after the tab. */
  print(name = this.view.document.title) {
    const { title } = document;
    document.title = name;
    this.view.addEventListener("afterprint", () => (document.title = title), { once: true });
    this.view.print();
  }

  #follow(address, options) {
    const url = new URL(address, this.url);
    if (options?.method || !url.href.includes("#") || withoutFragment(url) !== withoutFragment(this.url)) return this.tab.go(url, options);
    this.moveTo(url, this.state);
    this.tab.record(this, { replace: Boolean(options?.replace) });
    this.#fragmentChanged();
  }

  #location() {
    const location = {
      assign: (address) => this.#follow(address),
      replace: (address) => this.#follow(address, { replace: true }),
      reload: () => this.tab.go(this.url, { replace: true }),
      toString: () => this.url.href,
    };
    for (const part of ["href", "origin", "protocol", "pathname", "search", "hash"]) {
      const set = (value) => this.#follow(part === "href" ? value : Object.assign(new URL(this.url), { [part]: value }));
      Object.defineProperty(location, part, { get: () => this.url[part], set });
    }
    return location;
  }

  #history() {
    const change = (replace) => (state, unused, address) => {
      this.moveTo(new URL(address ?? this.url, this.url), state);
      this.tab.record(this, { replace });
    };
    const methods = { pushState: change(false), replaceState: change(true), back: () => history.back() };
    return Object.defineProperty(methods, "state", { get: () => this.state });
  }

  #clicked(event) {
    const link = event.target.closest?.("a[href]");
    if (!link || event.defaultPrevented || event.button > 1) return;
    const url = new URL(link.getAttribute("href"), this.url);
    if (url.protocol === "blob:" || url.protocol === "data:") return;
    event.preventDefault();
    if (!url.href.startsWith(HOME) || event.button || event.ctrlKey || event.metaKey || event.shiftKey) this.tab.openAnother(url);
    else this.#follow(url);
  }

  /** A form that asks for a new tab gets this one, which need not start Python again. */
  #submitted(event) {
    const { target: form, submitter } = event;
    const attribute = (name) => submitter?.getAttribute(`form${name}`) ?? form.getAttribute(name) ?? "";
    const method = attribute("method").toUpperCase() || "GET";
    if (event.defaultPrevented || method === "DIALOG") return;
    event.preventDefault();
    const [url, fields] = [new URL(attribute("action"), this.url), new FormData(form, submitter)];
    if (method === "GET") return this.#follow(Object.assign(url, { search: new URLSearchParams(fields) }));
    this.#follow(url, { method, body: attribute("enctype") === "multipart/form-data" ? fields : new URLSearchParams(fields) });
  }

  /** Printing the tab would give only the part of the frame that is in sight. */
  #pressed(event) {
    if (event.key !== "p" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    this.print();
  }

  /** A window can be written to only once, so the element is put in anew. */
  async #fill(frame, response) {
    const inner = await new Page(response.url, { ...this.tab, record() {} }).read(response);
    if (!frame.isConnected) return;
    frame.parentNode.insertBefore(frame, frame.nextSibling);
    inner.show(frame);
  }
}

export const pageAt = (url, options) => serve(url, { ...options, headers: { Accept: "text/html" } });
