// Reads the links and the storage of the first release, which have no version.

import { load, save } from "./store.js";

/** @typedef {import("./game.js").Fields} Fields */

/** @param {URLSearchParams} link */
function battleship(link) {
  const picture = link.get("board") ?? "";
  const rows = picture.split("/");
  const isOn = (/** @type {string} */ name) => link.get(name) === "true";
  return {
    picture,
    log: "",
    size: picture && `${rows[0].length}x${rows.length}`,
    fleet: link.get("fleet") ?? "classic",
    own: link.get("own") ?? "4,3,2",
    apart: isOn("apart") ? "true" : "",
    sinks: isOn("silent") ? "silent" : "announced",
    opponent: "random",
    rival: "",
  };
}

/**
 * One link held the games of all views.
 * @param {URLSearchParams} link
 * @returns {Promise<{shown: string, games: Record<string, Fields>}>} by the id of their screen
 */
export async function readReleasedLink(link) {
  const given = (/** @type {string[]} */ ...names) => Object.fromEntries([...link].filter(([name]) => names.includes(name)));
  /** @type {Record<string, Fields>} */
  const games = { hangman: given("pattern", "missed", "lives"), spelling: given("cells"), glyphs: given("threshold", "ink") };
  if (link.has("board") || link.has("fleet")) games.battleship = battleship(link);
  if (link.has("threshold")) games.glyphs.level = "";
  const view = link.get("view") ?? "battleship";
  if (view === "codenames") return { shown: "spelling", games };
  return { shown: view === "glyphs" && !(await load("file/picture")) ? "drawing" : view, games };
}

/** @param {string} name */
function recall(name) {
  try {
    return localStorage.getItem(name);
  } catch {
    return null;
  }
}

/** Copies what the release stored, once. The old keys stay as they are. */
export async function migrateReleasedStorage() {
  if (await load("migrated")) return;
  const [users, messages, words, picture] = ["users", "messages", "words", "picture"].map(recall);
  /** @type {(base64: string, name: string) => import("./files.js").StoredFile} */
  const file = (base64, name) => ({ name, bytes: Uint8Array.from(atob(base64), (character) => character.charCodeAt(0)).buffer });
  if (users !== null && messages !== null) {
    // Every sender counted as listed.
    const senders = [...messages.matchAll(/^\s*([^\s:]+)\s*:/gm)].map(([, sender]) => sender);
    const names = new Set([...users.split(/[\s,]+/), ...senders].filter((name) => name && name !== "?"));
    await save("game/chat", { now: { users: [...names].join(" "), messages } });
  }
  if (words !== null) {
    await save("file/words", file(words, "your list"));
    await save("game/hangman", { now: { list: "own" } });
  }
  if (picture !== null) {
    await save("file/picture", file(picture, "your picture"));
    await save("game/glyphs", { now: { threshold: "128", ink: "dark" } });
  }
  await save("migrated", true);
}
