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
 * A copy of a file's bytes, which outlives any change to the file on disk.
 * @param {File} file
 */
export const copyOf = async (file) => new File([await file.arrayBuffer()], file.name);
