// Words the library's answer.

import { make, said } from "../common/dom.js";

/** @typedef {import("./game.js").Reply} Reply */

/** @param {import("./game.js").Step} step */
function settled({ cells }) {
  const named = Object.entries({ x: "Ship", o: "Water" }).map(([mark, name]) => [name, cells.filter((cell) => cell.mark === mark).map((cell) => cell.name).join(", ")]);
  return named.flatMap(([name, listed]) => (listed ? [`${name} at ${listed}.`] : [])).join(" ");
}

/** @param {Reply | null} sheet */
export function lead(sheet) {
  const { step, wrong } = sheet?.hint ?? {};
  if (!sheet?.verdict) return said("No puzzle yet");
  if (sheet.verdict === "none") return said("This puzzle has no solution", "Check its counts and its given cells.");
  if (sheet.is_solved) return said("Solved", "Every ship is found.");
  if (wrong) return said(`Check ${wrong.name}`, wrong.because);
  if (step) return said("A hint", `${step.because} ${settled(step)}`);
  if (sheet.verdict === "several") return said("Find a fleet", `This puzzle has several solutions${sheet.hint ? ", and the rules tell no more" : ""}.`);
  return said("Find the fleet", "The counts are of ship cells. Ships never touch. Tap for water, and again for a ship.");
}

/**
 * @param {import("./game.js").Failure} failure
 * @returns {HTMLElement}
 */
export function trial({ supposing, steps, then, cases }) {
  const lines = [`Suppose that ${supposing}.`, ...steps.map((step) => `${step.because} ${settled(step)}`), `${cases.length ? "Then" : "But"} ${then}.`];
  return make("ul", "", ...lines.map((line) => make("li", "", line)), ...cases.map((each) => make("li", "", trial(each))));
}
