// Draws the boards.

import { buttonGrid, make } from "../common/dom.js";

/** @typedef {import("./game.js").Cell} Cell */
/** @typedef {import("./game.js").Board} Board */
/** @typedef {import("./game.js").Grid} Grid */
/** @typedef {{ships: Cell[], shot?: Cell}} Layout */

/** @type {Record<string, [symbol: string, meaning: string]>} */
export const MARKS = { o: ["○", "miss"], x: ["✕", "hit"], "#": ["■", "sunk"] };

/**
 * Lays out cells under the columns' letters and beside the rows' numbers.
 * @param {HTMLElement} grid
 * @param {HTMLElement[]} cells
 * @param {Omit<Grid, "marks">} board
 */
export function layOut(grid, cells, { row_labels, column_labels }) {
  const width = column_labels.length;
  const edge = (/** @type {string} */ text) => make("span", "edge", text);
  grid.style.setProperty("--columns", String(width));
  grid.replaceChildren(edge(""), ...column_labels.map(edge));
  for (const [row, label] of row_labels.entries()) grid.append(edge(label), ...cells.slice(row * width, (row + 1) * width));
}

/**
 * @param {number | undefined} chance
 * @returns {[symbol: string, meaning: string]}
 */
function wordChance(chance) {
  if (chance === undefined) return ["", "not shot"];
  if (chance === 0) return ["–", "no ship"];
  const rounded = chance === 1 ? 100 : Math.min(Math.round(100 * chance), 99);
  return [`${rounded}`, `${rounded} percent`];
}

/** The opponent's board. */
export class Sea {
  /** @type {HTMLElement[]} */
  #buttons = [];
  #width = 0;
  /** Of the cells that were last drawn. @type {string[][]} */
  names = [];

  /**
   * @param {HTMLElement} grid
   * @param {(cell: string) => void} pressed
   */
  constructor(grid, pressed) {
    this.grid = grid;
    this.pressed = pressed;
  }

  /** @param {number} index */
  #nameAt(index) {
    return this.names[Math.floor(index / this.#width)][index % this.#width];
  }

  /**
   * @param {(Grid & Partial<Board>) | null} board
   * @param {string} aim
   * @param {Layout} [layout] is shown in place of the chances
   */
  draw(board, aim, layout) {
    this.grid.hidden = !board?.marks.length;
    if (!board?.marks.length) return;
    this.names = board.names;
    const [width, marks] = [board.marks[0].length, board.marks.join("")];
    if (width !== this.#width || marks.length !== this.#buttons.length) {
      this.#width = width;
      this.#buttons = buttonGrid(width, board.marks.length, (index) => this.pressed(this.#nameAt(index)));
      layOut(this.grid, this.#buttons, board);
    }
    const chances = layout ? [] : (board.hint?.probabilities.flat() ?? []);
    const hottest = Math.max(1e-9, ...chances.filter((_, index) => marks[index] === "."));
    this.#buttons.forEach((button, index) => {
      const name = this.#nameAt(index);
      const isThis = (/** @type {Cell | null | undefined} */ cell) => cell?.name === name;
      const mark = board.casualties?.wreckage.some(isThis) ? "#" : marks[index];
      const isShip = layout?.ships.some(isThis);
      const [symbol, meaning] = MARKS[mark] ?? (isShip ? ["◆", "ship"] : wordChance(chances[index]));
      const isBest = isThis(layout ? layout.shot : board.hint?.shot);
      button.textContent = symbol;
      button.ariaLabel = `${name} ${meaning}${isBest ? ", best shot" : ""}`;
      Object.assign(button.dataset, { mark, cell: name });
      button.classList.toggle("best", layout ? isBest : name === aim);
      button.classList.toggle("wrong", isThis(board.impossible));
      button.style.setProperty("--heat", String(layout ? Number(isShip) : (chances[index] ?? 0) / hottest));
    });
  }
}

/**
 * @param {HTMLElement} grid
 * @param {Cell[][]} ships
 * @param {Omit<Grid, "marks"> & Partial<Grid>} board with any shots at them
 */
export function drawOwnFleet(grid, ships, board) {
  const marks = board.marks?.join("") ?? "";
  const cells = board.names.flat().map((name, at) => {
    const ship = ships.find((cells) => cells.some((cell) => cell.name === name));
    const cell = make("span", ship ? "cell ship" : "cell", MARKS[marks[at]]?.[0] ?? (ship ? `${ship.length}` : ""));
    cell.classList.toggle("struck", marks[at] in MARKS);
    return cell;
  });
  layOut(grid, cells, board);
  grid.ariaLabel = `Your ships: ${ships.map((ship) => ship.map((cell) => cell.name).join(" ")).join("; ")}`;
}
