import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { readFileSync } from "node:fs";

import { everywhere, onPhone } from "./player.js";

const CLASSIC = ["B2 C2 D2 E2 F2", "H4 H5 H6 H7", "B5 B6 B7", "D8 E8 F8", "E5 F5"];
const SMALL = "v=2&view=battleship&fleet=own&own=3,2&size=5x5";

const cell = (page, name) => page.locator(`#sea [data-cell="${name}"]`);
const marks = (page) => page.locator("#sea button").evaluateAll((cells) => cells.map((each) => each.dataset.mark).join(""));

/** Reports a cell of the player's own choice. */
async function report(player, name, outcome) {
  await player.press(cell(player.page, name));
  await player.press(outcome);
  await player.seesNoFault();
}

/** Follows the page's advice against a hidden fleet to the end, and gives the number of shots. */
async function playOut(player, fleet, afterShot = () => {}) {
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

everywhere("a whole game of Battleship, from an empty board", "", async (player, page) => {
  await player.sees("exactly 15,046,987,768");
  assert.equal(await marks(page), ".".repeat(100));
  const shots = await playOut(player, CLASSIC, async (count) => {
    if (count !== 12) return;
    const before = [await marks(page), await player.headline()];
    await player.reload();
    assert.deepEqual([await marks(page), await player.headline()], before);
    await player.audit("battleship", "#reports", "#sea", "#ships-left");
  });
  await player.sees(`in ${shots} shots`);
  assert.equal(await page.locator("#ships-left .sunk").count(), 5);
  await player.audit("battleship-won", "#reports");
  await player.press("Play again");
  assert.equal(await marks(page), ".".repeat(100));
});

onPhone("a sinking of either of two ships is left open, and the map is the log's", "", async (player, page) => {
  const log = [["C3", "Hit"], ["D3", "Hit"], ["E3", "Sunk"]];
  for (const [name, outcome] of log) await report(player, name, outcome);
  const hint = JSON.parse(execSync("ruleout ships hint - --json", { input: log.map((shot) => shot.join(" ").toLowerCase()).join("\n") }));
  await player.sees(`exactly ${BigInt(hint.arrangements).toLocaleString("en")}.`);
  assert.equal(await player.headline(), `Shoot ${hint.shot.name}`);
  assert.deepEqual(hint.certain, []);
  assert.doesNotMatch(await player.screen.innerText(), /Certain/);
  assert.equal((await marks(page)).slice(22, 25), "x##");
  await player.press("3 long");
  assert.equal((await marks(page)).slice(22, 25), "###");
});

everywhere("any cell is reported by a key, and a wrong report is pointed out", SMALL, async (player, page) => {
  await cell(page, "A1").focus();
  await page.keyboard.press("s");
  await player.sees("Check A1");
  await player.audit("battleship-fault", "#reports");
  await report(player, "A1", "Clear");
  assert.equal(await marks(page), ".".repeat(25));
});

onPhone("a changed rule keeps the marks", "", async (player, page) => {
  for (const [name, outcome] of [["J10", "Miss"], ["A1", "Hit"], ["A2", "Sunk"]]) await report(player, name, outcome);
  const before = await marks(page);
  await player.choose("#fleet", "Sea Battle, 8 by 8");
  await player.sees("off this board: J10");
  await player.choose("#sinks", "Only miss or hit");
  assert.deepEqual(await page.locator("#reports button").allTextContents(), ["Miss", "Hit"]);
  await player.choose("#fleet", "Classic: 5, 4, 3, 3, 2");
  assert.equal(await marks(page), before);
});

everywhere("Back takes back a shot, and returns from another view", SMALL, async (player, page) => {
  await report(player, "A1", "Miss");
  await report(player, "B1", "Miss");
  await player.press("Chat");
  for (const row of ["oo...", "o...."]) {
    await page.evaluate(() => new Promise((resolve) => (addEventListener("popstate", () => setTimeout(resolve)), history.back())));
    await player.sees(/to hit|The best is/);
    assert.equal((await marks(page)).slice(0, 5), row);
  }
});

onPhone("a named opponent is remembered, and their name stays text", SMALL, async (player, page) => {
  await player.enter("#rival-name", "<img src=x>");
  await player.press("Remember");
  await player.sees("by a model of people");
  const fleet = ["A1 B1 C1", "E4 E5"];
  const first = await playOut(player, fleet);
  await player.sees("now remembered");
  await player.press("Play again");
  await player.reload();
  await player.sees("<img src=x>, from 1 earlier game and");
  assert.equal(await page.locator("main img").count(), 0);
  assert.ok((await playOut(player, fleet)) < first);
});

onPhone("hits can be named, and a fleet can be hidden", SMALL, async (player, page) => {
  await player.choose("#sinks", "Which ship each hit is on");
  await report(player, "A1", "Hit 3");
  await report(player, "B1", "Miss");
  await player.sees("Certain: A2, A3.");
  await player.press("Hide my fleet");
  await page.locator("#own-fleet").waitFor();
  assert.equal(await page.locator("#own-fleet .ship").count(), 5);
  const hidden = await page.locator("#own-fleet").getAttribute("aria-label");
  await player.reload();
  await page.getByLabel(hidden).waitFor();
  await player.audit("battleship-named", "#reports");
});

onPhone("a slow answer is marked, and cannot be acted on", SMALL, async (player, page) => {
  const held = new Promise((resolve) => page.route("**/api/**", resolve, { times: 1 }));
  await page.getByRole("button", { name: "Miss" }).tap();
  await page.waitForFunction(() => getComputedStyle(document.querySelector("#battleship .lead"), "::after").visibility === "visible");
  await page.getByRole("button", { name: "Hit" }).tap({ force: true });
  await (await held).continue();
  await player.settle();
  assert.equal((await marks(page)).replaceAll(".", ""), "o");
});

const TETROMINOES = readFileSync("examples/ships.txt", "utf8").split("\n").slice(1, 11).join("/");
everywhere("a link of the first release opens, and shows why one miss is enough", `view=battleship&fleet=tetrominoes&silent=true&board=${TETROMINOES}`, async (player, page) => {
  assert.equal(await marks(page), TETROMINOES.replaceAll("/", ""));
  await player.sees("Yes: you can be sure");
  await player.press("Show why");
  await player.sees("Shoot G6. If that misses");
  await page.getByLabel("G8 ship").waitFor();
  await player.choose("#fleet", "Your own");
  await player.press("New game");
  await player.enter("[name=own]", "xx\nxx");
  await player.sees("exactly 81.");
});
