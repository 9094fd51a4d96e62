// The controls for the rules and the opponent.

import { byId, fill, find } from "../common/dom.js";
import { newSeed } from "../common/numbers.js";

/** @typedef {import("./game.js").State} State */

const [fleet, sinks, opponent] = ["#fleet", "#sinks", "#opponent"].map((id) => find(id, HTMLSelectElement));
const [width, height, apart, name] = ["#width", "#height", "#apart", "#rival-name"].map((id) => find(id, HTMLInputElement));
const NAMED = "named ";

/**
 * @param {import("../common/game.js").Game<State>} game
 * @param {import("./rivals.js").Rivals} rivals
 */
export function bindSettings(game, rivals) {
  /** @param {Partial<State>} who */
  const playAgainst = (who) => game.play({ ...who, seed: game.now.seed || newSeed() });
  fleet.onchange = () => game.play({ fleet: fleet.value, ...(fleet.value !== "own" && { size: "", apart: "", sinks: "" }), aim: "" });
  sinks.onchange = () => game.play({ sinks: sinks.value });
  apart.onchange = () => game.play({ apart: apart.checked ? "true" : "" });
  width.onchange = height.onchange = () => width.value && height.value && game.play({ size: `${width.value}x${height.value}`, aim: "" });
  opponent.onchange = () => playAgainst(opponent.value.startsWith(NAMED) ? { opponent: "person", rival: opponent.value.slice(NAMED.length) } : { opponent: opponent.value, rival: "" });
  byId("add-rival").onsubmit = (event) => {
    event.preventDefault();
    const rival = name.value.trim();
    if (!rival) return;
    name.value = "";
    rivals.add(rival);
    playAgainst({ opponent: "person", rival });
  };
  byId("forget-rival").onclick = () => {
    if (!confirm(`Forget ${game.now.rival} and all their games?`)) return;
    rivals.forget(game.now.rival);
    playAgainst({ rival: "" });
  };
}

/**
 * @param {State} state
 * @param {import("./game.js").Board | null} board has the rules as the library took them
 * @param {string[]} rivals
 */
export function drawSettings(state, board, rivals) {
  fleet.value = state.fleet;
  byId("own-label").hidden = state.fleet !== "own";
  if (board?.marks.length) {
    if (document.activeElement !== width) width.valueAsNumber = board.marks[0].length;
    if (document.activeElement !== height) height.valueAsNumber = board.marks.length;
    sinks.value = board.sinks ?? "";
    apart.checked = board.no_touch;
    apart.disabled = board.no_touch && !state.apart;
  }
  fill(byId("rivals"), ...rivals.map((rival) => new Option(rival, NAMED + rival)));
  byId("rivals").hidden = !rivals.length;
  const isNamed = state.opponent === "person" && rivals.includes(state.rival);
  opponent.value = isNamed ? NAMED + state.rival : state.opponent;
  byId("forget-rival").hidden = !isNamed;
}
