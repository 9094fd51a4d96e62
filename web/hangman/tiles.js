// Draws the word's tiles and the alphabet's keys.

import { allow, button, fill, make } from "../common/dom.js";
import { BLANK } from "./game.js";

/** @typedef {import("./game.js").Position} Position */

/**
 * @param {HTMLElement} row
 * @param {Position} position
 * @param {{letter: string, tiles: number[]}} placing
 * @param {(tile: number) => void} pressed
 */
export function drawTiles(row, { cells, alphabet }, { letter, tiles }, pressed) {
  const words = [make("span", "word")];
  cells.forEach((cell, tile) => {
    if (cell === " ") return words.push(make("span", "word"));
    const isPlaced = tiles.includes(tile);
    const shown = isPlaced ? letter : cell === BLANK || cell === letter ? "" : cell;
    const ariaLabel = `Tile ${tile + 1}: ${shown || "blank"}`;
    const isLetter = cell === BLANK || /[\p{L}\p{M}]/u.test(cell);
    words.at(-1)?.append(isLetter ? Object.assign(button(shown, () => pressed(tile)), { ariaLabel, ariaPressed: String(isPlaced) }) : make("span", "", cell));
  });
  row.style.setProperty("--longest", String(Math.max(...words.map((word) => word.childElementCount), 1)));
  row.dir = /[\p{Script=Arabic}\p{Script=Hebrew}]/u.test(alphabet[0] ?? "") ? "rtl" : "ltr";
  fill(row, ...words);
}

/**
 * @param {HTMLElement} keyboard
 * @param {Position} position
 * @param {string} current
 * @param {((letter: string) => void) | null} pressed
 */
export function drawKeys(keyboard, { alphabet, cells, missed }, current, pressed) {
  // The secret may have a letter that no listed word has.
  const latin = alphabet.some((letter) => /[a-z]/.test(letter)) ? "abcdefghijklmnopqrstuvwxyz" : "";
  const letters = new Set([...latin, ...alphabet, ...missed, ...cells.filter((cell) => /\p{L}/u.test(cell)), ...current]);
  const keys = [...letters].map((letter) => {
    const fate = missed.includes(letter) ? "missed" : cells.includes(letter) ? "found" : "";
    const key = button(letter, () => pressed?.(letter), fate);
    allow(key, pressed !== null);
    return Object.assign(key, { ariaLabel: `${letter} ${fate}`.trim(), ariaPressed: String(letter === current) });
  });
  fill(keyboard, ...(cells.length ? keys : []));
}
