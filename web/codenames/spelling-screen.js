import { Asker } from "../common/asker.js";
import { allow, button, buttonGrid, byId, fill, make, said } from "../common/dom.js";
import { newSeed } from "../common/numbers.js";
import { drawStatus } from "../common/remarks.js";
import { COLOURS, titleOf } from "./colours.js";
import { brushed, FRESH, isRevealed, LETTERS, questionOf, walked } from "./spelling-game.js";

/** @typedef {import("./spelling-game.js").Step} Step */
/** @typedef {import("./spelling-game.js").Reply} Reply */

const STEP_MS = 550;

/** @param {Step} step */
const deed = ({ letter, cell }) => `${letter} ${!cell || isRevealed(cell) ? "is skipped" : `reveals a ${COLOURS[cell]} cell`}`;

/** @param {Reply | null} reply */
function lead(reply) {
  if (reply?.winner) return [`${titleOf(reply.winner)} won`, reply.has_met_assassin ? "Red revealed the assassin." : "All its cells are revealed."];
  const [best] = reply?.clues ?? [];
  if (!best) return reply?.clues ? ["No clue is safe", "Tap the cell that the team reveals."] : ["No clue yet", ""];
  return [`Say “${best.word} ${best.guesses}”`, best.wins ? "It wins at once." : "No clue wins at once. This reveals the most red cells, and nothing else."];
}

/** @param {import("../common/game.js").Game<import("./spelling-game.js").State>} game */
export function start(game) {
  const buttons = buttonGrid(5, 5, (at) => game.play(brushed(game.now, at)));
  /** @type {Asker<Reply>} */
  const asker = new Asker(draw);
  /** @type {Asker<{colours: string}>} */
  const dealer = new Asker(() => (dealer.reply && !dealer.isBusy ? game.play({ cells: dealer.reply.colours }) : draw()));
  const deal = () => dealer.ask({ route: "page/cards", options: { seed: newSeed() }, parts: { input: "" } });
  let timer = 0;

  /**
   * Shows the team reading a clue, a letter at a time.
   * @param {Step[]} steps
   */
  function walk(steps, count = 1) {
    clearTimeout(timer);
    const taken = steps.slice(0, count);
    const cells = walked(game.now.cells, taken);
    buttons.forEach((each, at) => {
      const [cell, letter] = [cells[at] ?? "n", LETTERS[at]];
      const colour = cell.toLowerCase();
      each.replaceChildren(`${letter} `, make("small", "", `${isRevealed(cell) ? "✓ " : ""}${COLOURS[colour]}`));
      each.ariaLabel = `${letter} ${COLOURS[colour]}${isRevealed(cell) ? ", revealed" : ""}`;
      each.className = `team ${colour} ${isRevealed(cell) ? "picked" : ""} ${taken.at(-1)?.letter === letter ? "best" : ""}`;
    });
    fill(byId("walk"), ...taken.map((step) => make("li", "", deed(step))));
    if (steps.length) timer = count < steps.length ? setTimeout(walk, STEP_MS, steps, count + 1) : setTimeout(walk, 4 * STEP_MS, []);
  }

  function draw() {
    const { reply } = asker;
    const clues = reply?.clues ?? [];
    const [headline, detail] = lead(reply);
    drawStatus(byId("spelling"), dealer.isBusy || dealer.failure ? dealer : asker);
    fill(byId("spelling-answer"), ...said(headline, detail));
    const action = reply?.winner ? button("Play again", deal, "main") : clues[0] && button("Play this clue", () => game.play({ cells: walked(game.now.cells, clues[0].steps) }), "main");
    const watchers = clues.map(({ word, guesses, steps }) => button(`${word} ${guesses}`, () => walk(steps)));
    for (const each of [action, ...watchers]) if (each) allow(each, !asker.isBusy);
    fill(byId("spelling-action"), action);
    fill(byId("watchers"), ...watchers);
    byId("watching").hidden = !clues.length;
    byId("spelling-example").hidden = game.now.cells !== FRESH.cells;
    walk([]);
  }

  byId("code").append(...buttons);
  byId("new-code").onclick = deal;
  game.watch(() => asker.ask(questionOf(game.now)));
}
