// Hangman against ruleout: what has been played, and the question that it makes.

/** @typedef {{pattern: string, guess: string, best: string | null, proven: boolean}} Turn */
/** @typedef {{alphabet: string[], cells: string[], missed: string[], lives_left: number, is_won: boolean, word: string | null, turns: Turn[]}} Hosted */
/** @typedef {Hosted & import("../common/remarks.js").Remarks} Reply */
/** @typedef {typeof FRESH} State */

const FRESH = { seed: "", shifty: "", guesses: "" };

/** @param {State} state */
export const questionOf = ({ seed, shifty, guesses }) => ({ route: "page/hosted-word", options: { seed, shifty }, parts: { input: guesses } });

/** @type {import("../screens.js").Screen} */
export const screen = { id: "hosted-word", name: "Play ruleout", fresh: FRESH, linked: [], load: () => import("./screen.js") };
