// The board of the spelling code, in which a revealed cell is a capital.

import { replaced } from "./colours.js";

/** @typedef {{letter: string, cell: string | null}} Step */
/** @typedef {{word: string, guesses: number, wins: boolean, steps: Step[]}} Clue */
/** @typedef {{winner: string | null, has_met_assassin: boolean, clues: Clue[] | null} & import("../common/remarks.js").Remarks} Reply */
/** @typedef {typeof FRESH} State */

export const REVEAL = "reveal";
export const LETTERS = [..."abcdefghijklmnopqrstuvwxy"];
export const FRESH = { cells: "rBbRrNRbRnRBNnbBNrRrNxBNB", brush: REVEAL };

/** @param {string} cell */
export const isRevealed = (cell) => cell !== cell.toLowerCase();

/**
 * @param {State} state
 * @param {number} at
 */
export function brushed({ cells, brush }, at) {
  const flipped = isRevealed(cells[at]) ? cells[at].toLowerCase() : cells[at].toUpperCase();
  return { cells: replaced(cells, at, brush === REVEAL ? flipped : brush) };
}

/**
 * @param {string} cells
 * @param {Step[]} steps
 */
export const walked = (cells, steps) => [...cells].map((cell, at) => (steps.some((step) => step.letter === LETTERS[at]) ? cell.toUpperCase() : cell)).join("");

/** @param {State} state */
export const questionOf = ({ cells }) => ({ route: "page/spelling", parts: { input: cells.replace(/.{5}/g, "$&\n") } });

/** @type {import("../screens.js").Screen} */
export const screen = { id: "spelling", name: "Spelling code", fresh: FRESH, linked: ["cells"], load: () => import("./spelling-screen.js") };
