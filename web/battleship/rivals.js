// Named opponents and their finished games. Each game is stored once, under its identity.

import { keepForGood, load, update } from "../common/store.js";

/** @typedef {import("./game.js").State} State */
/** For each name, the history of each game by its identity, oldest first. @typedef {Map<string, Map<string, string>>} ByName */
/** @typedef {{version: 1, byName: ByName}} Stored */
/** @typedef {Map<string, {history: string | null, last: {seed: string, before: string | null} | null}>} Released */

const KEY = "opponents";

/**
 * The release kept one history for each opponent, and knew the identity only of its last game.
 * @param {Released} released
 * @returns {ByName}
 */
function migrated(released) {
  const byName = new Map();
  for (const [name, { history, last }] of released) {
    const [title, ...games] = history?.trimEnd().split("\n") ?? [];
    const hasLast = last && history !== last.before;
    const idOf = (/** @type {number} */ at) => (hasLast && at === games.length - 1 ? last.seed : `${name} ${at}`);
    byName.set(name, new Map(games.map((game, at) => [idOf(at), `${title}\n${game}\n`])));
  }
  return byName;
}

export class Rivals {
  /** @type {ByName} */
  #byName = new Map();

  async load() {
    this.#byName = (await load(KEY))?.byName ?? migrated((await load("rivals")) ?? new Map());
  }

  get names() {
    return [...this.#byName.keys()];
  }

  get all() {
    return this.#byName;
  }

  /**
   * A game that is here already stays as it is.
   * @param {ByName} others
   */
  merge(others) {
    keepForGood();
    this.#change((byName) => {
      const known = new Set([...byName.values()].flatMap((games) => [...games.keys()]));
      for (const [name, games] of others) byName.set(name, new Map([...(byName.get(name) ?? []), ...[...games].filter(([id]) => !known.has(id))]));
    });
  }

  /** @param {string} name */
  add(name) {
    this.merge(new Map([[name, new Map()]]));
  }

  /** @param {string} name */
  forget(name) {
    this.#change((byName) => byName.delete(name));
    update("rivals", (/** @type {Released | undefined} */ released) => (released?.delete(name), released ?? new Map()));
  }

  /** @param {State} state */
  #gamesOf({ rival, opponent }) {
    return opponent === "person" ? this.#byName.get(rival) : undefined;
  }

  /**
   * No game learns from itself.
   * @param {State} state
   */
  otherGames(state) {
    return [...(this.#gamesOf(state) ?? [])].flatMap(([id, history]) => (id === state.seed ? [] : [history]));
  }

  /**
   * A game that is finished again takes its own place. Nothing is kept of an opponent who has no name.
   * @param {State} state
   * @param {string} history
   */
  file(state, history) {
    const { rival, seed } = state;
    if (!this.#gamesOf(state) || this.#gamesOf(state)?.get(seed) === history) return;
    this.#change((byName) => {
      for (const [name, games] of byName) if (name !== rival) games.delete(seed);
      byName.get(rival)?.set(seed, history);
    });
  }

  /** @param {(byName: ByName) => void} change is made here at once, and then to what the store has by now */
  #change(change) {
    change(this.#byName);
    update(KEY, (/** @type {Stored | undefined} */ stored) => {
      const byName = stored?.byName ?? this.#byName;
      change(byName);
      return /** @type {Stored} */ ({ version: 1, byName });
    });
  }
}
