// The tab's address goes into the browser's history, which no page can clear. So it holds a random word in place
// of the names of files, and what the word stands for is kept where "Remove everything" reaches it.

import { HOME } from "./server.js";

const ADDRESS_KEY = "mlappraise-address-";
const addressKeys = () => Object.keys(localStorage).filter((key) => key.startsWith(ADDRESS_KEY));

/** `#study~3f9a1c20` for `study?file=smith.yaml`. A slide's number stays as it is. */
export function fragmentFor(url) {
  const [whole, address, slide = ""] = url.href.slice(HOME.length).match(/^(.*?)(#\d+)?$/);
  if (!/[?#]/.test(address)) return `#${whole}`;
  try {
    const key = addressKeys().find((known) => localStorage.getItem(known) === address) ?? ADDRESS_KEY + crypto.randomUUID().slice(0, 8);
    localStorage.setItem(key, address);
    return `#${url.pathname.split("/").at(-1)}~${key.slice(ADDRESS_KEY.length)}${slide}`;
  } catch {
    return "#home"; // The storage is full or barred.
  }
}

/** A word that has been forgotten leads home. */
export function urlFor(fragment) {
  const [, word, slide = ""] = fragment.match(/^#[^?]*~(\w{8})(#\d+)?$/) ?? [];
  return new URL(HOME + (word ? (localStorage.getItem(ADDRESS_KEY + word) ?? "home") + slide : fragment.slice(1)));
}

export function forgetAddresses() {
  for (const key of addressKeys()) localStorage.removeItem(key);
}
