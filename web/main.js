import { start as battleship } from "./battleship.js";
import { start as chat } from "./chat.js";
import { start as codenames } from "./codenames.js";
import { find } from "./dom.js";
import { start as glyphs } from "./glyphs.js";
import { start as hangman } from "./hangman.js";
import { fromUrl, toUrl } from "./state.js";

const unstarted = new Map(Object.entries({ battleship, hangman, codenames, glyphs, chat }));
const views = [...unstarted.keys()];

/** @param {string} shown */
function show(shown) {
  for (const view of views) {
    find(`#${view}`, HTMLElement).hidden = view !== shown;
    find(`[data-view=${view}]`, HTMLElement).ariaCurrent = String(view === shown);
  }
  toUrl({ view: shown });
  unstarted.get(shown)?.();
  unstarted.delete(shown);
}

for (const view of views) find(`[data-view=${view}]`, HTMLElement).onclick = () => show(view);
addEventListener("hashchange", () => location.reload());
show(views.find((view) => view === fromUrl("view", "")) ?? views[0]);
