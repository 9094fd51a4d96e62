// The contest's question about a board of tetrominoes, with its proof a step at a time.

import { Asker } from "../common/asker.js";
import { byId } from "../common/dom.js";

/** @typedef {import("./game.js").Cell} Cell */
/** @typedef {{layout: number} | {cell: Cell, hit: Shot, miss: Shot}} Shot */
/** @typedef {{winnable: boolean, layouts: Cell[][], shots: Shot | null}} Proof */
/** @typedef {import("./board.js").Layout & {text: string}} Step */

/**
 * @param {Proof} proof
 * @returns {Step[]}
 */
function stepsOf({ winnable, layouts, shots }) {
  /** @type {(shot: Shot, lead: string, after?: Cell) => Step[]} */
  const follow = (shot, lead, after) =>
    "layout" in shot
      ? [{ text: `${lead}the ships (◆) must be here.`, ships: layouts[shot.layout], shot: after }]
      : [...follow(shot.miss, `Shoot ${shot.cell.name}. If that misses, `, shot.cell), ...follow(shot.hit, "If it hits, ")];
  if (shots) return follow(shots, "Only one layout fits, so ");
  const reason = winnable ? "Shooting every cell is enough." : "Together they defeat every strategy.";
  return layouts.map((ships, at) => ({ text: `Layout ${at + 1} of ${layouts.length} (◆). ${reason}`, ships }));
}

export class OneMiss {
  /** @type {Asker<Proof>} */
  #asker;
  /** The step that is shown, or -1 for the verdict. */
  #shown = -1;

  /** @param {() => void} changed */
  constructor(changed) {
    this.#asker = new Asker(changed);
    byId("next-step").onclick = () => {
      this.#shown = this.#shown + 1 < this.#steps.length ? this.#shown + 1 : -1;
      changed();
    };
  }

  get #proof() {
    return this.#asker.isBusy ? null : this.#asker.reply;
  }

  get #steps() {
    return this.#proof ? stepsOf(this.#proof) : [];
  }

  /** @returns {Step | undefined} */
  get step() {
    return this.#steps[this.#shown];
  }

  /**
   * A board that the contest does not allow is refused, and then nothing is shown.
   * @param {import("./game.js").State} state
   * @param {import("./game.js").Board | null} board
   */
  ask({ fleet }, board) {
    const rows = fleet === "tetrominoes" && board?.sinks === "silent" && !board.no_touch && board.hint ? board.marks : null;
    this.#shown = -1;
    this.#asker.ask(rows && { route: "ships/solve", parts: { input: `${rows[0].length} ${rows.length}\n${rows.join("\n")}` } });
  }

  draw() {
    byId("one-miss").hidden = !this.#proof;
    const verdict = this.#proof?.winnable ? "Yes: you can be sure to find every ship." : "No: a second miss cannot be ruled out.";
    byId("one-miss-answer").textContent = this.step?.text ?? verdict;
    byId("next-step").textContent = this.step ? "Next" : "Show why";
  }
}
