import { latestOnly } from "./api.js";
import { buttonGrid, find, make, percent } from "./dom.js";
import { fromUrl, toUrl } from "./state.js";

/** @typedef {{row: number, col: number, name: string}} Cell */
/** @typedef {{arrangements: string, probabilities: number[][], shot: Cell | null, certain: Cell[], exact: boolean, probability_error?: number}} Hint */
/** @typedef {{layout: number} | {cell: Cell, hit: Shot, miss: Shot}} Shot */
/** @typedef {{winnable: boolean, layouts: Cell[][], shots: Shot | null}} Proof */
/** @typedef {{text: string, ships: Cell[], shot?: Cell}} Step */

const EXAMPLE = "........../........../.......x../...#....../...#o...../...#.o..../......o.../........../........../..........";
/** @type {Record<string, [string, string]>} */
const MARKS = { o: ["○", "miss"], x: ["✕", "hit"], "#": ["■", "sunk"] };

const sea = find("#sea", HTMLElement);
const answer = find("#sea-answer", HTMLElement);
const fleet = find("#fleet", HTMLSelectElement);
const own = find("#own", HTMLTextAreaElement);
const [width, height, apart, silent] = ["#width", "#height", "#apart", "#silent"].map((id) => find(id, HTMLInputElement));
const [undo, nextStep] = ["#undo", "#next-step"].map((id) => find(id, HTMLButtonElement));
const oneMiss = find("#one-miss", HTMLElement);
const oneMissAnswer = find("#one-miss-answer", HTMLElement);

/** @type {string[]} */
let rows = [];
/** @type {string[][]} */
const earlier = [];
/** @type {HTMLElement[]} */
let buttons = [];
/** @type {Hint | null} */
let hint = null;
/** @type {Step[]} */
let steps = [];
const ask = latestOnly("battleship", () => {
  [hint, oneMiss.hidden] = [null, true];
  answer.replaceChildren();
  paint();
});

/** @param {number} index */
const nameOf = (index) => String.fromCharCode(65 + (index % rows[0].length)) + (Math.floor(index / rows[0].length) + 1);

/** @param {Step} [step] */
function paint(step) {
  const [marks, chances] = [rows.join(""), hint?.probabilities.flat() ?? []];
  const hottest = Math.max(1e-9, ...chances.filter((_, index) => marks[index] === "."));
  buttons.forEach((button, index) => {
    const [name, chance] = [nameOf(index), chances[index]];
    const isShip = step?.ships.some((cell) => cell.name === name);
    const number = chance === undefined || step ? "" : chance === 0 ? "–" : `${chance === 1 ? 100 : Math.min(Math.round(100 * chance), 99)}`;
    const [symbol, meaning] = MARKS[marks[index]] ?? (isShip ? ["◆", "ship"] : [number, chance === 0 ? "no ship" : number && `${number} percent`]);
    const isBest = (step ? step.shot : hint?.shot)?.name === name;
    button.textContent = symbol;
    button.ariaLabel = `${name} ${meaning}${isBest ? ", best shot" : ""}`;
    button.dataset.mark = marks[index];
    button.classList.toggle("best", isBest);
    button.style.setProperty("--heat", String(step ? Number(isShip) : (chance ?? 0) / hottest));
  });
}

/** @param {string[]} next */
function setBoard(next) {
  const isResized = next.length !== rows.length || next[0].length !== rows[0].length;
  rows = next;
  if (isResized) {
    const columns = rows[0].length;
    [hint, width.valueAsNumber, height.valueAsNumber] = [null, columns, rows.length];
    buttons = buttonGrid(columns, rows.length, cycle);
    sea.style.setProperty("--columns", String(columns));
    sea.replaceChildren(make("span", ""), ...buttons.slice(0, columns).map((_, col) => make("span", "", nameOf(col)[0])));
    rows.forEach((_, row) => sea.append(make("span", "", `${row + 1}`), ...buttons.slice(row * columns, (row + 1) * columns)));
  }
  undo.disabled = !earlier.length;
  update();
}

/** @param {(mark: string, row: number, col: number) => string} markAt */
function edit(markAt, columns = rows[0].length, lines = rows.length) {
  earlier.push(rows);
  const line = (/** @type {number} */ row) => Array.from({ length: columns }, (_, col) => markAt(rows[row]?.[col] ?? ".", row, col)).join("");
  setBoard(Array.from({ length: lines }, (_, row) => line(row)));
}

/** @param {number} index */
function cycle(index) {
  const order = silent.checked ? ".ox" : ".ox#";
  edit((mark, row, col) => (row * rows[0].length + col === index ? order[(order.indexOf(mark) + 1) % order.length] : mark));
}

function update() {
  find("#own-label", HTMLElement).hidden = fleet.value !== "own";
  apart.disabled = fleet.value === "russian";
  toUrl({ board: rows.join("/"), fleet: fleet.value, own: own.value, apart: `${apart.checked}`, silent: `${silent.checked}` });
  paint();
  const isDrawn = fleet.value === "own" && !/\d/.test(own.value);
  const options = { sinks: silent.checked ? "silent" : "announced", "no-touch": `${apart.checked}` };
  const named = isDrawn ? options : { ...options, fleet: fleet.value === "own" ? own.value : fleet.value };
  const isContest = fleet.value === "tetrominoes" && silent.checked && !apart.checked && Math.max(rows.length, rows[0].length) <= 16;
  ask(async (post) => {
    const picture = rows.join("\n");
    showHint(await (await post("ships/hint", named, { input: picture, fleet: isDrawn ? own.value : null })).json());
    if (isContest) showProof(await (await post("ships/solve", {}, { input: `${rows[0].length} ${rows.length}\n${picture}` })).json());
    oneMiss.hidden = !isContest;
  });
}

/** @param {Hint} reply */
function showHint(reply) {
  const { shot, certain, exact, arrangements, probabilities, probability_error: error = 0 } = (hint = reply);
  const count = exact
    ? `Arrangements that fit: exactly ${BigInt(arrangements).toLocaleString("en")}.`
    : `An estimate: about ${Number(arrangements).toExponential(2)} arrangements, with a standard error of up to ${(100 * error).toFixed(2)} points in a cell.`;
  answer.replaceChildren(
    make("p", "headline", shot ? `Shoot ${shot.name}` : "Every ship is found"),
    make("p", "", shot ? `${percent(probabilities[shot.row][shot.col])} chance of a hit.` : ""),
    make("p", "", certain.length ? `Certain: ${certain.map((cell) => cell.name).join(", ")}.` : ""),
    make("p", "quiet", count),
  );
  paint();
}

/** @param {Proof} proof */
function showProof({ winnable, layouts, shots }) {
  /** @type {(shot: Shot, lead: string, after?: Cell) => Step[]} */
  const follow = (shot, lead, after) =>
    "layout" in shot
      ? [{ text: `${lead}the ships (◆) must be here.`, ships: layouts[shot.layout], shot: after }]
      : [...follow(shot.miss, `Shoot ${shot.cell.name}. If that misses, `, shot.cell), ...follow(shot.hit, "If it hits, ")];
  const reason = winnable ? "Shooting every cell is enough." : "Together they defeat every strategy.";
  steps = shots ? follow(shots, "Only one layout fits, so ") : layouts.map((ships, at) => ({ text: `Layout ${at + 1} of ${layouts.length} (◆). ${reason}`, ships }));
  const verdict = winnable ? "Yes: you can be sure to find every ship." : "No: a second miss cannot be ruled out.";
  let shown = -1;
  nextStep.onclick = () => {
    shown = shown + 1 < steps.length ? shown + 1 : -1;
    [oneMissAnswer.textContent, nextStep.textContent] = shown < 0 ? [verdict, "Show why"] : [steps[shown].text, "Next"];
    paint(steps[shown]);
  };
  [oneMissAnswer.textContent, nextStep.textContent] = [verdict, "Show why"];
}

export function start() {
  [fleet.value, own.value] = [fromUrl("fleet", "classic"), fromUrl("own", "4,3,2")];
  [apart.checked, silent.checked] = [fromUrl("apart", "") === "true", fromUrl("silent", "") === "true"];
  fleet.onchange = () => {
    [apart.checked, silent.checked] = [fleet.value === "russian", fleet.value === "tetrominoes"];
    edit((mark) => (silent.checked && mark === "#" ? "x" : mark));
  };
  silent.onchange = () => edit((mark) => (silent.checked && mark === "#" ? "x" : mark));
  own.oninput = apart.onchange = update;
  width.onchange = height.onchange = () => {
    if (width.value && height.value && width.reportValidity() && height.reportValidity()) edit((mark) => mark, width.valueAsNumber, height.valueAsNumber);
  };
  undo.onclick = () => setBoard(earlier.pop() ?? rows);
  find("#clear-sea", HTMLElement).onclick = () => edit(() => ".");
  const saved = fromUrl("board", EXAMPLE).split("/");
  const isBoard = saved.length <= 26 && saved.every((row) => /^[.ox#]{1,26}$/.test(row) && row.length === saved[0].length);
  setBoard(isBoard ? saved : EXAMPLE.split("/"));
}
