// Words the library's answer about the party game.

import { button, isolated, listed, make, said } from "../common/dom.js";
import { counted, percent } from "../common/numbers.js";
import { titleOf } from "./colours.js";
import { cardsOf, meantPicks, PICK, UNKNOWN } from "./party-game.js";

/** @typedef {import("./party-game.js").Clue} Clue */
/** @typedef {import("./party-game.js").Turn} Turn */

/** @type {(clue: Clue, state: import("./party-game.js").State) => (Node | string)[]} */
const worth = ({ targets, loose, assassin_chance: risk }, { colours }) => [
  "For ",
  ...listed(targets),
  ...(loose.length ? [" (a long shot for ", ...listed(loose), ")"] : []),
  colours.includes("x") ? `. Assassin: ${percent(risk)}, by a model.` : ". The key has no assassin to avoid.",
];

/** @param {{word: string}[]} picks */
const pointedAt = (picks) => (picks.length ? ["By a model, it points at ", ...listed(picks.map(({ word }) => word)), "."] : []);

/**
 * @param {import("./party-game.js").State} state
 * @param {Turn | null} turn
 */
export function lead(state, turn) {
  if (state.editing) return said("Correct the cards", "Keep their order, so that each keeps its colour.");
  if (!state.cards) return said(["Lay out the cards"], "Type or paste the 25 on your table, or deal a game.");
  if (state.turned) return said(["What colour is ", isolated(cardsOf(state)[Number(state.turned)]), "?"]);
  if (!turn?.turn) return said(["No clue yet"]);
  const team = titleOf(turn.turn);
  if (turn.winner) return said([`${titleOf(turn.winner)} won`], turn.has_met_assassin ? "The other team picked the assassin." : "All its cards are found.");
  const next = turn.has_picked ? titleOf(turn.turn === "r" ? "b" : "r") : team;
  if (state.clue.trim()) return said([`${next}: `, isolated(state.clue.trim()), "?"], ...pointedAt(meantPicks(state, turn)));
  if (turn.given) {
    const left = turn.picks_left === null ? "Tap each pick. " : `Tap each pick, up to ${turn.picks_left}. `;
    return said([`${team} guesses: `, isolated(turn.given.clue.word), ` ${turn.given.clue.number}`], left, ...pointedAt(meantPicks(state, turn)));
  }
  const [best] = turn.clues ?? [];
  if (best) return said([`${team}: say `, isolated(best.word), ` ${best.number}`], ...worth(best, state));
  if (turn.clues) return said([`${team} to play`], "No clue was found. Type your own below.");
  const unknown = [...state.colours].filter((colour) => colour === UNKNOWN).length;
  if (state.brush !== PICK) return said(["Colour the key"], `Tap the cards of each colour. ${counted(unknown, "card")} to go.`);
  return said([`${team} to play`], "Guessing? Type the clue that you heard. Giving clues? Choose a colour, and tap its cards.");
}

/**
 * @param {import("./party-game.js").State} state
 * @param {Turn | null} turn
 * @param {(clue: Clue) => HTMLElement} giver makes the button that gives a clue
 */
export function otherClues(state, turn, giver) {
  const others = turn?.clues?.slice(1) ?? [];
  if (!others.length) return [];
  return [make("h2", "", "Other clues"), make("ul", "plain clues", ...others.map((clue) => make("li", "", giver(clue), make("span", "", ...worth(clue, state)))))];
}

/** @param {Turn | null} turn */
export function ranking(turn) {
  const items = turn?.picks?.map(({ word, chance }) => make("li", "", isolated(word), make("small", "", ` ${percent(chance)}`)));
  return items ? [make("h2", "", "What the clue points at"), make("ol", "chips", ...items)] : [];
}

/** @param {(colour: string) => void} chosen */
export const colourButtons = (chosen) => [..."rbnx"].map((colour) => button(titleOf(colour), () => chosen(colour), `team ${colour}`));
