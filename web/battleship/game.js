// What a player of Battleship has entered, and the questions that it makes.

/** @typedef {{row: number, col: number, name: string}} Cell */
/**
 * @typedef {object} Hint
 * @property {Cell | null} shot
 * @property {number[][]} probabilities
 * @property {Cell[]} certain
 * @property {boolean} exact
 * @property {string} arrangements
 * @property {number} [probability_error]
 * @property {{name: string, chance: number}[]} [styles] if the chances are a model's
 */
/**
 * @typedef {object} Board
 * @property {string[]} marks
 * @property {string[][]} names
 * @property {string[]} row_labels
 * @property {string[]} column_labels
 * @property {boolean} no_touch
 * @property {string | null} sinks
 * @property {Cell[][]} fleet
 * @property {Cell[]} off_board
 * @property {Cell | null} impossible
 * @property {Hint | null} hint
 * @property {{fates: ("afloat" | "perhaps_sunk" | "sunk")[], wreckage: Cell[], doubts: {cell: Cell, lengths: number[]}[]}} casualties
 * @property {number} earlier_games
 * @property {boolean} is_remembered
 * @property {Rival | null} rival what to store of the opponent, if that has changed
 */
/** @typedef {{history: string | null, last: {seed: string, before: string | null} | null}} Rival */
/** @typedef {Board & import("../common/remarks.js").Remarks} Reply */
/** @typedef {import("../common/asker.js").Question} Question */
/** @typedef {typeof FRESH} State */

/** A rule that is empty is as the fleet's preset has it. */
export const FRESH = {
  fleet: "classic",
  own: "4,3,2",
  size: "",
  apart: "",
  sinks: "",
  opponent: "random",
  /** The name of a remembered opponent. */
  rival: "",
  /** Tells one game from the next, and breaks ties between shots. */
  seed: "",
  /** The shots in order, such as `B7 miss,C2 hit`. */
  log: "",
  /** Shots of unknown order, from a link of the first release. */
  picture: "",
  /** The cell that the next report is about, if it is not the suggested one. */
  aim: "",
  /** The seed of the player's own fleet, once that is hidden. */
  hiding: "",
};
export const LINKED = ["fleet", "own", "size", "apart", "sinks", "opponent", "seed", "log", "picture"];

/**
 * A shot that was reported before keeps its place in the order. An empty report takes it back.
 * @param {State} state
 * @param {string[][]} names of the board's cells
 * @param {string} cell
 * @param {string} report
 * @returns {Partial<State>}
 */
export function reported({ log, picture }, names, cell, report) {
  const shots = log.split(",").filter(Boolean);
  const earlier = shots.findIndex((shot) => shot.startsWith(`${cell} `));
  shots.splice(earlier < 0 ? shots.length : earlier, 1, ...(report ? [`${cell} ${report}`] : []));
  const rows = picture.split("/").map((marks, row) => [...marks].map((mark, col) => (names[row]?.[col] === cell ? "." : mark)).join(""));
  return { log: shots.join(","), picture: rows.join("/"), aim: "" };
}

/** @param {State} state */
export const shotCount = ({ log, picture }) => log.split(",").filter(Boolean).length + picture.replace(/[./]/g, "").length;

/** @param {State} state */
function rulesOf({ fleet, own, size, apart, sinks }) {
  const isDrawn = fleet === "own" && !/\d/.test(own);
  const options = { fleet: fleet !== "own" ? fleet : isDrawn ? "" : own, size, "no-touch": apart, sinks };
  // With a dot, rows such as `xx` over `xx` are one ship, as they are in stored links. The page shows what it took them for.
  return { options, drawn: isDrawn ? `${own}\n\n.` : null };
}

/**
 * @param {State} state
 * @param {Rival | undefined} rival what is stored of the opponent
 * @returns {Question}
 */
export function boardQuestion(state, rival) {
  const stored = { history: rival?.history ?? null, "last-seed": rival?.last?.seed ?? null, "last-before": rival?.last?.before ?? null };
  const { options, drawn } = rulesOf(state);
  return {
    route: "page/ships",
    options: { ...options, opponent: state.opponent, seed: state.opponent === "random" ? "" : state.seed },
    parts: { input: state.log.replaceAll(",", "\n"), picture: state.picture.replaceAll("/", "\n") || null, fleet: drawn, ...stored },
  };
}

/**
 * @param {State} state
 * @returns {Question}
 */
export function hidingQuestion(state) {
  const { options, drawn } = rulesOf(state);
  return { route: "ships/place", options: { ...options, style: "evasive", seed: state.hiding }, parts: { input: "", fleet: drawn } };
}
