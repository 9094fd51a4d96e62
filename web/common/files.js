// The files that were opened. A game names its file by an id, so Undo and other tabs each keep their own.

import { newSeed } from "./numbers.js";
import { load, update } from "./store.js";

const MOST_KEPT = 6;

/**
 * Safari's private windows store bytes, but no `File`.
 * @typedef {{name: string, bytes: ArrayBuffer}} StoredFile
 */

/** @param {StoredFile | File} stored a `File` if an earlier release stored it */
const revived = (stored) => (stored instanceof File ? stored : new File([stored.bytes], stored.name));

export class Files {
  /** @type {Map<string, File | null>} */
  #loaded = new Map();

  /**
   * @param {"words" | "picture"} kind
   * @param {() => void} arrived is called when a file has come from the store
   */
  constructor(kind, arrived) {
    this.kind = kind;
    this.arrived = arrived;
  }

  /** The file that was stored before files had ids has the empty one. */
  #key = (/** @type {string} */ id) => `file/${this.kind}${id && `/${id}`}`;

  /**
   * @param {string} id
   * @returns {File | null | undefined} null if there is none, and undefined until the store has told
   */
  get(id) {
    if (!this.#loaded.has(id)) load(this.#key(id)).then((stored) => (this.#loaded.set(id, stored ? revived(stored) : null), this.arrived()));
    return this.#loaded.get(id);
  }

  /**
   * The oldest file makes room.
   * @param {File} file
   * @returns {Promise<string>} its id
   */
  async add(file) {
    const id = newSeed();
    this.#loaded = new Map([...this.#loaded, /** @type {[string, File]} */ ([id, file])].slice(-MOST_KEPT));
    /** @type {StoredFile} */
    const stored = { name: file.name, bytes: await file.arrayBuffer() };
    await update(`files/${this.kind}`, (/** @type {string[] | undefined} */ earlier, values) => {
      const ids = [...(earlier ?? []), id];
      for (const old of ids.slice(0, -MOST_KEPT)) values.delete(this.#key(old));
      values.put(stored, this.#key(id));
      return ids.slice(-MOST_KEPT);
    });
    return id;
  }
}
