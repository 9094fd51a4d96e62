// Boards and patterns live in the URL. What is too long or too private for it lives in the browser's storage.

const fields = () => new URLSearchParams(location.hash.slice(1));

/**
 * @param {string} name
 * @param {string} fallback
 */
export function fromUrl(name, fallback) {
  return fields().get(name) ?? fallback;
}

/** @param {Record<string, string>} changes */
export function toUrl(changes) {
  history.replaceState(null, "", `#${new URLSearchParams({ ...Object.fromEntries(fields()), ...changes })}`);
}

/** @param {string} name */
export function recall(name) {
  try {
    return localStorage.getItem(name);
  } catch {
    return null;
  }
}

/**
 * @param {string} name
 * @param {string | null} value
 */
export function remember(name, value) {
  try {
    // Removed first, so that a value too large to keep does not leave an older one in its place.
    localStorage.removeItem(name);
    if (value !== null) localStorage.setItem(name, value);
  } catch {
    // The page works on without storage.
  }
}

/**
 * Keeps a file's exact bytes.
 * @param {string} name
 * @param {Blob} file
 */
export async function rememberFile(name, file) {
  remember(name, btoa(Array.from(new Uint8Array(await file.arrayBuffer()), (byte) => String.fromCharCode(byte)).join("")));
}

/** @param {string} name */
export function recallFile(name) {
  const saved = recall(name);
  return saved === null ? null : new Blob([Uint8Array.from(atob(saved), (character) => character.charCodeAt(0))]);
}
