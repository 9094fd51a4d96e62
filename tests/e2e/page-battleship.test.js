import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { readFileSync } from "node:fs";

import { everywhere, onPhone } from "./player.js";
import { cell, CLASSIC, marks, playOut, report, SMALL } from "./sea.js";

const FLEET = ["B2 C2 D2 E2 F2", "H4 H5 H6 H7", "B5 B6 B7", "D8 E8 F8", "E5 F5"];

everywhere("a whole game of Battleship, from an empty board", CLASSIC, async (player, page) => {
  await player.sees("exactly 15,046,987,768");
  assert.equal(await marks(page), ".".repeat(100));
  const shots = await playOut(player, FLEET, async (count) => {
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

onPhone("a sinking of either of two ships is left open, and the map is the log's", CLASSIC, async (player, page) => {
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

onPhone("a changed rule keeps the marks", CLASSIC, async (player, page) => {
  for (const [name, outcome] of [["J10", "Miss"], ["A1", "Hit"], ["A2", "Sunk"]]) await report(player, name, outcome);
  const before = await marks(page);
  await player.choose("#fleet", "Sea Battle, 8 by 8");
  await player.sees("off this board: J10");
  await player.choose("#sinks", "Only miss or hit");
  assert.deepEqual(await page.locator("#reports button").allTextContents(), ["Miss", "Hit"]);
  await player.choose("#fleet", "Classic: 5, 4, 3, 3, 2");
  assert.deepEqual(await page.locator("#reports button").allTextContents(), ["Miss", "Hit"], "a preset keeps the other rules");
  await player.press("Use this fleet's usual rules");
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
  await player.enter("[name=own]", "4,2");
  const asked = new Promise((resolve) => page.once("dialog", (question) => resolve(question.dismiss())));
  await Promise.all([asked, player.press("Hide my fleet")]);
  assert.equal(await page.locator("#own-fleet").getAttribute("aria-label"), hidden);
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

const reportAll = async (player, shots) => {
  for (const shot of shots.split(", ")) await report(player, ...shot.split(" "));
};

onPhone("a half-played board is copied in, in any order", CLASSIC, async (player, page) => {
  await player.press("Copy in a half-played board");
  for (const [brush, names] of [["Sunk", "G8 C4 E4 D4 G7"], ["Miss", "J9 A1 C6"], ["Hit", "E2 E3"]]) {
    await player.press(brush);
    for (const name of names.split(" ")) await player.press(cell(page, name));
  }
  await player.audit("battleship-copying", "#reports", "#sea");
  await player.press("Done");
  await player.sees("50.3% to hit");
  assert.equal(await player.headline(), "Shoot F3");
});

onPhone("a sunk ship that is reported cell by cell can be taken as a copy", CLASSIC, async (player, page) => {
  await report(player, "A1", "Miss");
  for (const name of ["B2", "C2", "D2"]) for (const control of [cell(page, name), "Sunk"]) await player.press(control);
  await player.press("I am copying a board");
  await player.press("Done");
  await player.seesNoFault();
  assert.equal((await marks(page)).slice(0, 15), "o..........###.");
});

onPhone("the player says which cells sank", CLASSIC, async (player) => {
  await reportAll(player, "A1 Miss, E2 Hit, E3 Hit, C4 Hit, D4 Hit, E4 Sunk, C6 Miss, G7 Hit, G8 Sunk, J9 Miss");
  await player.press("C4 D4 E4");
  await player.sees("50.3% to hit");
  assert.equal(await player.headline(), "Shoot F3");
});

onPhone("a corrected slip leaves no order behind", CLASSIC, async (player, page) => {
  await reportAll(player, "C3 Hit, D4 Hit, E3 Hit, F3 Sunk, D4 Clear, D3 Hit");
  const corrected = await page.locator("#sea button").allTextContents();
  await player.visit(`${CLASSIC}&log=C3+hit,D3+hit,E3+hit,F3+sunk`);
  assert.deepEqual(corrected, await page.locator("#sea button").allTextContents());
});

onPhone("a double tap is one move, and a game that is won takes no more shots", `${SMALL}&log=A1+hit,B1+hit,C1+sunk,E4+hit`, async (player, page) => {
  await player.doubleTap("Miss");
  assert.equal((await marks(page)).match(/o/g).length, 1);
  await player.press("Undo");
  assert.doesNotMatch(await marks(page), /o/);
  await player.press("Redo");
  assert.match(await marks(page), /o/);
  await player.doubleTap("Sunk");
  const won = await marks(page);
  await player.press(cell(page, "A5"));
  await page.keyboard.press("m");
  await player.settle();
  assert.deepEqual([await player.headline(), await marks(page)], ["You won", won]);
});

onPhone("the cells of the largest board can be tapped", `${CLASSIC}&size=26x26`, async (player, page) => {
  assert.ok((await cell(page, "Z26").boundingBox()).width >= 24);
  await report(player, "Z26", "Miss");
  assert.ok((await marks(page)).endsWith("o"));
  await player.audit("battleship-large");
});
