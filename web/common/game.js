import { load, loadForTab, save, saveForTab } from "./store.js";

const MOST_UNDOS = 300;
/** Earlier states are dropped, oldest first, once they hold this many characters. */
const MOST_UNDO_CHARACTERS = 2_000_000;

/** @typedef {Record<string, string>} Fields */
/** @typedef {"move" | "typing" | "amendment"} Change */

/** @type {(a: Fields, b: Fields) => boolean} */
const isSame = (a, b) => Object.keys(a).every((name) => a[name] === b[name]);

/**
 * All that the user has entered on one screen, as named strings, and the states before it. It is saved at each change:
 * for this tab, and as what a new tab starts from.
 * @template {Fields} T
 */
export class Game {
  /** @type {T[]} */
  #earlier = [];
  /** What was undone, the latest last. @type {T[]} */
  #later = [];
  /** @type {((change: Change) => void)[]} */
  #watchers = [];
  /** The field whose keystrokes are being gathered into one step to undo. */
  #typedField = "";

  /**
   * @param {string} id
   * @param {T} fresh
   */
  constructor(id, fresh) {
    this.id = id;
    this.fresh = fresh;
    this.now = fresh;
  }

  async load() {
    const { now, earlier = [] } = loadForTab(`game/${this.id}`) ?? (await load(`game/${this.id}`)) ?? {};
    this.now = { ...this.fresh, ...now };
    this.#earlier = earlier.map((/** @type {T} */ state) => ({ ...this.fresh, ...state }));
    this.#keepForTab();
  }

  #keepForTab() {
    saveForTab(`game/${this.id}`, { now: this.now, earlier: this.#earlier }, { now: this.now });
  }

  get isFresh() {
    return isSame(this.fresh, this.now);
  }

  get canRedo() {
    return this.#later.length > 0;
  }

  get canUndo() {
    return this.#earlier.length > 0;
  }

  /** @param {(change: Change) => void} watcher is called now, and after each change */
  watch(watcher) {
    this.#watchers.push(watcher);
    watcher("amendment");
  }

  /** @param {Partial<T>} changes make one step to undo */
  play(changes) {
    const next = { ...this.now, ...changes };
    if (isSame(next, this.now)) return;
    this.#later = [];
    this.#earlier.push(this.now);
    this.#become(next, "move");
  }

  /** @param {Partial<T>} changes make no step to undo */
  amend(changes) {
    this.#become({ ...this.now, ...changes }, "amendment");
  }

  /**
   * @param {string} field
   * @param {string} value
   * @param {Partial<T>} alongside
   */
  type(field, value, alongside = {}) {
    this.#later = [];
    if (field !== this.#typedField) this.#earlier.push(this.now);
    this.#become({ ...this.now, ...alongside, [field]: value }, "typing");
    this.#typedField = field;
  }

  undo() {
    if (this.canUndo) this.#later.push(this.now);
    this.#become(this.#earlier.pop() ?? this.now, "amendment");
  }

  redo() {
    if (this.canRedo) this.#earlier.push(this.now);
    this.#become(this.#later.pop() ?? this.now, "amendment");
  }

  /**
   * Goes to a link's state, or to one in the browser's history. Undo brings back what that replaces.
   * @param {Partial<T>} fields
   */
  goTo(fields) {
    const next = { ...this.now, ...fields };
    if (isSame(next, this.now)) return;
    const last = this.#earlier.at(-1);
    this.#later = [];
    if (last && isSame(next, last)) this.#earlier.pop();
    else this.#earlier.push(this.now);
    this.#become(next, "amendment");
  }

  /**
   * @param {T} next
   * @param {Change} change
   */
  #become(next, change) {
    let room = MOST_UNDO_CHARACTERS;
    const overflows = (/** @type {T} */ state) => (room -= Object.values(state).reduce((sum, text) => sum + text.length, 0)) < 0;
    const oldest = Math.min(this.#earlier.findLastIndex(overflows) + 1, this.#earlier.length - 1);
    this.#earlier = this.#earlier.slice(oldest).slice(-MOST_UNDOS);
    this.now = next;
    this.#typedField = "";
    save(`game/${this.id}`, { now: next, earlier: this.#earlier });
    this.#keepForTab();
    for (const watcher of this.#watchers) watcher(change);
  }
}
