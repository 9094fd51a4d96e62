// The controls for the rules and the opponent.

import { byId, fill, find } from "../common/dom.js";
import { newSeed } from "../common/numbers.js";
import { anew } from "./game.js";

/** @typedef {import("./game.js").State} State */

const [fleet, sinks, opponent] = ["#fleet", "#sinks", "#opponent"].map((id) => find(id, HTMLSelectElement));
const [width, height, apart, name] = ["#width", "#height", "#apart", "#rival-name"].map((id) => find(id, HTMLInputElement));
const own = find("[name=own]", HTMLTextAreaElement);
const NAMED = "named ";

/**
 * @param {import("../common/game.js").Game<State>} game
 * @param {import("./rivals.js").Rivals} rivals
 * @param {() => boolean} isOver
 */
export function bindSettings(game, rivals, isOver) {
  /** @param {Partial<State>} settings are for the next game, once this one is over */
  const set = (settings) => game.play({ ...settings, aim: "", ...(isOver() && anew()) });
  /** @param {Partial<State>} who */
  const playAgainst = (who) => set({ ...who, seed: game.now.seed || newSeed() });
  fleet.onchange = () => set({ fleet: fleet.value });
  byId("usual-rules").onclick = () => set({ size: "", apart: "", sinks: "" });
  own.oninput = () => game.type("own", own.value, isOver() ? anew() : {});
  sinks.onchange = () => set({ sinks: sinks.value });
  apart.onchange = () => set({ apart: apart.checked ? "true" : "" });
  width.onchange = height.onchange = () => width.value && height.value && set({ size: `${width.value}x${height.value}` });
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
  byId("own-rules").hidden = state.fleet === "own" || !(state.size || state.apart || state.sinks);
  byId("own-label").hidden = state.fleet !== "own";
  if (board?.marks.length) {
    if (document.activeElement !== width) width.valueAsNumber = board.marks[0].length;
    if (document.activeElement !== height) height.valueAsNumber = board.marks.length;
    sinks.value = board.sinks ?? "";
    apart.checked = board.no_touch;
    apart.disabled = board.no_touch && !state.apart;
  }
  fill(byId("rivals"), ...rivals.map((rival) => new Option(rival, NAMED + rival)));
  byId("rivals").hidden = byId("export-rivals").hidden = !rivals.length;
  const isNamed = state.opponent === "person" && rivals.includes(state.rival);
  opponent.value = isNamed ? NAMED + state.rival : state.opponent;
  byId("forget-rival").hidden = !isNamed;
}
