/** By the letter that a contest's board has for each. @type {Record<string, string>} */
export const COLOURS = { r: "red", b: "blue", n: "neutral", x: "assassin" };

/** @param {string} colour */
export const titleOf = (colour) => COLOURS[colour].replace(/^./, (first) => first.toUpperCase());

/** @type {(cells: string, at: number, cell: string) => string} */
export const replaced = (cells, at, cell) => cells.slice(0, at) + cell + cells.slice(at + 1);
