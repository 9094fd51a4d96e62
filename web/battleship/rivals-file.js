// Carries the opponents to another browser, or into a backup, as a file.

import { askOnce, messageOf } from "../common/asker.js";
import { byId, download, fill, find, onFile } from "../common/dom.js";
import { counted } from "../common/numbers.js";
import { faultOf } from "../common/remarks.js";

/** @typedef {import("./rivals.js").ByName} ByName */

const FORMAT = "ruleout opponents";
const VERSION = 1;

/** @param {ByName} byName */
function written(byName) {
  const opponents = [...byName].map(([name, games]) => ({ name, games: [...games].map(([id, history]) => ({ id, history })) }));
  return new Blob([JSON.stringify({ format: FORMAT, version: VERSION, opponents }, null, 2)]);
}

/** @param {any} opponent */
const isOpponent = (opponent) =>
  typeof opponent?.name === "string" && Array.isArray(opponent.games) && opponent.games.every((/** @type {any} */ game) => typeof game?.id === "string" && typeof game.history === "string");

/**
 * @param {File} file
 * @returns {Promise<ByName>}
 */
async function read(file) {
  const contents = await new Response(file).json().catch(() => null);
  if (contents?.format !== FORMAT) throw new Error("it is not a whole file of opponents");
  if (contents.version !== VERSION) throw new Error(`it has version ${contents.version}, and this page reads version ${VERSION}`);
  if (!Array.isArray(contents.opponents) || !contents.opponents.every(isOpponent)) throw new Error("an opponent in it lacks a name or games");
  /** @type {{name: string, games: {id: string, history: string}[]}[]} */
  const opponents = contents.opponents;
  // One damaged game would spoil every hint against its opponent.
  for (const { name, games } of opponents) {
    const question = { route: "page/ships", options: { opponent: "random" }, parts: { input: "", games: JSON.stringify(games.map((game) => game.history)) } };
    const { fault } = await (await askOnce(question)).json();
    if (fault) throw new Error(`a game of “${name}” is damaged: ${fault.cause}`);
  }
  return new Map(opponents.map(({ name, games }) => [name, new Map(games.map(({ id, history }) => [id, history]))]));
}

/**
 * @param {import("./rivals.js").Rivals} rivals
 * @param {() => void} imported
 */
export function bindRivalsFile(rivals, imported) {
  byId("export-rivals").onclick = () => download(written(rivals.all), "ruleout-opponents.json");
  onFile(find("#import-rivals", HTMLInputElement), async (file) => {
    try {
      const others = await read(file);
      rivals.merge(others);
      fill(byId("import-status"), `Imported ${counted(others.size, "opponent")}.`);
      imported();
    } catch (fault) {
      fill(byId("import-status"), faultOf(`“${file.name}” was not imported: ${messageOf(fault)}`));
    }
  });
}
