// What the page keeps in the browser. `docs/web.md` lists the keys.

/** The version of the stored format. */
const VERSION = 2;
const VALUES = "values";

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
const outcome = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

async function open() {
  const request = indexedDB.open("ruleout", VERSION);
  request.onupgradeneeded = () => request.result.createObjectStore(VALUES);
  return outcome(request);
}

/** @type {Promise<IDBDatabase> | null} */
let database = null;
/** What could not be read may still be there, so from then on nothing is written over it. */
let hasReadFailed = false;

/** The page works on without storage, and says so. */
function admitFailure() {
  document.getElementById("unsaved")?.removeAttribute("hidden");
}

/**
 * Safari drops connections that are open, so work that fails gets one more try on a new one.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(values: IDBObjectStore) => Promise<T>} work
 */
async function transact(mode, work) {
  async function attempt() {
    const transaction = (await (database ??= open())).transaction(VALUES, mode);
    const ended = new Promise((resolve, reject) => Object.assign(transaction, { oncomplete: resolve, onabort: reject }));
    const [result] = await Promise.all([work(transaction.objectStore(VALUES)), ended]);
    return result;
  }
  if (mode === "readwrite" && hasReadFailed) throw new Error("the store could not be read");
  try {
    return await attempt();
  } catch {
    database = null;
    return attempt();
  }
}

/**
 * @param {string} key
 * @returns {Promise<any>} undefined if there is nothing
 */
export async function load(key) {
  try {
    return await transact("readonly", (values) => outcome(values.get(key)));
  } catch {
    hasReadFailed = true;
    admitFailure();
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 */
export function save(key, value) {
  return transact("readwrite", async (values) => {
    values.put(value, key);
    values.transaction.commit();
  }).catch(admitFailure);
}

/**
 * Changes a value in one transaction, so that no other tab's change is lost.
 * @template T
 * @param {string} key
 * @param {(stored: T | undefined, values: IDBObjectStore) => T} change
 */
export function update(key, change) {
  return transact("readwrite", async (values) => void values.put(change(await outcome(values.get(key)), values), key)).catch(admitFailure);
}

/** Asks the browser not to clear the store when it is short of room, or after a week unused. */
export const keepForGood = () => navigator.storage?.persist?.();

/**
 * What this tab last kept, which no other tab changes.
 * @param {string} key
 */
export function loadForTab(key) {
  try {
    return JSON.parse(sessionStorage.getItem(`ruleout ${VERSION} ${key}`) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {unknown[]} choices the first that fits is kept; if none does, the shared store stands in
 */
export function saveForTab(key, ...choices) {
  for (const value of [...choices, null]) {
    try {
      return sessionStorage.setItem(`ruleout ${VERSION} ${key}`, JSON.stringify(value));
    } catch {
      continue;
    }
  }
}

/**
 * A copy of a file's bytes, which outlives any change to the file on disk.
 * @param {File} file
 */
export const copyOf = async (file) => new File([await file.arrayBuffer()], file.name);
