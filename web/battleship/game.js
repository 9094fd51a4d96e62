// What a player of Battleship has entered, and the questions that it makes.

import { newSeed } from "../common/numbers.js";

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
/** @typedef {{marks: string[], names: string[][], row_labels: string[], column_labels: string[]}} Grid */
/**
 * @typedef {object} Facts
 * @property {boolean} no_touch
 * @property {string | null} sinks
 * @property {Cell[][]} fleet
 * @property {Cell[]} off_board
 * @property {Cell | null} impossible
 * @property {Hint | null} hint
 * @property {Casualties} casualties
 * @property {number} earlier_games
 * @property {string | null} record the finished game, to store
 */
/**
 * @typedef {object} Casualties
 * @property {("afloat" | "perhaps_sunk" | "sunk")[]} fates
 * @property {Cell[]} wreckage
 * @property {{cell: Cell, lengths: number[]}[]} doubts
 * @property {{cell: Cell, ships: Cell[][]}[]} choices
 */
/** @typedef {Grid & Facts} Board */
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
  /** The game's identity, under which it is stored once, and which breaks ties between shots. */
  seed: "",
  /** The shots in order, such as `B7 miss,C2 hit`. */
  log: "",
  /** Shots of unknown order, as rows of marks with `/` between them. */
  picture: "",
  /** While a board is being copied, the mark that a tap gives. */
  brush: "",
  /** Set once an earlier shot is cleared: the next hit may be what it should have been. */
  mending: "",
  /** The cell that the next report is about, if it is not the suggested one. */
  aim: "",
  /** The seed of the player's own fleet, while that is being hidden. */
  hiding: "",
  /** That fleet and its board as JSON, which no change of rules touches. */
  hidden: "",
};
const LINKED = ["fleet", "own", "size", "apart", "sinks", "opponent", "seed", "log", "picture"];

/** The same rules and opponent, with nothing shot or hidden. */
export const anew = () => ({ log: "", picture: "", aim: "", brush: "", mending: "", hiding: "", hidden: "", seed: newSeed() });

/**
 * Another's game is not one against the chosen opponent.
 * @param {State} now
 * @param {Record<string, string>} linked
 * @returns {Record<string, string>}
 */
const arriving = (now, linked) => (linked.seed && linked.seed === now.seed ? {} : { rival: "", aim: "", brush: "", mending: "", hiding: "", hidden: "" });

/** @param {State} state */
const shotsOf = ({ log }) => log.split(",").filter(Boolean);
/** @param {string} shot */
const cellOf = (shot) => shot.split(" ")[0];

/**
 * The picture with some cells' marks changed. It keeps any marks that are now off the board.
 * @param {State} state
 * @param {string[][]} names of the board's cells
 * @param {Record<string, string>} changes
 */
function repainted({ picture }, names, changes) {
  const rows = picture ? picture.split("/") : [];
  const [width, height] = [Math.max(rows[0]?.length ?? 0, names[0]?.length ?? 0), Math.max(rows.length, names.length)];
  const rowOf = (/** @type {number} */ row) => Array.from({ length: width }, (_, col) => changes[names[row]?.[col]] ?? rows[row]?.[col] ?? ".").join("");
  const painted = Array.from({ length: height }, (_, row) => rowOf(row)).join("/");
  return /[ox#]/.test(painted) ? painted : "";
}

/**
 * A shot that was reported before keeps its place in the order. An empty report takes it back.
 *
 * Only a hit's place beside the sinkings matters: one that comes after a sinking is not on that ship. A hit on a cell of the
 * player's own choice, or after a correction, may have come at any time. So it goes before them all, which claims nothing.
 * @param {State} state
 * @param {string[][]} names of the board's cells
 * @param {string} cell
 * @param {string} report
 * @param {boolean} isSuggested
 * @returns {Partial<State>}
 */
export function reported(state, names, cell, report, isSuggested = false) {
  const shots = shotsOf(state);
  const earlier = shots.findIndex((shot) => cellOf(shot) === cell);
  const isHit = report.startsWith("hit");
  const isMending = earlier >= 0 && earlier < shots.length - 1 && !isHit && !report.startsWith("sunk");
  if (earlier >= 0) shots.splice(earlier, 1);
  const firstSinking = shots.findIndex((shot) => shot.includes(" sunk"));
  const isUnordered = isHit && (!isSuggested || state.mending !== "") && firstSinking >= 0;
  // A sinking that is put right may be the last of its ship's hits, wherever those now stand.
  const place = earlier < 0 || (report.startsWith("sunk") && !shotsOf(state)[earlier].includes(" sunk")) ? shots.length : earlier;
  if (report) shots.splice(isUnordered ? Math.min(firstSinking, place) : place, 0, `${cell} ${report}`);
  return { log: shots.join(","), picture: repainted(state, names, { [cell]: "." }), aim: "", mending: isMending ? "true" : isHit ? "" : state.mending };
}

/**
 * Says which cells sank, by moving their shots to the front: no later hit can then be on that ship.
 * @param {State} state
 * @param {string[][]} names
 * @param {Cell} last the shot that sank it
 * @param {Cell[]} ship
 */
export function sankAs(state, names, last, ship) {
  const cells = ship.map((cell) => cell.name);
  const [own, others] = [true, false].map((isOwn) => shotsOf(state).filter((shot) => cells.includes(cellOf(shot)) === isOwn));
  // The hits of a copied board come before every shot, so only a drawing can leave them out.
  if (state.picture) return { log: others.join(","), picture: repainted(state, names, Object.fromEntries(cells.map((cell) => [cell, "#"]))) };
  return { log: [...own.filter((shot) => cellOf(shot) !== last.name), `${last.name} sunk ${ship.length}`, ...others].join(",") };
}

/**
 * @param {State} state
 * @param {Grid} board
 * @param {string} cell gets the brush's mark, or loses it if it has it
 */
export function painted(state, { names, marks }, cell) {
  const mark = marks.join("")[names.flat().indexOf(cell)] === state.brush ? "." : state.brush;
  return { log: shotsOf(state).filter((shot) => cellOf(shot) !== cell).join(","), picture: repainted(state, names, { [cell]: mark }) };
}

/**
 * Forgets the order, and takes each Sunk for one cell of a sunk ship.
 * @param {State} state
 * @param {Board} board
 */
export function copied(state, { names, marks, off_board: outside }) {
  const changes = Object.fromEntries(names.flat().map((name, at) => [name, marks.join("")[at]]));
  const kept = shotsOf(state).filter((shot) => outside.some(({ name }) => name === cellOf(shot)));
  return { log: kept.join(","), picture: repainted(state, names, changes), brush: "#", aim: "" };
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
 * @param {string[]} earlier the histories of the opponent's other games
 * @returns {Question}
 */
export function boardQuestion(state, earlier) {
  const { options, drawn } = rulesOf(state);
  return {
    route: "page/ships",
    options: { ...options, opponent: state.opponent, seed: state.opponent === "random" ? "" : state.seed },
    parts: { input: state.log.replaceAll(",", "\n"), picture: state.picture.replaceAll("/", "\n") || null, fleet: drawn, games: earlier.length ? JSON.stringify(earlier) : null },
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

/** @type {import("../screens.js").Screen} */
export const screen = { id: "battleship", name: "Best shot", fresh: FRESH, linked: LINKED, arriving, load: () => import("./screen.js"), example: { ...FRESH, log: "E5 miss,F6 miss,D4 hit,D5 hit,D6 sunk 3,G7 miss,H3 hit" } };
