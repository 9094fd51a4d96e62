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

const database = open();

/** The page works on without storage, and says so. */
function admitFailure() {
  document.getElementById("unsaved")?.removeAttribute("hidden");
}

/**
 * @param {string} key
 * @returns {Promise<any>} undefined if there is nothing
 */
export function load(key) {
  return database.then((opened) => outcome(opened.transaction(VALUES).objectStore(VALUES).get(key))).catch(admitFailure);
}

/**
 * @param {string} key
 * @param {unknown} value
 */
export async function save(key, value) {
  try {
    const transaction = (await database).transaction(VALUES, "readwrite");
    transaction.objectStore(VALUES).put(value, key);
    transaction.commit();
    await new Promise((resolve, reject) => Object.assign(transaction, { oncomplete: resolve, onabort: reject }));
  } catch {
    admitFailure();
  }
}

/**
 * Changes a value in one transaction, so that no other tab's change is lost, and a failed read changes nothing.
 * @template T
 * @param {string} key
 * @param {(stored: T | undefined, values: IDBObjectStore) => T} change
 * @returns {Promise<T | undefined>} the new value, or undefined if it could not be stored
 */
export async function update(key, change) {
  try {
    const transaction = (await database).transaction(VALUES, "readwrite");
    const values = transaction.objectStore(VALUES);
    const changed = change(await outcome(values.get(key)), values);
    values.put(changed, key);
    await new Promise((resolve, reject) => Object.assign(transaction, { oncomplete: resolve, onabort: reject }));
    return changed;
  } catch {
    admitFailure();
  }
}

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
