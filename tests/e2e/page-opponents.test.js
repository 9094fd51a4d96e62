// What the Battleship view stores of its opponents' games.

import assert from "node:assert/strict";

import { atDesk, onPhone } from "./player.js";
import { cell, CLASSIC, marks, playOut, report, SMALL } from "./sea.js";

const FLEET = ["A1 B1 C1", "E4 E5"];
const WON = "A1+hit,B1+hit,C1+sunk,E4+hit,E5+sunk";

/** How many games each opponent has in the store. */
const stored = (page) =>
  page.evaluate(async () => {
    const { load } = await import(new URL("common/store.js", location.href).href);
    return Object.fromEntries([...(await load("opponents")).byName].map(([name, games]) => [name, games.size]));
  });

async function meet(player, name) {
  await player.enter("#rival-name", name);
  await player.press("Remember");
}

async function win(player) {
  for (const shot of WON.split(",")) await report(player, shot.slice(0, 2), shot.endsWith("hit") ? "Hit" : "Sunk");
  await player.sees("now remembered");
}

onPhone("a named opponent is remembered, and their name stays text", SMALL, async (player, page) => {
  await meet(player, "<img src=x>");
  await player.sees("by a model of people");
  const first = await playOut(player, FLEET);
  await player.sees("now remembered");
  await player.press("Play again");
  await player.reload();
  await player.sees("<img src=x>, from 1 earlier game and");
  assert.equal(await page.locator("main img").count(), 0);
  assert.ok((await playOut(player, FLEET)) < first);
});

onPhone("a finished game is stored once, under its own opponent and rules", SMALL, async (player, page) => {
  await meet(player, "Ann");
  await win(player);
  await meet(player, "Bob");
  assert.deepEqual([await stored(page), await marks(page)], [{ Ann: 1, Bob: 0 }, ".".repeat(25)]);
  await win(player);
  await player.press("Play again");
  await win(player);

  // Back through the last game, and into the one before it.
  for (let step = 0; step < 7; step++) await player.press("Undo");
  await report(player, "E5", "Sunk");
  assert.deepEqual(await stored(page), { Ann: 1, Bob: 2 });

  await player.enter("[name=own]", "3,2,2");
  await player.sees("Bob, from 0 earlier games");
  await player.visit(`${SMALL}&opponent=person&seed=5&log=${WON}`);
  await player.sees("You won");
  assert.deepEqual(await stored(page), { Ann: 1, Bob: 2 });
});

function randomFrom(seed) {
  return (count) => Math.floor(((seed = (seed * 48271) % 2147483647) / 2147483647) * count);
}

for (const seed of [20261, 77003, 912347]) {
  atDesk(`taps, corrections, undos and reloads call no water certain, and lose and double no game (seed ${seed})`, `${CLASSIC}&fleet=own&own=3,2,2&size=4x4`, async (player, page) => {
    const below = randomFrom(seed);
    const pick = (items) => items[below(items.length)];
    const ships = [["A2", "B2", "C2"], ["C3", "D3"], ["B3", "B4"]];
    const names = await page.locator("#sea button").evaluateAll((cells) => cells.map((each) => each.dataset.cell));
    const shot = async () => [...(await marks(page))].flatMap((mark, at) => (mark === "." ? [] : [names[at]]));
    const click = (name) => page.getByRole("button", { name, exact: true }).first().evaluate((control) => control.click()).then(() => player.settle());
    const tell = (name, key) => cell(page, name).press(key).then(() => player.settle());
    const finished = new Set();

    async function shoot(name, { isSlip }) {
      const before = await shot();
      const ship = ships.find((cells) => cells.includes(name));
      const key = !ship ? "m" : ship.every((each) => each === name || before.includes(each)) ? "s" : "h";
      // A slip is on another cell, and is cleared only after the next true shot.
      const slipped = isSlip && pick(names.filter((each) => each !== name && !before.includes(each) && !ships.flat().includes(each)));
      if (slipped) await tell(slipped, "h");
      await tell(name, key);
      if (!slipped) return 1;
      await cell(page, slipped).evaluate((control) => control.click());
      await click("Clear");
      return 3;
    }

    // The page's own seeds break ties between shots, so they are fixed too.
    await page.addInitScript(() => {
      crypto.getRandomValues = (values) => values.fill((sessionStorage.draws = Number(sessionStorage.draws ?? 0) + 1));
    });
    await player.reload();
    await meet(player, "Ann");
    /** For each true shot or new game, the steps that Undo must take. */
    const moves = [];
    for (let step = 0; step < 45; step++) {
      const [choice, headline, taken] = [below(10), await player.headline(), await shot()];
      const free = names.filter((name) => !taken.includes(name));
      if (choice === 0) await player.reload();
      else if (choice === 1) for (let left = moves.pop() ?? 0; left > 0; left--) await click("Undo");
      else if (headline === "You won") moves.push(await click("Play again").then(() => 1));
      else if (choice < 7 && headline.startsWith("Shoot")) moves.push(await shoot(headline.slice(6), { isSlip: false }));
      else moves.push(await shoot(pick(free), { isSlip: choice === 9 && ships.flat().filter((name) => free.includes(name)).length > 2 }));

      await player.seesNoFault();
      const certain = (await player.screen.innerText()).match(/Certain: (.*)\./)?.[1].split(", ") ?? [];
      assert.deepEqual(certain.filter((name) => !ships.flat().includes(name)), [], page.url());
      if ((await player.headline()) === "You won") finished.add(new URLSearchParams(page.url()).get("seed"));
      assert.deepEqual(await stored(page), { Ann: finished.size });
    }
    assert.ok(finished.size > 0);
  });
}

onPhone("opponents go to another browser as a file, and a damaged file changes nothing", SMALL, async (player, page) => {
  await meet(player, "Ann");
  await win(player);
  const file = (await player.download("Export opponents")).toString();
  await player.returnWith(SMALL, {});
  await meet(player, "Bob");
  for (const [damaged, cause] of [[file.slice(0, -9), "not a whole file"], [file.replace('"version": 1', '"version": 2'), "has version 2"], [file.replace("B1 hit", "B1 hot"), "a game of “Ann” is damaged"]]) {
    await player.offer("#import-rivals", "opponents.json", damaged);
    await player.sees(cause);
  }
  assert.deepEqual(await stored(page), { Bob: 0 });
  for (let time = 0; time < 2; time++) await player.offer("#import-rivals", "opponents.json", `\ufeff${file}`);
  await player.sees("Imported 1 opponent.");
  await player.choose("#opponent", "Ann");
  await player.sees("Ann, from 1 earlier game and");
  assert.deepEqual(await stored(page), { Ann: 1, Bob: 0 });
});

onPhone("a dropped connection is opened again, and a store that cannot be read is left alone", SMALL, async (player, page) => {
  await page.evaluate(() => {
    const { transaction } = IDBDatabase.prototype;
    IDBDatabase.prototype.transaction = function (...names) {
      IDBDatabase.prototype.transaction = transaction;
      this.close();
      return this.transaction(...names);
    };
  });
  await meet(player, "Ann");
  await win(player);
  assert.deepEqual([await stored(page), await page.locator("#unsaved").isVisible()], [{ Ann: 1 }, false]);

  const unlucky = await player.inNewTab("");
  await unlucky.page.addInitScript(() => {
    IDBObjectStore.prototype.get = () => {
      throw new DOMException("the connection is lost", "UnknownError");
    };
  });
  await unlucky.page.evaluate(() => sessionStorage.clear());
  await unlucky.visit(SMALL);
  await unlucky.page.locator("#unsaved").waitFor();
  await meet(unlucky, "Bob");
  await report(unlucky, "C3", "Miss");
  const later = await player.inNewTab("");
  assert.deepEqual([await later.headline(), await stored(page)], ["You won", { Ann: 1 }]);
});
