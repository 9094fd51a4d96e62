// Solitaire Battleships: the puzzle, the player's marks, and the questions that they make.

/** @typedef {import("../battleship/game.js").Cell & {mark: string}} Marked */
/** @typedef {{supposing: string, steps: Step[], then: string, cases: Failure[]}} Failure */
/** @typedef {{cells: Marked[], because: string, failure?: Failure}} Step */
/** @typedef {{given: number | null, marked: number}} Count */
/**
 * @typedef {object} Sheet
 * @property {boolean[]} is_given
 * @property {Count[]} rows
 * @property {Count[]} columns
 * @property {number[]} fleet
 * @property {"none" | "unique" | "several" | null} verdict
 * @property {boolean} is_solved
 * @property {{verdict: string, step: Step | null, wrong: (Marked & {because: string}) | null} | null} hint
 */
/** @typedef {import("../battleship/game.js").Grid & Sheet & import("../common/remarks.js").Remarks} Reply */
/** @typedef {typeof FRESH} State */

const FRESH = {
  /** As `ships solitaire` reads it. */
  puzzle: "",
  /** `.`, `o` or `x` for each cell, in reading order. */
  marks: "",
  level: "easy",
  /** A printed puzzle, while it is being entered. */
  typed: "",
  /** Set while a hint is shown. */
  hint: "",
};

/**
 * @param {State} state
 * @param {[at: number, mark: string][]} changes
 */
export function marked({ marks }, changes) {
  const cells = [...marks.padEnd(Math.max(...changes.map(([at]) => at + 1), 0), ".")];
  for (const [at, mark] of changes) cells[at] = mark;
  return { marks: cells.join("").replace(/\.+$/, ""), hint: "" };
}

/** @param {string} puzzle */
export const starting = (puzzle) => ({ puzzle, marks: "", hint: "" });

/** @param {{puzzle: string, marks: string, hint: string}} state */
export const questionOf = ({ puzzle, marks, hint }) => ({ route: "page/solitaire", options: { marks, hint }, parts: { input: puzzle } });

/** @type {import("../screens.js").Screen} */
export const screen = { id: "solitaire", name: "Solitaire", fresh: FRESH, linked: ["puzzle", "marks"], arriving: () => ({ hint: "" }), load: () => import("./screen.js") };
