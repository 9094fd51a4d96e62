// Shows one screen at a time, and keeps the address and the browser's history in step with its game.

import { bindControls } from "./common/controls.js";
import { button, byId, fill, make } from "./common/dom.js";
import { Game } from "./common/game.js";
import { migrateReleasedStorage, readReleasedLink } from "./common/release.js";
import { VIEWS } from "./screens.js";

/** The version of the links' format. */
const VERSION = "2";

const screens = VIEWS.flatMap((view) => view.screens.map((screen) => ({ ...screen, view, game: new Game(screen.id, screen.fresh), isStarted: false })));
/** @typedef {(typeof screens)[number]} Screen */

/** @param {string | null} id */
const screenOf = (id) => screens.find((screen) => screen.id === id) ?? screens[0];
/** Each view opens on the tab that it was left on. */
const lastShown = new Map(VIEWS.map((view) => [view, view.screens[0].id]));
let shown = screens[0];

/** @param {boolean} isNewEntry */
function record(isNewEntry) {
  const { id, game, linked, unlinked } = shown;
  const isFresh = linked.every((name) => game.now[name] === game.fresh[name]);
  const isWritten = (/** @type {string} */ name) => game.now[name] !== game.fresh[name] || (!isFresh && unlinked?.[name]);
  const fields = linked.filter(isWritten).map((name) => [name, game.now[name]]);
  const link = `#${new URLSearchParams([["v", VERSION], ["view", id], ...fields])}`;
  try {
    // The entry holds the whole game, since a reload may come before the store has it.
    history[isNewEntry ? "pushState" : "replaceState"]({ id, now: game.now }, "", link);
  } catch {
    // Browsers limit how large entries are and how fast they come. The store still has the game.
  }
}

/**
 * @param {Screen} screen
 * @param {boolean} isNewEntry
 */
function show(screen, isNewEntry) {
  shown = screen;
  lastShown.set(screen.view, screen.id);
  record(isNewEntry);
  document.title = `${screen.view.name} · ruleout`;
  for (const { id } of screens) byId(id).hidden = id !== screen.id;
  /** @type {(label: string, id: string | undefined, isCurrent: boolean) => HTMLElement} */
  const link = (label, id, isCurrent) => Object.assign(button(label, () => isCurrent || show(screenOf(id ?? null), true)), { ariaCurrent: String(isCurrent) });
  fill(byId("views"), ...VIEWS.map((view) => link(view.name, lastShown.get(view), view === screen.view)));
  fill(byId("tabs"), ...screen.view.screens.map(({ name, id }) => link(name, id, id === screen.id)));
  byId("tabs").hidden = screen.view.screens.length === 1;
  if (screen.isStarted) return;
  screen.isStarted = true;
  screen.start(screen.game);
  bindControls(byId(screen.id), screen.game);
  screen.game.watch((change) => screen === shown && record(change === "move"));
}

/** @returns {Promise<{shown: string | null, games: Record<string, import("./common/game.js").Fields>}>} */
async function readAddress() {
  if (history.state?.id) return { shown: history.state.id, games: { [history.state.id]: history.state.now } };
  const link = new URLSearchParams(location.hash.slice(1));
  if (!link.has("v")) return readReleasedLink(link);
  const { id, linked, fresh, unlinked } = screenOf(link.get("view"));
  const fields = linked.map((name) => [name, link.get(name) ?? unlinked?.[name] ?? fresh[name]]);
  return { shown: id, games: linked.some((name) => link.has(name)) ? { [id]: Object.fromEntries(fields) } : {} };
}

async function followAddress() {
  const address = await readAddress();
  shown = screenOf(address.shown);
  for (const { id, game } of screens) game.goTo(address.games[id] ?? {});
  show(shown, false);
}

for (const { id, view, name } of screens) {
  if (!document.getElementById(id)) byId("screens").append(Object.assign(make("section", ""), { id, hidden: true }));
  byId(id).ariaLabel = `${view.name}: ${name}`;
}
addEventListener("click", (event) => event.target instanceof Element && event.target.closest("[aria-disabled=true]") && event.stopPropagation(), { capture: true });
await migrateReleasedStorage();
await Promise.all(screens.map(({ game }) => game.load()));
addEventListener("popstate", followAddress);
await followAddress();
