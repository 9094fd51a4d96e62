/** The version of the links' format. */
const VERSION = "2";

/**
 * The part of a link from `#`, with the fields that differ from a new game's.
 * @param {import("../screens.js").Screen} screen
 * @param {import("./game.js").Fields} now
 */
export function linkTo({ id, fresh, linked, unlinked }, now) {
  const isFresh = linked.every((name) => now[name] === fresh[name]);
  const isWritten = (/** @type {string} */ name) => now[name] !== fresh[name] || (!isFresh && unlinked?.[name]);
  return `#${new URLSearchParams([["v", VERSION], ["view", id], ...linked.filter(isWritten).map((name) => [name, now[name]])])}`;
}
