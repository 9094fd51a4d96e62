import { Asker } from "../common/asker.js";
import { allow, button, byId, fill, make } from "../common/dom.js";
import { newSeed } from "../common/numbers.js";
import { drawStatus } from "../common/remarks.js";
import { evidence, lead, learned, notes, shipsLeft } from "./answer.js";
import { drawOwnFleet, Sea } from "./board.js";
import { boardQuestion, FRESH, hidingQuestion, LINKED, reported } from "./game.js";
import { OneMiss } from "./one-miss.js";
import { Rivals } from "./rivals.js";
import { bindSettings, drawSettings } from "./settings.js";

/** @typedef {import("./game.js").Reply} Reply */

/** @type {import("../common/remarks.js").Wording} */
const WORDING = { fleet: ["Fleet"], size: ["Width and height"] };
/** @type {Record<string, string>} */
const KEYS = { m: "miss", h: "hit", s: "sunk" };

/** @type {import("../screens.js").Screen} */
export const screen = { id: "battleship", name: "Play", fresh: FRESH, linked: LINKED, start };

/**
 * Each report that the rules allow, with its button's label.
 * @param {Reply | null} board
 */
function reportsOf(board) {
  if (board?.sinks !== "named") return board?.sinks === "silent" ? ["Miss", "Hit"] : ["Miss", "Hit", "Sunk"];
  const lengths = [...new Set(board.fleet.map((ship) => ship.length))];
  return ["Miss", ...lengths.map((length) => `Hit ${length}`), ...lengths.map((length) => `Sunk ${length}`)];
}

/** @param {import("../common/game.js").Game<import("./game.js").State>} game */
async function start(game) {
  const rivals = new Rivals();
  const sea = new Sea(byId("sea"), (cell) => game.amend({ aim: cell === game.now.aim ? "" : cell }));
  const oneMiss = new OneMiss(draw);
  /** @type {Asker<{ships: import("./game.js").Cell[][]}>} */
  const hider = new Asker(draw);
  /** @type {Asker<Reply>} */
  const asker = new Asker(() => {
    const board = asker.isBusy ? null : asker.reply;
    if (board?.rival) rivals.store(game.now, board.rival);
    if (!asker.isBusy) hider.ask(game.now.hiding && board?.marks.length ? hidingQuestion(game.now) : null);
    oneMiss.ask(game.now, board);
  });

  const target = () => game.now.aim || (asker.isBusy ? "" : (asker.reply?.hint?.shot?.name ?? ""));
  /** @type {(cell: string, report: string) => void} */
  const report = (cell, report) => game.play(reported(game.now, sea.names, cell, report));
  const startAnew = () => game.play({ log: "", picture: "", aim: "", hiding: "", seed: newSeed() });

  function drawReports() {
    const board = asker.reply;
    if (board?.hint?.shot === null && !game.now.aim) return fill(byId("reports"), button("Play again", startAnew, "main"));
    const buttons = reportsOf(board).map((label) => button(label, () => report(target(), label.toLowerCase()), "main"));
    for (const each of buttons) allow(each, target() !== "");
    const isShot = byId("sea").querySelector(`[data-cell="${game.now.aim}"]:not([data-mark="."])`);
    fill(byId("reports"), ...buttons, isShot && button("Clear", () => report(game.now.aim, "")));
  }

  function draw() {
    const [state, board] = [game.now, asker.reply];
    drawStatus(byId("battleship"), asker, WORDING);
    sea.draw(board, state.aim || (board?.hint?.shot?.name ?? ""), oneMiss.step);
    drawReports();
    fill(byId("sea-answer"), ...lead(state, board));
    fill(byId("ships-left"), ...shipsLeft(board));
    fill(byId("sea-notes"), ...notes(board, report));
    fill(byId("sea-evidence"), ...evidence(board));
    fill(byId("learned"), ...learned(state, board));
    drawSettings(state, asker.isBusy ? null : board, rivals.names);
    oneMiss.draw();
    const ownFleet = !hider.isBusy && board?.marks.length ? hider.reply?.ships : null;
    byId("own-fleet").hidden = !ownFleet;
    if (ownFleet && board) drawOwnFleet(byId("own-fleet"), ownFleet, board);
    fill(byId("hiding-status"), hider.isBusy && "Hiding…", hider.failure && make("span", "fault", "This fleet could not be hidden."));
  }

  byId("new-sea").onclick = startAnew;
  byId("hide-fleet").onclick = () => game.play({ hiding: newSeed() });
  byId("sea").onkeydown = ({ key, target, ctrlKey, metaKey, altKey }) => {
    const cell = target instanceof HTMLElement && target.dataset.cell;
    if (cell && key in KEYS && !(ctrlKey || metaKey || altKey)) report(cell, KEYS[key]);
  };
  bindSettings(game, rivals);
  await rivals.load();
  game.watch((change) => asker.ask(boardQuestion(game.now, rivals.of(game.now)), change));
}
