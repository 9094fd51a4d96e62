import { Asker } from "../common/asker.js";
import { allow, button, byId, fill, make } from "../common/dom.js";
import { newSeed } from "../common/numbers.js";
import { drawStatus } from "../common/remarks.js";
import { evidence, lead, learned, notes, shipsLeft } from "./answer.js";
import { drawOwnFleet, Sea } from "./board.js";
import { anew, boardQuestion, copied, hidingQuestion, painted, reported, sankAs } from "./game.js";
import { OneMiss } from "./one-miss.js";
import { Rivals } from "./rivals.js";
import { bindRivalsFile } from "./rivals-file.js";
import { bindSettings, drawSettings } from "./settings.js";

/** @typedef {import("./game.js").Reply} Reply */

/** @type {import("../common/remarks.js").Wording} */
const WORDING = { fleet: ["Fleet"], size: ["Width and height"] };
/** @type {Record<string, string>} */
const KEYS = { m: "miss", h: "hit", s: "sunk" };
const BRUSHES = { o: "Miss", x: "Hit", "#": "Sunk" };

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
export async function start(game) {
  const rivals = new Rivals();
  const sea = new Sea(byId("sea"), pressCell);
  const oneMiss = new OneMiss(draw);
  /** @type {Asker<{ships: import("./game.js").Cell[][]}>} */
  const hider = new Asker(() => {
    if (hider.isBusy || !hider.reply || !asker.reply) return draw();
    const { names, row_labels, column_labels } = asker.reply;
    const hidden = JSON.stringify({ ships: hider.reply.ships, names, row_labels, column_labels });
    hider.ask(null);
    game.amend({ hidden, hiding: "" });
  });
  /** @type {Asker<Reply>} */
  const asker = new Asker(() => {
    const board = asker.isBusy ? null : asker.reply;
    if (board?.record) rivals.file(game.now, board.record);
    hider.ask(game.now.hiding && board?.marks.length ? hidingQuestion(game.now) : null);
    oneMiss.ask(game.now, board);
  });

  const isOver = () => !asker.isBusy && asker.reply?.hint?.shot === null;
  const isShot = (/** @type {string} */ cell) => byId("sea").querySelector(`[data-cell="${cell}"]:not([data-mark="."])`) !== null;
  const suggested = () => (asker.isBusy ? "" : (asker.reply?.hint?.shot?.name ?? ""));
  const target = () => game.now.aim || suggested();
  const startAnew = () => game.play(anew());

  /** @type {(cell: string, report: string) => void} */
  function report(cell, report) {
    if (!isOver() || isShot(cell)) game.play(reported(game.now, sea.names, cell, report, cell === suggested()));
  }

  /** @param {string} cell */
  function pressCell(cell) {
    if (game.now.brush) asker.reply && game.play(painted(game.now, asker.reply, cell));
    else if (!isOver() || isShot(cell)) game.amend({ aim: cell === game.now.aim ? "" : cell });
  }

  function brushes() {
    const marks = Object.entries(BRUSHES).filter(([brush]) => brush !== "#" || asker.reply?.sinks !== "silent");
    const buttons = marks.map(([brush, label]) => Object.assign(button(label, () => game.amend({ brush })), { ariaPressed: String(brush === game.now.brush) }));
    return [...buttons, button("Done", () => game.amend({ brush: "" }))];
  }

  function drawReports() {
    const board = asker.reply;
    if (game.now.brush) return fill(byId("reports"), ...brushes());
    if (board?.hint?.shot === null && !game.now.aim) return fill(byId("reports"), button("Play again", startAnew, "main"));
    const buttons = reportsOf(board).map((label) => button(label, () => report(target(), label.toLowerCase()), "main"));
    for (const each of buttons) allow(each, target() !== "");
    fill(byId("reports"), ...buttons, isShot(game.now.aim) && button("Clear", () => report(game.now.aim, "")));
  }

  /** A sinking that cannot be is often one cell of a sunk ship on a board that is being copied. */
  function offerToCopy() {
    const board = asker.reply;
    if (!board?.impossible || game.now.brush || !game.now.log.includes(" sunk")) return [];
    return [button("I am copying a board", () => game.play(copied(game.now, board)), "inline")];
  }

  function draw() {
    const [state, board] = [game.now, asker.reply];
    drawStatus(byId("battleship"), asker, WORDING, offerToCopy());
    sea.draw(board, state.brush ? "" : state.aim || (board?.hint?.shot?.name ?? ""), oneMiss.step);
    drawReports();
    fill(byId("sea-answer"), ...lead(state, board));
    fill(byId("ships-left"), ...shipsLeft(board));
    fill(byId("sea-notes"), ...notes(board, report, (last, ship) => game.play(sankAs(game.now, sea.names, last, ship))));
    fill(byId("sea-evidence"), ...evidence(board));
    fill(byId("learned"), ...learned(state, board));
    drawSettings(state, asker.isBusy ? null : board, rivals.names);
    oneMiss.draw();
    const own = state.hidden && JSON.parse(state.hidden);
    byId("own-fleet").hidden = !own;
    if (own) drawOwnFleet(byId("own-fleet"), own.ships, own);
    byId("copy-board").hidden = state.brush !== "";
    fill(byId("hiding-status"), hider.isBusy && "Hiding…", hider.failure && make("span", "fault", "This fleet could not be hidden."));
  }

  byId("new-sea").onclick = startAnew;
  byId("hide-fleet").onclick = () => (!game.now.hidden || confirm("Replace the fleet that is hidden now?")) && game.play({ hiding: newSeed() });
  byId("copy-board").onclick = () => game.amend({ brush: "o", aim: "" });
  byId("sea").onkeydown = ({ key, target, repeat, ctrlKey, metaKey, altKey }) => {
    const cell = target instanceof HTMLElement && target.dataset.cell;
    if (cell && key in KEYS && !(repeat || ctrlKey || metaKey || altKey)) report(cell, KEYS[key]);
  };
  bindSettings(game, rivals, isOver);
  /** @param {import("../common/game.js").Change} change */
  const ask = (change) => asker.ask(boardQuestion(game.now, rivals.otherGames(game.now)), change);
  await rivals.load();
  bindRivalsFile(rivals, () => ask("amendment"));
  game.watch(ask);
}
