// Where the files are kept: in the browser's database, or in a folder that the person chose.
//
// A store has `list()`, which gives its Files by name, and `write(changes, listed)`, which takes pairs of a name
// and a File (null removes), and resolves to the same pairs, as stored, once they are on disk.

const DATABASE = "mlappraise";
const MOST_FILES = 5000;

export const versionOf = (file) => file && `${file.lastModified} ${file.size}`;

/** Runs `job` while no other tab reads or writes. */
export const exclusively = (job) => navigator.locks.request(DATABASE, job);

let database;

/** `erased` is called when any tab removes everything. */
export async function openDatabase(erased) {
  const opening = indexedDB.open(DATABASE, 1);
  opening.onupgradeneeded = () => ["files", "settings"].forEach((name) => opening.result.createObjectStore(name));
  database = await outcome(opening);
  database.onversionchange = () => {
    database.close();
    erased();
  };
}

export function eraseDatabase() {
  database?.close();
  return outcome(indexedDB.deleteDatabase(DATABASE));
}

function outcome(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

const setting = (key) => outcome(database.transaction("settings").objectStore("settings").get(key));

/** All of the changes or none. */
function commit(change) {
  const transaction = database.transaction(["files", "settings"], "readwrite", { durability: "strict" });
  change(transaction.objectStore("files"), transaction.objectStore("settings"));
  return new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
}

const browserStore = {
  revision: null,
  files: new Map(),

  async list() {
    const revision = await setting("revision");
    if (revision !== this.revision) {
      const files = database.transaction("files").objectStore("files");
      const [names, contents] = await Promise.all([outcome(files.getAllKeys()), outcome(files.getAll())]);
      Object.assign(this, { revision, files: new Map(names.map((name, at) => [name, contents[at]])) });
    }
    return this.files;
  },

  async write(changes) {
    // Unless it grants this, a browser that is short of disk space may drop a page's data.
    this.persisting ??= navigator.storage?.persist().catch(() => false);
    const revision = crypto.randomUUID();
    await commit((files, settings) => {
      for (const [name, file] of changes) file ? files.put(file, name) : files.delete(name);
      settings.put(revision, "revision");
    });
    for (const [name, file] of changes) file ? this.files.set(name, file) : this.files.delete(name);
    this.revision = revision;
    return changes;
  },
};

class FolderStore {
  constructor(folder) {
    this.folder = folder;
  }

  async list() {
    const found = [];
    const search = async (folder, prefix) => {
      for await (const [name, entry] of folder.entries()) {
        if (found.length > MOST_FILES) throw new Error(`The folder holds over ${MOST_FILES} files. Choose one that is only for your reviews.`);
        if (entry.kind === "directory" && name !== ".git") await search(entry, `${prefix}${name}/`);
        // The browser writes into a file of this kind, and then swaps it in.
        else if (entry.kind === "file" && !name.endsWith(".crswap")) found.push([prefix + name, entry]);
      }
    };
    await search(this.folder, "");
    const files = await Promise.all(found.map(async ([name, entry]) => [name, await entry.getFile().catch(nullIfMissing)]));
    return new Map(files.filter(([, file]) => file));
  }

  /** Nothing is written if another program has changed one of the files since they were `listed`. */
  async write(changes, listed) {
    for (const [name] of changes) {
      const present = await this.#entry(name).then((entry) => entry.getFile(), nullIfMissing);
      if (versionOf(present) !== versionOf(listed.get(name) ?? null)) throw new Error(`Another program has just changed ${name}.`);
    }
    const stored = [];
    // A file that is moved is removed only once its copy stands.
    for (const [name, file] of changes) if (file) stored.push([name, await this.#save(name, file, listed.has(name))]);
    for (const [name, file] of changes) if (!file) stored.push([name, await this.#remove(name)]);
    return stored;
  }

  async #save(name, file, wasThere) {
    const entry = await this.#entry(name, { create: true });
    try {
      await file.stream().pipeTo(await entry.createWritable());
    } catch (error) {
      if (!wasThere) await this.#remove(name).catch(() => {});
      throw error;
    }
    return entry.getFile();
  }

  /** With the folders that it leaves empty. */
  async #remove(name) {
    const parts = name.split("/");
    do {
      const last = parts.pop();
      await (await this.#folderAt(parts)).removeEntry(last);
    } while (parts.length && (await (await this.#folderAt(parts)).keys().next()).done);
    return null;
  }

  async #entry(name, options) {
    const parts = name.split("/");
    return (await this.#folderAt(parts.slice(0, -1), options)).getFileHandle(parts.at(-1), options);
  }

  async #folderAt(parts, options) {
    let { folder } = this;
    for (const part of parts) folder = await folder.getDirectoryHandle(part, options);
    return folder;
  }
}

function nullIfMissing(error) {
  if (error.name !== "NotFoundError") throw error;
  return null;
}

export const chosenFolder = () => setting("folder");

export async function currentStore() {
  const folder = await chosenFolder();
  return folder ? new FolderStore(folder) : browserStore;
}

/** Moves what the browser holds into the folder. Returns the subfolder that it got, if any name was taken. */
export async function moveInto(folder) {
  const store = new FolderStore(folder);
  const [held, present] = [[...(await browserStore.list())], await store.list()];
  const taken = new Set([...present.keys()].map((name) => name.toLowerCase()));
  // Files keep their names, since studies name their manuscripts.
  const isFree = (prefix) => held.every(([name]) => !taken.has((prefix + name).toLowerCase()));
  let prefix = "";
  for (let number = 1; !isFree(prefix); number++) prefix = `from-browser${number > 1 ? `-${number}` : ""}/`;
  // Oldest first, so that the study that was worked on last still is the newest.
  held.sort(([, one], [, other]) => one.lastModified - other.lastModified);
  await store.write(held.map(([name, file]) => [prefix + name, file]), present);
  await commit((files, settings) => {
    files.clear();
    settings.put(crypto.randomUUID(), "revision");
    settings.put(folder, "folder");
  });
  return prefix.slice(0, -1);
}

export const forgetFolder = () => commit((files, settings) => settings.delete("folder"));
