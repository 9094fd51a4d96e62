import { latestOnly } from "./api.js";
import { find, make, percent } from "./dom.js";
import { fromUrl, recallFile, remember, rememberFile, toUrl } from "./state.js";

/**
 * @typedef {object} Hint
 * @property {string | null} guess
 * @property {number} win_chance
 * @property {boolean} proven
 * @property {number} lives_left
 * @property {number} candidates
 * @property {string[]} words
 * @property {number[]} word_chances
 * @property {string[]} unlisted_words
 * @property {{letter: string, hit_chance: number, win_chance: number}[]} letters
 */

const [pattern, length, lives, missed, file] = ["#pattern", "#length", "#lives", "#missed", "#words"].map((id) => find(id, HTMLInputElement));
const answer = find("#hangman-answer", HTMLElement);
const builtIn = find("#built-in", HTMLElement);
const keys = [..."abcdefghijklmnopqrstuvwxyz"].map((letter) => make("button", "", letter));
const ask = latestOnly("hangman", () => answer.replaceChildren());
let words = recallFile("words");

function update() {
  toUrl({ pattern: pattern.value, missed: missed.value, lives: lives.value });
  builtIn.hidden = !words;
  for (const key of keys) key.ariaPressed = String(missed.value.toLowerCase().includes(key.innerText));
  ask(async (post) => {
    const options = { missed: missed.value, lives: lives.value || "6" };
    show(await (await post("hangman/hint", options, { input: pattern.value, words })).json());
  });
}

/** @param {Hint} hint */
function show(hint) {
  /** @type {(tag: string, cells: string[]) => HTMLElement} */
  const row = (tag, cells) => make("tr", "", ...cells.map((cell) => make(tag, "", cell)));
  const letters = hint.letters.map(({ letter, hit_chance, win_chance }) => row("td", [letter, percent(hit_chance), percent(win_chance)]));
  const listed = hint.words.map((word, index) => `${word} (${percent(hint.word_chances[index])})`).join(", ");
  const ending = hint.lives_left ? (hint.proven ? "Solved" : "No letter is left") : "No lives are left";
  answer.replaceChildren(make("p", "headline", hint.guess ? `Guess “${hint.guess}”` : ending));
  if (hint.guess) {
    const chance = `${percent(hint.win_chance)} chance of winning (${hint.proven ? "proven" : "an estimate"}). Lives left: ${hint.lives_left}.`;
    answer.append(make("p", "", chance), make("table", "", row("th", ["Letter", "Hits", "Wins"]), ...letters));
  }
  answer.append(make("h2", "", `Listed words that fit: ${hint.candidates}`), make("p", "", listed || "None, so the hint goes by spelling."));
  if (hint.unlisted_words.length) answer.append(make("h2", "", "Likely spellings"), make("p", "", hint.unlisted_words.join(", ")));
}

export function start() {
  [pattern.value, missed.value, lives.value] = [fromUrl("pattern", "_a___a_"), fromUrl("missed", "eo"), fromUrl("lives", "6")];
  length.valueAsNumber = pattern.value.length;
  find("#keys", HTMLElement).append(...keys);
  for (const key of keys) {
    key.onclick = () => {
      missed.value = key.ariaPressed === "true" ? missed.value.toLowerCase().replaceAll(key.innerText, "") : missed.value + key.innerText;
      update();
    };
  }
  pattern.oninput = () => {
    length.valueAsNumber = pattern.value.length;
    update();
  };
  length.oninput = () => {
    if (!length.value || !length.checkValidity()) return;
    [pattern.value, missed.value] = ["_".repeat(length.valueAsNumber), ""];
    update();
  };
  missed.oninput = lives.oninput = update;
  file.onchange = () => {
    words = file.files?.[0] ?? words;
    if (words) rememberFile("words", words);
    update();
  };
  builtIn.onclick = () => {
    [words, file.value] = [null, ""];
    remember("words", null);
    update();
  };
  update();
}
