import { Asker } from "../common/asker.js";
import { allow, button, byId, copyButton, fill, make } from "../common/dom.js";
import { newSeed } from "../common/numbers.js";
import { drawStatus } from "../common/remarks.js";
import { lead, trial } from "./answer.js";
import { Board, fleetOf } from "./board.js";
import { marked, questionOf, starting } from "./game.js";

/** @typedef {import("./game.js").Reply} Reply */

/** What a tap makes of each mark. @type {Record<string, string>} */
const NEXT = { ".": "o", o: "x", x: "." };
/** @type {Record<string, string>} */
const KEYS = { o: "o", w: "o", x: "x", s: "x", Backspace: ".", Delete: "." };

/** @param {import("../common/game.js").Game<import("./game.js").State>} game */
export function start(game) {
  const board = new Board(byId("sheet"), (at) => mark(at, NEXT[game.now.marks[at] ?? "."] ?? "."));
  /** @type {Asker<Reply>} */
  const asker = new Asker(draw);
  /** Composes a puzzle, or checks a typed one, which replaces the one in hand only if it can be read. @type {Asker<Reply & {puzzle?: string}>} */
  const fetcher = new Asker(() => {
    const reply = fetcher.isBusy ? null : fetcher.reply;
    if (!reply || reply.fault) return draw();
    const next = starting(reply.puzzle ?? game.now.typed);
    fetcher.ask(null);
    if (game.now.puzzle) game.play(next);
    else game.amend(next);
    scrollTo(0, 0);
  });
  const compose = () => fetcher.ask({ route: "ships/compose", options: { level: game.now.level, seed: newSeed() }, parts: { input: "" } });

  /** @type {(at: number, next: string) => void} */
  function mark(at, next) {
    if (!asker.reply?.is_given[at] && !asker.reply?.is_solved) game.play(marked(game.now, [[at, next]]));
  }

  function action() {
    const { hint, is_solved: isSolved, verdict, columns } = asker.reply ?? {};
    const at = (/** @type {import("./game.js").Marked} */ { row, col }) => row * (columns?.length ?? 0) + col;
    const [step, wrong] = [hint?.step, hint?.wrong];
    if (isSolved || !verdict || verdict === "none") return button("Another puzzle", compose, "main");
    if (wrong) return button("Clear it", () => game.play(marked(game.now, [[at(wrong), "."]])), "main");
    if (step) return button("Mark these cells", () => game.play(marked(game.now, step.cells.map((cell) => [at(cell), cell.mark]))), "main");
    return button("Hint", () => game.amend({ hint: "true" }), "main");
  }

  function draw() {
    const [sheet, main] = [asker.reply, action()];
    drawStatus(byId("solitaire"), fetcher.isBusy || fetcher.failure || fetcher.reply ? fetcher : asker, { line: ["Line"] });
    fill(byId("solitaire-answer"), ...lead(sheet));
    allow(main, !asker.isBusy);
    fill(byId("solitaire-action"), main);
    board.draw(sheet);
    fill(byId("solitaire-fleet"), ...fleetOf(sheet?.fleet ?? []));
    const failure = sheet?.hint?.step?.failure;
    fill(byId("trial"), failure && make("h2", "", "Why"), failure && trial(failure));
  }

  byId("sheet").onkeydown = ({ key, target, ctrlKey, metaKey, altKey }) => {
    const at = board.buttons.findIndex((each) => each === target);
    if (at >= 0 && key in KEYS && !(ctrlKey || metaKey || altKey)) mark(at, KEYS[key]);
  };
  byId("new-puzzle").onclick = compose;
  byId("use-typed").onclick = () => fetcher.ask(questionOf(starting(game.now.typed)));
  byId("puzzle-link").append(copyButton("Copy a link to this puzzle", () => location.href));
  game.watch(() => {
    if (!game.now.puzzle) return compose();
    fetcher.ask(null);
    asker.ask(questionOf(game.now));
  });
}
