// A player's moves in the Battleship view.

import assert from "node:assert/strict";

export const CLASSIC = "v=2&view=battleship";
export const SMALL = `${CLASSIC}&fleet=own&own=3,2&size=5x5`;

export const cell = (page, name) => page.locator(`#sea [data-cell="${name}"]`);
export const marks = (page) => page.locator("#sea button").evaluateAll((cells) => cells.map((each) => each.dataset.mark).join(""));

/** Reports a cell of the player's own choice. */
export async function report(player, name, outcome) {
  await player.press(cell(player.page, name));
  await player.press(outcome);
  await player.seesNoFault();
}

/** Follows the page's advice against a hidden fleet to the end, and gives the number of shots. */
export async function playOut(player, fleet, afterShot = () => {}) {
  const afloat = fleet.map((ship) => new Set(ship.split(" ")));
  const shots = new Set();
  while (afloat.some((ship) => ship.size)) {
    const [, name] = (await player.headline()).match(/^Shoot (\w+)$/);
    assert.ok(!shots.has(name), `${name} is suggested twice`);
    shots.add(name);
    const ship = afloat.find((each) => each.delete(name));
    await player.press(!ship ? "Miss" : ship.size ? "Hit" : "Sunk");
    await player.seesNoFault();
    await afterShot(shots.size);
  }
  await player.sees("You won");
  return shots.size;
}
