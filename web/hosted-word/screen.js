import { Asker } from "../common/asker.js";
import { allow, button, byId, fill, find, make, said, tableOf } from "../common/dom.js";
import { counted, newSeed } from "../common/numbers.js";
import { drawStatus } from "../common/remarks.js";
import { questionOf } from "./game.js";

/** @typedef {import("./game.js").Reply} Reply */

/** @param {Reply | null} hosted */
function lead(hosted) {
  if (!hosted?.word) return said("Guess a letter", hosted ? `${counted(hosted.lives_left, "life", "lives")} left` : "");
  return said(hosted.is_won ? "You won" : "You lost", `The word was “${hosted.word}”.`);
}

/** @param {import("./game.js").Turn[]} turns */
function bestGuesses(turns) {
  const rows = turns.map(({ pattern, guess, best, proven }) => [[...pattern].join(" "), guess, `${best ?? "–"}${proven ? "" : " (not proven)"}`]);
  return turns.length ? [make("h2", "", "The best guesses, against an honest host"), tableOf(["The word", "Yours", "Best"], rows)] : [];
}

/** @param {import("../common/game.js").Game<import("./game.js").State>} game */
export function start(game) {
  const host = find("#host", HTMLSelectElement);
  /** @type {Asker<Reply>} */
  const asker = new Asker(draw);
  const startAnew = () => game.play({ seed: newSeed(), shifty: host.value, guesses: "" });
  /** @param {string} letter */
  const mayGuess = (letter) => !asker.reply?.word && asker.reply?.alphabet.includes(letter) === true && !game.now.guesses.includes(letter);
  /** @param {string} letter */
  const guess = (letter) => mayGuess(letter) && game.play({ guesses: game.now.guesses + letter });

  /** @param {string} letter */
  function keyOf(letter) {
    const fate = asker.reply?.missed.includes(letter) ? "missed" : asker.reply?.cells.includes(letter) ? "found" : "";
    const key = Object.assign(button(letter, () => guess(letter), fate), { ariaLabel: `${letter} ${fate}`.trim() });
    allow(key, mayGuess(letter));
    return key;
  }

  function draw() {
    const hosted = asker.reply;
    drawStatus(byId("hosted-word"), asker);
    fill(byId("hosted-answer"), ...lead(hosted));
    fill(byId("hosted-action"), hosted?.word && button("Play again", startAnew, "main"));
    byId("hosted-cells").textContent = hosted?.cells.join(" ") ?? "";
    fill(byId("hosted-keys"), ...(hosted?.alphabet ?? []).map(keyOf));
    fill(byId("best-guesses"), ...bestGuesses(hosted?.turns ?? []));
    host.value = game.now.shifty;
  }

  byId("new-hosted-word").onclick = host.onchange = startAnew;
  byId("hosted-keys").onkeydown = ({ key, ctrlKey, metaKey, altKey }) => void (ctrlKey || metaKey || altKey || guess(key.toLowerCase()));
  game.watch(() => (game.now.seed ? asker.ask(questionOf(game.now)) : game.amend({ seed: newSeed() })));
}
