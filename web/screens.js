import { screen as battleship } from "./battleship/screen.js";
import { screen as chat } from "./chat/screen.js";
import { screen as party } from "./codenames/party-screen.js";
import { screen as spelling } from "./codenames/spelling-screen.js";
import { contestScreen } from "./contest/screen.js";
import { screen as drawing } from "./glyphs/drawing-screen.js";
import { screen as picture } from "./glyphs/picture-screen.js";
import { screen as hangman } from "./hangman/screen.js";

/**
 * @typedef {object} Screen
 * @property {string} id of its section, and its name in links and in the store
 * @property {string} name of its tab
 * @property {import("./common/game.js").Fields} fresh its game at the first visit
 * @property {Record<string, string>} [unlinked] what a link means by leaving out these fields, which new links therefore have
 * @property {string[]} linked the fields that go into a link; the others are private, or too long
 * @property {(game: import("./common/game.js").Game<any>) => void} start is called when it is first shown
 */

/** @type {{name: string, screens: Screen[]}[]} */
export const VIEWS = [
  { name: "Battleship", screens: [battleship, contestScreen("ships")] },
  { name: "Hangman", screens: [hangman] },
  { name: "Codenames", screens: [party, spelling, contestScreen("codenames")] },
  { name: "Glyphs", screens: [picture, drawing, contestScreen("glyphs")] },
  { name: "Chat", screens: [chat] },
];
