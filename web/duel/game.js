// Battleship against ruleout: what has been played, and the question that it makes.

import { newSeed } from "../common/numbers.js";

/** @typedef {import("../battleship/game.js").Cell} Cell */
/** @typedef {import("../battleship/game.js").Grid & {shots: [Cell, string][], ships: Cell[][], afloat: number[]}} Side */
/** @typedef {{theirs: Side, own: Side, winner: "player" | "ruleout" | null} & import("../common/remarks.js").Remarks} Reply */
/** @typedef {typeof FRESH} State */

/** The two seeds fix the fleets. `shots` are the player's and `replies` ruleout's, with commas between them. */
const FRESH = { fleet: "classic", seed: "", "own-seed": "", shots: "", replies: "" };

export const anew = () => ({ seed: newSeed(), "own-seed": newSeed(), shots: "", replies: "" });

/** @param {State} state */
export const questionOf = (state) => ({ route: "page/duel", options: { ...state, style: "evasive" }, parts: { input: "" } });

/** @type {import("../screens.js").Screen} */
export const screen = { id: "duel", name: "Play ruleout", fresh: FRESH, linked: [], load: () => import("./screen.js") };
