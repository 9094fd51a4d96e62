// What the players of the party game have entered, and the question that it makes.

import { replaced } from "./colours.js";

/** @typedef {{clue: {word: string, number: number}}} Given */
/** @typedef {Given | {pick: number} | "pass"} Move */
/** @typedef {{word: string, number: number, targets: string[], loose: string[], expected: number, assassin_chance: number}} Clue */
/**
 * @typedef {object} Turn
 * @property {string | null} turn
 * @property {string | null} winner
 * @property {boolean} has_met_assassin
 * @property {boolean[]} is_picked
 * @property {number} red_left
 * @property {number} blue_left
 * @property {Given | null} given
 * @property {number | null} picks_left
 * @property {Clue[] | null} clues
 * @property {{word: string, chance: number}[] | null} picks
 * @property {string | null} illegal why the typed clue may not be given
 * @property {boolean} has_picked
 */
/** @typedef {Turn & import("../common/remarks.js").Remarks} Reply */
/** @typedef {typeof FRESH} State */

export const UNKNOWN = ".";
export const PICK = "pick";

export const FRESH = {
  /** The cards as they are typed, before they are laid out. */
  typed: "",
  /** With commas between them. */
  cards: "",
  colours: "",
  /** As JSON. */
  moves: "[]",
  /** What a tap on a card does: it picks it, or gives it a colour. */
  brush: PICK,
  /** A picked card whose colour is being asked for. */
  turned: "",
  /** Set while the cards are being corrected. */
  editing: "",
  clue: "",
  number: "2",
};
const LINKED = ["cards", "colours", "moves"];

/** @param {State} state */
export const cardsOf = ({ cards }) => (cards ? cards.split(",") : []);

/**
 * Cards that were corrected keep their colours and the moves, by their places.
 * @param {State} state
 * @param {{cards: string[], colours: string}} layout
 */
export function laidOut({ editing }, { cards, colours }) {
  const isCorrection = editing && [...colours].every((colour) => colour === UNKNOWN);
  return isCorrection ? { cards: cards.join(","), editing: "" } : { ...FRESH, cards: cards.join(","), colours };
}

/**
 * Everyone may see the address, so it has only the colours of the cards that are picked.
 * @param {State} state
 */
function masked({ colours, moves }) {
  const picked = [...moves.matchAll(/"pick":(\d+)/g)].map(([, card]) => Number(card));
  return { colours: [...colours].map((colour, card) => (picked.includes(card) ? colour : UNKNOWN)).join("") };
}

/**
 * A link to the game in hand does not take its key away.
 * @param {State} now
 * @param {Record<string, string>} linked
 */
function arriving(now, linked) {
  const known = linked.cards === now.cards ? now.colours : "";
  return { colours: [...linked.colours].map((colour, card) => (colour === UNKNOWN ? (known[card] ?? colour) : colour)).join(""), turned: "", editing: "", clue: "" };
}

/**
 * @param {State} state
 * @param {Move} move
 */
export const moved = ({ moves }, move) => ({ moves: JSON.stringify([...JSON.parse(moves), move]), clue: "", turned: "" });

/** @param {State} state */
export const withTypedClue = (state) => ({ ...state, ...moved(state, { clue: { word: state.clue.trim(), number: Number(state.number) } }) });

/**
 * @param {State} state
 * @param {number} card
 * @param {string} colour
 */
export const coloured = ({ colours }, card, colour) => ({ colours: replaced(colours, card, colour) });

/**
 * @param {State} state
 * @returns {import("../common/asker.js").Question | null}
 */
export function questionOf(state) {
  const input = `{"cards": ${JSON.stringify(cardsOf(state))}, "colours": ${JSON.stringify(state.colours)}, "moves": ${state.moves}}`;
  return state.cards ? { route: "page/party", options: { clue: state.clue.trim() }, parts: { input } } : null;
}

/**
 * The likeliest cards, as many as the clue's number.
 * @param {State} state
 * @param {Turn | null} turn
 */
export const meantPicks = ({ clue, number }, turn) => turn?.picks?.slice(0, Math.max(1, (clue.trim() ? Number(number) : turn.given?.clue.number) || 0)) ?? [];

const EXAMPLE = {
  ...FRESH,
  cards: "trumpet,castle,ladder,lobster,pepper,candle,harp,rocket,ticket,crab,mustard,glue,dolphin,volcano,throne,helmet,saddle,mirror,river,ice cream,tractor,sock,pencil,owl,mule",
  colours: "rbnrbnrbnrbnxrbnrbnrbnrbr",
};

/** @type {import("../screens.js").Screen} */
export const screen = { id: "codenames", name: "Party game", fresh: FRESH, linked: LINKED, masked, arriving, load: () => import("./party-screen.js"), example: EXAMPLE };
