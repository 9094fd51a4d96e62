// Draws the puzzle and its fleet.

import { layOut } from "../battleship/board.js";
import { buttonGrid, make } from "../common/dom.js";

/** @type {Record<string, string>} */
const MEANINGS = { ".": "unknown", o: "water", x: "ship", "<": "left end", ">": "right end", "^": "top end", v: "bottom end", "#": "middle", "@": "ship of one cell" };

/** @param {string} mark */
function part(mark) {
  const drawn = make("i", "part");
  drawn.dataset.part = mark;
  return drawn;
}

export class Board {
  /** @type {HTMLElement[]} */
  buttons = [];
  /** The rows' and then the columns'. @type {HTMLElement[]} */
  #counts = [];
  #size = "";

  /**
   * @param {HTMLElement} grid
   * @param {(at: number) => void} pressed
   */
  constructor(grid, pressed) {
    this.grid = grid;
    this.pressed = pressed;
  }

  /** @param {import("./game.js").Reply} sheet */
  #layOut(sheet) {
    const [width, height] = [sheet.columns.length, sheet.rows.length];
    this.buttons = buttonGrid(width, height, this.pressed);
    this.#counts = Array.from({ length: height + width }, () => make("span", "count"));
    layOut(this.grid, this.buttons, sheet);
    this.grid.children[width].after(make("span", ""));
    sheet.rows.forEach((_, row) => this.buttons[(row + 1) * width - 1].after(this.#counts[row]));
    this.grid.append(make("span", ""), ...this.#counts.slice(height));
  }

  /** @param {import("./game.js").Reply | null} sheet */
  draw(sheet) {
    this.grid.hidden = !sheet?.marks.length;
    if (!sheet?.marks.length) return;
    const size = `${sheet.columns.length}x${sheet.rows.length}`;
    if (size !== this.#size) this.#layOut(sheet);
    this.#size = size;
    const [names, marks] = [sheet.names.flat(), sheet.marks.join("")];
    this.buttons.forEach((each, at) => {
      each.replaceChildren(part(marks[at]));
      each.ariaLabel = `${names[at]} ${MEANINGS[marks[at]]}${sheet.is_given[at] ? ", given" : ""}`;
      each.dataset.cell = names[at];
      each.classList.toggle("given", sheet.is_given[at]);
      each.classList.toggle("best", sheet.hint?.step?.cells.some((cell) => cell.name === names[at]) ?? false);
      each.classList.toggle("wrong", sheet.hint?.wrong?.name === names[at]);
    });
    [...sheet.rows, ...sheet.columns].forEach(({ given, marked }, at) => {
      this.#counts[at].textContent = `${given ?? ""}`;
      this.#counts[at].className = `count ${given === null || marked < given ? "" : marked > given ? "over" : "met"}`;
    });
  }
}

/** @param {number[]} lengths */
export const fleetOf = (lengths) =>
  lengths.map((length) => Object.assign(make("li", "", ...[...(length === 1 ? "@" : `<${"#".repeat(length - 2)}>`)].map(part)), { ariaLabel: `A ship of ${length}` }));
