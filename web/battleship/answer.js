// Words the library's answer.

import { button, isolated, make, said } from "../common/dom.js";
import { counted, percent } from "../common/numbers.js";
import { shotCount } from "./game.js";

/** @typedef {import("./game.js").Board} Board */
/** @typedef {import("./game.js").Cell} Cell */
/** @typedef {import("./game.js").State} State */

const FATES = { afloat: "afloat", perhaps_sunk: "perhaps sunk", sunk: "sunk" };
const LIKELY_STYLES = 3;

/**
 * @param {State} state
 * @param {Board | null} board
 */
export function lead(state, board) {
  const { shot, probabilities, exact, styles } = board?.hint ?? {};
  if (state.brush) return said("Copy the board", "Choose a mark, and tap its cells. Mark every cell of a sunk ship as Sunk.");
  if (state.aim) return said(`Your shot: ${state.aim}`, shot ? `The best is ${shot.name}.` : "");
  if (board?.impossible) return said(`Check ${board.impossible.name}`, "Correct it, an earlier cell or the rules.");
  if (shot === null) return said("You won", `Every ship is found, in ${counted(shotCount(state), "shot")}.`);
  if (!shot || !probabilities) return said("No shot yet", "");
  const kind = styles ? ", by a model of people" : exact ? "" : ", as an estimate";
  return said(`Shoot ${shot.name}`, `${percent(probabilities[shot.row][shot.col])} to hit${kind}`);
}

/** @param {Board | null} board */
export function evidence(board) {
  if (!board?.hint) return [];
  const { certain, exact, arrangements, probability_error: error = 0 } = board.hint;
  const count = exact
    ? `Arrangements that fit: exactly ${BigInt(arrangements).toLocaleString("en")}.`
    : `An estimate: about ${Number(arrangements).toExponential(2)} arrangements, with a standard error of up to ${(100 * error).toFixed(2)} points in a cell.`;
  return [certain.length > 0 && make("p", "", `Certain: ${certain.map((cell) => cell.name).join(", ")}.`), make("p", "quiet", count)];
}

/** @param {Board | null} board */
export function shipsLeft(board) {
  return (board?.casualties.fates ?? []).map((fate, index) => {
    const length = board?.fleet[index].length;
    return Object.assign(make("li", fate, `${length}${fate === "perhaps_sunk" ? "?" : ""}`), { ariaLabel: `${length} ${FATES[fate]}` });
  });
}

/**
 * @param {Board | null} board
 * @param {(cell: string, report: string) => void} report
 * @param {(last: Cell, ship: Cell[]) => void} sank
 */
export function notes(board, report, sank) {
  const choices = (board?.casualties.choices ?? []).map(({ cell, ships }) => {
    const buttons = ships.map((ship) => button(ship.map(({ name }) => name).join(" "), () => sank(cell, ship), "inline"));
    return make("p", "", `If you know which cells sank at ${cell.name}: `, ...buttons);
  });
  const doubts = (board?.casualties.doubts ?? []).map(({ cell, lengths }) => {
    const choices = lengths.map((length) => button(`${length} long`, () => report(cell.name, `sunk ${length}`), "inline"));
    return make("p", "", `If you were told which ship sank at ${cell.name}: `, ...choices);
  });
  const outside = board?.off_board.map((cell) => cell.name).join(", ");
  return outside ? [...doubts, ...choices, make("p", "warning", `Kept, but off this board: ${outside}.`)] : [...doubts, ...choices];
}

/**
 * @param {State} state
 * @param {Board | null} board
 */
export function learned({ rival, picture }, board) {
  if (!board?.hint?.styles) return [];
  const likely = board.hint.styles.toSorted((a, b) => b.chance - a.chance).slice(0, LIKELY_STYLES);
  const fate = board.record ? ", which is now remembered" : picture ? ", which is not remembered since it was copied in" : "";
  const games = `${counted(board.earlier_games, "earlier game")} and this one${fate}`;
  const source = rival ? ["What the model makes of ", isolated(rival), `, from ${games}:`] : ["What the model makes of this game:"];
  return [make("p", "", ...source), make("ul", "", ...likely.map(({ name, chance }) => make("li", "", `${name}: ${percent(chance)}`)))];
}
