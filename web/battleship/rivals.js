// Named opponents, each with the library's history of the fleets that they have used.

import { load, save } from "../common/store.js";

/**
 * `last` is the newest game and the history before it, so that no game learns from itself and its end can be undone.
 * @typedef {{history: string | null, last: {seed: string, before: string | null} | null}} Rival
 */

export class Rivals {
  /** @type {Map<string, Rival>} */
  #byName = new Map();

  async load() {
    this.#byName = (await load("rivals")) ?? this.#byName;
  }

  get names() {
    return [...this.#byName.keys()];
  }

  /** @param {string} name */
  add(name) {
    if (!this.#byName.has(name)) this.#set(name, { history: null, last: null });
  }

  /** @param {string} name */
  forget(name) {
    this.#set(name, null);
  }

  /** @param {import("./game.js").State} state */
  historyBefore({ rival, seed, opponent }) {
    const { history = null, last = null } = (opponent === "person" && this.#byName.get(rival)) || {};
    return last?.seed === seed ? last.before : history;
  }

  /**
   * @param {import("./game.js").State} state
   * @param {string | null} history with this game, or null while it is not over
   */
  record(state, history) {
    const known = state.opponent === "person" && this.#byName.get(state.rival);
    if (!known || (history === null && known.last?.seed !== state.seed)) return;
    const before = this.historyBefore(state);
    if (known.history !== (history ?? before)) this.#set(state.rival, { history: history ?? before, last: { seed: state.seed, before } });
  }

  /**
   * @param {string} name
   * @param {Rival | null} rival
   */
  async #set(name, rival) {
    const apply = (/** @type {Map<string, Rival>} */ byName) => (rival ? byName.set(name, rival) : byName.delete(name));
    apply(this.#byName);
    // Read again, since another tab may have met someone else.
    const stored = (await load("rivals")) ?? new Map();
    apply(stored);
    await save("rivals", stored);
  }
}
