import { latestOnly } from "./api.js";
import { buttonGrid, find, make } from "./dom.js";
import { fromUrl, toUrl } from "./state.js";

/** @typedef {{letter: string, cell: string | null}} Step */
/** @typedef {{word: string, guesses: number, wins: boolean, steps: Step[]}} Clue */

const EXAMPLE = "rBbRrNRbRnRBNnbBNrRrNxBNB";
/** @type {Record<string, string>} */
const TEAMS = { r: "red", b: "blue", n: "neutral", x: "assassin" };
const STEP_MS = 550;

const [clues, walk] = ["#clues", "#walk"].map((id) => find(id, HTMLElement));
const buttons = buttonGrid(5, 5, brush);
const ask = latestOnly("codenames", () => clues.replaceChildren());
let cells = [...EXAMPLE];
let timer = 0;

/** @param {string} cell */
const isRevealed = (cell) => cell !== cell.toLowerCase();

/** @param {Step[]} walked */
function paint(walked) {
  buttons.forEach((button, index) => {
    const letter = String.fromCharCode(97 + index);
    const isOpen = isRevealed(cells[index]) || walked.some((step) => step.letter === letter);
    button.replaceChildren(`${letter} `, make("small", "", `${isOpen ? "✓ " : ""}${TEAMS[cells[index].toLowerCase()]}`));
    button.ariaLabel = `${letter} ${TEAMS[cells[index].toLowerCase()]}${isOpen ? ", revealed" : ""}`;
    button.dataset.cell = cells[index];
    button.className = `${isOpen ? "revealed" : ""} ${walked.at(-1)?.letter === letter ? "best" : ""}`;
  });
}

/** @param {Step[]} steps */
function watch(steps, count = 1) {
  clearTimeout(timer);
  /** @param {Step} step */
  const deed = ({ letter, cell }) => `${letter} ${!cell || isRevealed(cell) ? "is skipped" : `reveals a ${TEAMS[cell]} cell`}`;
  walk.replaceChildren(...steps.slice(0, count).map((step) => make("li", "", deed(step))));
  paint(steps.slice(0, count));
  timer = count < steps.length ? setTimeout(watch, STEP_MS, steps, count + 1) : setTimeout(paint, 4 * STEP_MS, []);
}

/** @param {number} index */
function brush(index) {
  const [cell, { value }] = [cells[index], find("#brushes :checked", HTMLInputElement)];
  cells[index] = value !== "reveal" ? value : isRevealed(cell) ? cell.toLowerCase() : cell.toUpperCase();
  update();
}

function update() {
  toUrl({ cells: cells.join("") });
  watch([]);
  ask(async (post) => {
    /** @type {{clues: Clue[]}} */
    const reply = await (await post("codenames/hint", {}, { input: cells.join("").replace(/.{5}/g, "$&\n") })).json();
    const [best] = reply.clues;
    const choices = reply.clues.map(({ word, guesses, steps }) => Object.assign(make("button", "", `${word} ${guesses}`), { onclick: () => watch(steps) }));
    const worth = best?.wins ? "These clues win at once." : "No clue wins at once. These reveal the most red cells, and nothing else.";
    clues.replaceChildren(make("p", "headline", best ? `Say “${best.word} ${best.guesses}”` : "No clue is safe"));
    if (best) clues.append(make("p", "", `${worth} Pick one to watch the team read it.`), make("div", "row", ...choices));
  });
}

export function start() {
  cells = [...(fromUrl("cells", "").match(/^[rbnx]{25}$/i)?.[0] ?? EXAMPLE)];
  find("#cards", HTMLElement).append(...buttons);
  update();
}
