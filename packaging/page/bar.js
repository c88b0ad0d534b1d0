// The bar above every page: where the work is kept, and the ways to move, copy or remove it.

import { forgetAddresses } from "./addresses.js";
import { chosenFolder, eraseDatabase, exclusively, forgetFolder, moveInto } from "./stores.js";
import { byId, closePage, go, goToAddress, hasUnsavedWork, tell } from "./tab.js";

const WRITING = { mode: "readwrite" };
const LONGEST_SAVE_MS = 5000;
const tabs = new BroadcastChannel("mlappraise-place");
let folder;

export async function showPlace() {
  folder = await chosenFolder();
  const isBarred = Boolean(folder) && (await folder.queryPermission(WRITING)) !== "granted";
  byId("place").textContent = folder
    ? `Your work is ${isBarred ? "kept" : "saved"} in the folder “${folder.name}”${isBarred ? ", which the browser may not open yet." : " on this computer."}`
    : "Your work is kept only in this browser, and goes if its data are cleared or this is a private window.";
  byId("bar").classList.toggle("warning", isBarred);
  byId("allow").hidden = !isBarred;
  byId("choose").hidden = !window.showDirectoryPicker;
  byId("choose").textContent = folder ? "Another folder…" : "Keep it in a folder…";
  byId("leave").hidden = !folder;
  byId("download").hidden = Boolean(folder);
  byId("bar").hidden = false;
}

/** Starts again with nothing in memory. */
export function startAfresh() {
  closePage();
  sessionStorage.clear();
  forgetAddresses();
  history.replaceState(null, "", location.pathname);
  location.reload();
}

/** A study of the same name in the new place would be another study, so no tab stays on its page. */
async function placeChanged() {
  await showPlace();
  await go("home");
}

async function changePlace(change) {
  const outcome = await exclusively(change);
  tabs.postMessage("changed");
  await placeChanged();
  return outcome;
}

const whenSaved = (action) => () => (hasUnsavedWork() ? tell("The page has a change that is not saved yet. Settle that first.") : action());

/** Pressing a button takes the focus from a field, whose answer is then still on its way. */
async function isSavedSoon() {
  const deadline = Date.now() + LONGEST_SAVE_MS;
  while (hasUnsavedWork() && Date.now() < deadline) await new Promise((done) => setTimeout(done, 50));
  return !hasUnsavedWork();
}

const actions = {
  async allow() {
    await folder.requestPermission(WRITING);
    await showPlace();
    if (!byId("starting").hidden) await goToAddress();
  },
  choose: whenSaved(async () => {
    const chosen = await showDirectoryPicker({ id: "mlappraise", ...WRITING });
    const subfolder = await changePlace(() => moveInto(chosen));
    if (subfolder) tell(`Some names were taken, so your work from this browser is in the subfolder “${subfolder}”.`);
  }),
  leave: whenSaved(() => changePlace(forgetFolder)),
  async download() {
    if ((await isSavedSoon()) || confirm("Some changes are not saved, and will be missing. Download anyway?")) await go("everything.zip");
  },
  erase: () => byId("erasing").showModal(),
  async "erase-now"() {
    closePage();
    await exclusively(eraseDatabase);
    startAfresh();
  },
  about: () => byId("licences").showModal(),
};

for (const [id, action] of Object.entries(actions)) {
  byId(id).onclick = async () => {
    try {
      await action();
    } catch (error) {
      if (error.name !== "AbortError") tell(`That did not work. ${error.message}`);
    }
  };
}
tabs.onmessage = placeChanged;
addEventListener("storefailure", () => showPlace().catch(() => {}));
