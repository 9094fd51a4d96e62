// Words the library's answer.

import { isolated, make, said } from "../common/dom.js";
import { counted, percent } from "../common/numbers.js";

/** @typedef {import("./game.js").Position} Position */

const SHOWN_WORDS = 8;

/**
 * @param {Position | null} position
 * @param {string} letter the one being placed
 */
export function lead(position, letter) {
  if (!position?.hint) return said(["How many letters?"], "Type the length of the word below.");
  const { guess, letters, lives_left: lives } = position.hint;
  const left = `${counted(lives, "life", "lives")} left`;
  if (letter && letter !== guess) return said(["Where is ", isolated(letter), "?"], left);
  if (position.end === "won") return said(["You won: ", isolated(position.cells.join(""))], left);
  if (position.end === "lost") return said(["You lost"], "No life is left.");
  if (!guess) return said(["No word fits"], "Check the letters, or choose another list.");
  const chance = letters.find((each) => each.letter === guess)?.hit_chance;
  return said(["Guess ", isolated(guess)], chance === undefined ? left : `${percent(chance)} to be there · ${left}`);
}

/**
 * @param {import("./game.js").Fits} fits
 * @param {(Node | string)[]} subject
 */
function fitting({ candidates, words, word_chances: chances }, subject) {
  const items = words.slice(0, SHOWN_WORDS).map((word, at) => make("li", "", isolated(word), chances ? make("small", "", ` ${percent(chances[at])}`) : ""));
  return [make("p", "", ...subject, `${counted(candidates, "listed word fits", "listed words fit")}${items.length ? ":" : "."}`), make("ul", "chips", ...items)];
}

/** @param {Position | null} position */
export function evidence(position) {
  if (!position?.hint || position.end === "won") return [];
  const { parts, win_chance: chance, proven, unlisted_chance: unlisted, unlisted_words: guessed = [] } = position.hint;
  const words = parts?.length ? parts.flatMap((part) => fitting(part, [isolated(part.pattern), ": "])) : fitting(position.hint, []);
  if (position.end) return words;
  const basis = unlisted !== undefined ? "by a model of the words that people choose" : proven ? "proven the best, if each listed word is as likely" : "not proven the best";
  const beyond = unlisted ? `The model gives ${percent(unlisted)} to a word that is not listed${guessed.length ? `, such as ${guessed.slice(0, 3).join(", ")}` : ""}.` : "";
  return [...words, make("p", "quiet", `Chance to win: ${percent(chance)}, ${basis}. ${beyond}`)];
}
