// Shows one screen at a time, and keeps the address and the browser's history in step with its game.

import { bindControls } from "./common/controls.js";
import { button, byId, fill, make } from "./common/dom.js";
import { Game } from "./common/game.js";
import { linkTo } from "./common/links.js";
import { guardPresses } from "./common/presses.js";
import { migrateReleasedStorage, readReleasedLink } from "./common/release.js";
import { load, save } from "./common/store.js";
import { viewShown } from "./engine.js";
import { VIEWS } from "./screens.js";

/** @type {(typeof VIEWS)[number]} */
const HOME = { name: "Home", screens: [{ id: "home", name: "Home", fresh: {}, linked: [], load: async () => ({ start: startHome }) }] };

const screens = [HOME, ...VIEWS].flatMap((view) => view.screens.map((screen) => ({ ...screen, view, game: new Game(screen.id, screen.fresh), isStarted: false })));
/** @typedef {(typeof screens)[number]} Screen */

/** @param {string | null | undefined} id */
const screenOf = (id) => screens.find((screen) => screen.id === id) ?? screens[0];
/** Each view opens on the tab that it was left on. */
const lastShown = new Map(VIEWS.map((view) => [view, view.screens[0].id]));
let shown = screens[0];

/** The answer stays at the top while the page scrolls, so what lies under it must know its height. */
const sizes = new ResizeObserver((entries) => {
  for (const { target } of entries) target.closest("section")?.style.setProperty(`--${target.id === "viewer" ? "viewer" : "lead"}-height`, `${target.getBoundingClientRect().height}px`);
});

function startHome() {
  byId("home").ariaBusy = "false";
  for (const each of byId("home").querySelectorAll("button")) {
    const screen = screenOf(each.dataset.open ?? each.dataset.try);
    each.onclick = () => {
      if (each.dataset.try) screen.game.play(screen.example ?? screen.fresh);
      show(screen, true);
      scrollTo(0, 0);
    };
  }
}

/** @param {boolean} isNewEntry */
function record(isNewEntry) {
  const { id, game, masked } = shown;
  try {
    // The entry holds the whole game, since a reload may come before the store has it.
    history[isNewEntry ? "pushState" : "replaceState"]({ id, now: game.now }, "", linkTo(shown, { ...game.now, ...masked?.(game.now) }));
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
  const link = (label, id, isCurrent) => Object.assign(button(label, () => isCurrent || show(screenOf(id), true)), { ariaCurrent: String(isCurrent) });
  fill(byId("views"), ...VIEWS.map((view) => link(view.name, lastShown.get(view), view === screen.view)));
  fill(byId("tabs"), ...screen.view.screens.map(({ name, id }) => link(name, id, id === screen.id)));
  byId("tabs").hidden = screen.view.screens.length === 1;
  if (screen.view !== HOME) {
    save("shown", screen.id);
    viewShown();
  }
  if (!screen.isStarted) start(screen);
}

/** @param {Screen} screen */
async function start(screen) {
  const section = byId(screen.id);
  screen.isStarted = section.inert = true;
  const controls = await screen.load().catch(() => null);
  if (!controls) return fill(section, make("p", "fault", "This view could not be loaded. Check the connection, and reload the page."));
  section.inert = false;
  controls.start(screen.game);
  bindControls(section, screen.game);
  for (const each of section.querySelectorAll(".lead, #viewer")) sizes.observe(each);
  screen.game.watch((change) => screen === shown && record(change === "move"));
}

/** The screen that was last shown, if something was entered there. */
async function screenInProgress() {
  const last = await load("shown");
  return screens.find(({ id, game }) => (!last || id === last) && !game.isFresh)?.id;
}

/** @returns {Promise<{shown?: string, games: Record<string, import("./common/game.js").Fields>}>} */
async function readAddress() {
  const link = new URLSearchParams(location.hash.slice(1));
  if (!link.size) return { shown: await screenInProgress(), games: {} };
  if (!link.has("v")) return readReleasedLink(link);
  const { id, linked, fresh, unlinked } = screenOf(link.get("view") ?? "battleship");
  const fields = linked.map((name) => [name, link.get(name) ?? unlinked?.[name] ?? fresh[name]]);
  return { shown: id, games: linked.some((name) => link.has(name)) ? { [id]: Object.fromEntries(fields) } : {} };
}

async function followAddress() {
  const entry = history.state?.id ? history.state : null;
  const address = entry ? { shown: entry.id, games: {} } : await readAddress();
  shown = screenOf(address.shown);
  if (entry) shown.game.goTo({ ...shown.fresh, ...entry.now });
  for (const [id, fields] of Object.entries(address.games)) {
    const { game, arriving } = screenOf(id);
    game.goTo({ ...fields, ...arriving?.(game.now, fields) });
  }
  show(shown, false);
}

for (const { id, view, name } of screens) {
  if (!document.getElementById(id)) byId("screens").append(Object.assign(make("section", ""), { id, hidden: true }));
  byId(id).ariaLabel = view === HOME ? name : `${view.name}: ${name}`;
}
guardPresses();
byId("go-home").onclick = () => show(screens[0], true);
await migrateReleasedStorage();
await Promise.all(screens.map(({ game }) => game.load()));
addEventListener("popstate", followAddress);
await followAddress();
