// What a player of Hangman has entered, and the question that it makes.

/** @typedef {{candidates: number, words: string[], word_chances?: number[]}} Fits */
/**
 * @typedef {object} Advice
 * @property {string | null} guess
 * @property {number} win_chance
 * @property {boolean} proven
 * @property {number} lives_left
 * @property {number} [unlisted_chance] if the chances are a model's
 * @property {string[]} [unlisted_words]
 * @property {{letter: string, hit_chance: number}[]} letters
 * @property {(Fits & {pattern: string})[]} [parts] one for each word of a phrase
 */
/**
 * @typedef {object} Position
 * @property {number} list_length
 * @property {string[]} alphabet
 * @property {string[]} cells
 * @property {string[]} missed
 * @property {"won" | "lost" | null} end
 * @property {(Advice & Fits) | null} hint
 */
/** @typedef {Position & import("../common/remarks.js").Remarks} Reply */
/** @typedef {typeof FRESH} State */

export const BLANK = "_";

export const FRESH = {
  /** Lengths such as `3 5` or `3-4`, or what is shown, such as `_a_/__e__`. */
  pattern: "",
  missed: "",
  lives: "6",
  /** The pattern as the last move left it. One that differs was typed. */
  played: "",
  list: "wide",
  /** The id of the player's own list. */
  file: "",
  language: "",
  accents: "",
  encoding: "",
  /** The letter being placed, if it is not the suggested one. */
  letter: "",
  /** The tiles that it has been put on so far, such as `0,4`. */
  placed: "",
};
const LINKED = ["pattern", "missed", "lives"];
export const NOTHING_PLACED = { letter: "", placed: "" };

/**
 * What else changes when `pattern` is typed. A length starts a new word, which has none of the last game's misses.
 * @param {State} state
 * @param {Position | null} position
 * @param {string} pattern
 */
export function retyped({ played }, position, pattern) {
  const isNewWord = /^[\s(]*\d/.test(pattern) || !/\p{L}/u.test(pattern);
  return { ...NOTHING_PLACED, ...(isNewWord && (played || position?.end) && { missed: "", played: "" }) };
}

/** @param {State} state */
export const placedTiles = ({ placed }) => placed.split(",").filter(Boolean).map(Number);

/** @param {string[]} cells */
function withCells(cells) {
  const pattern = cells.join("").replaceAll(" ", "/");
  return { pattern, played: pattern, ...NOTHING_PLACED };
}

/**
 * A letter that is already shown starts from its tiles, so that it can be corrected.
 * @param {Position} position
 * @param {string} letter
 */
export const chosen = ({ cells }, letter) => ({ letter, placed: cells.flatMap((cell, tile) => (cell === letter ? [tile] : [])).join(",") });

/**
 * @param {State} state
 * @param {number} tile
 */
export function toggled(state, tile) {
  const tiles = placedTiles(state);
  return { placed: (tiles.includes(tile) ? tiles.filter((other) => other !== tile) : [...tiles, tile]).join(",") };
}

/**
 * The letter is on the placed tiles and no others. With none, it missed.
 * @param {State} state
 * @param {Position} position
 * @param {string} letter
 */
export function answered(state, { cells, missed }, letter) {
  const tiles = placedTiles(state);
  const shown = cells.map((cell, tile) => (tiles.includes(tile) ? letter : cell === letter ? BLANK : cell));
  return { ...withCells(shown), missed: missed.filter((other) => other !== letter).join("") + (tiles.length ? "" : letter) };
}

/** @param {Position} position */
export const lengthened = ({ cells }) => withCells([...cells, BLANK]);
/** @param {Position} position */
export const shortened = ({ cells }) => withCells(cells.slice(0, -1));

/**
 * @param {State} state
 * @param {Blob | null} words the user's own list, if that is in use
 * @returns {import("../common/asker.js").Question}
 */
export function questionOf({ pattern, missed, lives, played, list, language, accents, encoding }, words) {
  const game = { pattern, played: `${played === pattern}`, missed, lives };
  /** @type {Record<string, string>} */
  const source = words ? { language, encoding: encoding.trim() } : { builtin: list === "own" ? FRESH.list : list };
  return { route: "page/hangman", options: { ...game, ...source, "ignore-accents": accents }, parts: { input: "", words } };
}

/** @type {import("../screens.js").Screen} */
export const screen = { id: "hangman", name: "Best letter", fresh: FRESH, linked: LINKED, load: () => import("./screen.js"), example: { ...FRESH, pattern: "_a___a_", played: "_a___a_", missed: "eo" } };
