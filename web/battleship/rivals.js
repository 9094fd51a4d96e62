// Named opponents, each with the record of their games that the library last gave.

import { load, save } from "../common/store.js";

/** @typedef {import("./game.js").Rival} Rival */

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
  of({ rival, opponent }) {
    return opponent === "person" ? this.#byName.get(rival) : undefined;
  }

  /**
   * Nothing is kept of an opponent who has no name.
   * @param {import("./game.js").State} state
   * @param {Rival} rival
   */
  store(state, rival) {
    if (this.of(state)) this.#set(state.rival, rival);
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
