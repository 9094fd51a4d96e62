import { drawOwnFleet, Sea } from "../battleship/board.js";
import { Asker } from "../common/asker.js";
import { button, byId, fill, find, make, said, tableOf } from "../common/dom.js";
import { counted, newSeed, percent } from "../common/numbers.js";
import { drawStatus, faultOf } from "../common/remarks.js";
import { anew, questionOf } from "./game.js";

/** @typedef {import("./game.js").Reply} Reply */
/** @typedef {{name: string, report: string, chance: number, best: string, best_chance: number, exact: boolean}} Reviewed */
/** @typedef {{shots: Reviewed[], costliest: number[], impossible: number, hits: number, expected_hits: number, best_expected_hits: number, exact: boolean}} Review */

/** @param {Reply | null} duel */
function lead(duel) {
  const [mine, its] = [duel?.theirs, duel?.own].map((side) => side?.shots.at(-1));
  if (!duel || !mine) return said("Your shot", "Tap a cell of ruleout's sea. It then shoots at yours, below.");
  const shots = counted(duel.theirs.shots.length, "shot");
  if (duel.winner) return duel.winner === "player" ? said("You won", `You sank its fleet in ${shots}.`) : said("ruleout won", `It sank your fleet in ${shots}. Its ships (◆) are now shown.`);
  return said(`${mine[0].name}: ${mine[1]}`, its ? `ruleout shot at ${its[0].name}: ${its[1]}.` : "");
}

/** @param {Review} review */
function reviewed({ shots, costliest, impossible, hits, expected_hits: promised, best_expected_hits: best, exact }) {
  const costly = costliest.map((number) => `shot ${number} (${shots[number - 1].name})`).join(", ");
  const rows = shots.map((shot, at) => [`${at + 1}. ${shot.name}`, shot.report, percent(shot.chance), shot.best, percent(shot.best_chance)]);
  return [
    make("h2", "", "Your game"),
    make("p", "", `Skill: your shots promised ${promised.toFixed(1)} hits, and the best shots ${best.toFixed(1)}. Luck: ${hits} came.`),
    make("p", "", `${costly ? `Costliest: ${costly}. ` : ""}Shots where no ship could be: ${impossible}.`),
    make("p", "quiet", `The chances ${exact ? "are exact" : "are estimates"}, with every fleet taken as equally likely.`),
    tableOf(["Shot", "Told", "Chance", "Best", "Chance of it"], rows),
  ];
}

/** @param {import("../common/game.js").Game<import("./game.js").State>} game */
export function start(game) {
  const fleet = find("#duel-fleet", HTMLSelectElement);
  const sea = new Sea(byId("their-sea"), (cell) => {
    const shots = game.now.shots.split(",").filter(Boolean);
    if (!asker.isBusy && !asker.reply?.winner && !shots.includes(cell)) game.play({ shots: [...shots, cell].join(",") });
  });
  /** @type {Asker<Review>} */
  const reviewer = new Asker(draw);
  /** @type {Asker<Reply>} */
  const asker = new Asker(() => {
    const duel = asker.isBusy ? null : asker.reply;
    const replies = duel?.own.shots.map(([cell]) => cell.name).join(",");
    if (duel && !duel.fault && replies !== game.now.replies) return game.amend({ replies });
    const log = duel?.winner && duel.theirs.shots.map(([cell, report]) => `${cell.name} ${report}`).join("\n");
    reviewer.ask(log ? { route: "ships/review", options: { fleet: game.now.fleet }, parts: { input: log } } : null);
  });
  const startAnew = () => game.play(anew());

  function draw() {
    const duel = asker.reply;
    drawStatus(byId("duel"), asker);
    fill(byId("duel-answer"), ...lead(duel));
    const shuffle = !game.now.shots && button("Shuffle my fleet", () => game.play({ "own-seed": newSeed() }));
    fill(byId("duel-actions"), duel?.winner ? button("Play again", startAnew, "main") : shuffle);
    fill(byId("review"), ...(reviewer.isBusy ? ["Going through your game…"] : reviewer.failure ? [faultOf(reviewer.failure)] : reviewer.reply ? reviewed(reviewer.reply) : []));
    fleet.value = game.now.fleet;
    if (!duel?.own.marks.length) return;
    sea.draw(duel.theirs, "", { ships: duel.theirs.ships.flat(), shot: undefined });
    drawOwnFleet(byId("own-sea"), duel.own.ships, duel.own);
    byId("afloat").textContent = `Afloat: ${duel.theirs.afloat.join(", ") || "none"}`;
  }

  byId("new-duel").onclick = startAnew;
  fleet.onchange = () => game.play({ ...anew(), fleet: fleet.value });
  game.watch(() => (game.now.seed ? asker.ask(questionOf(game.now)) : game.amend(anew())));
}
