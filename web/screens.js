import { screen as battleship } from "./battleship/game.js";
import { screen as chat } from "./chat/game.js";
import { screen as party } from "./codenames/party-game.js";
import { screen as spelling } from "./codenames/spelling-game.js";
import { screen as duel } from "./duel/game.js";
import { screen as drawing } from "./glyphs/drawing-game.js";
import { screen as picture } from "./glyphs/picture-game.js";
import { screen as hangman } from "./hangman/game.js";
import { screen as hostedWord } from "./hosted-word/game.js";
import { screen as solitaire } from "./solitaire/game.js";

/** @typedef {import("./common/game.js").Fields} Fields */
/**
 * @typedef {object} Screen
 * @property {string} id of its section, and its name in links and in the store
 * @property {string} name of its tab
 * @property {Fields} fresh its game at the first visit
 * @property {Record<string, string>} [unlinked] what a link means by leaving out these fields, which new links therefore have
 * @property {string[]} linked the fields that go into a link; the others are private, or too long
 * @property {(now: any) => Fields} [masked] fields to put into the address in place of the game's own
 * @property {(now: any, linked: Fields) => Fields} [arriving] what else changes when a link is opened
 * @property {() => Promise<{start: (game: import("./common/game.js").Game<any>) => void}>} load fetches its controls, when it is first shown
 * @property {Fields} [example] what the home screen offers to try
 */

/** @type {(puzzle: string) => Screen} */
const contestScreen = (puzzle) => ({ id: `${puzzle}-contest`, name: "Contest", fresh: { text: "" }, linked: [], load: () => import("./contest/screen.js") });

/** @type {{name: string, screens: Screen[]}[]} */
export const VIEWS = [
  { name: "Battleship", screens: [battleship, duel, solitaire, contestScreen("ships")] },
  { name: "Hangman", screens: [hangman, hostedWord] },
  { name: "Codenames", screens: [party, spelling, contestScreen("codenames")] },
  { name: "Shapes", screens: [picture, drawing, contestScreen("glyphs")] },
  { name: "Chat", screens: [chat] },
];
