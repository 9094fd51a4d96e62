// What the views share: the home screen, the contest tabs, and the links and storage of each release.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { everywhere, onPhone } from "./player.js";
import { marks, report, SMALL } from "./sea.js";

const example = (name) => readFileSync(`examples/${name}`, "utf8");

for (const [view, puzzle] of [["Battleship", "ships"], ["Codenames", "codenames"], ["Shapes", "glyphs"]]) {
  everywhere(`a contest's input of ${puzzle} is pasted as it is`, "", async (player) => {
    await player.press(view);
    await player.press("Contest");
    await player.enter("textarea", "1 x");
    await player.sees(/^Line 1: /);
    await player.enter("textarea", example(`${puzzle}.txt`).replaceAll("\n", "\r\n"));
    await player.reload();
    assert.equal(await player.screen.locator(".output").textContent(), example(`${puzzle}.out`));
    await player.audit(`${puzzle}-contest`, ".output");
  });
}

everywhere("what the first release stored opens whole", "", async (player) => {
  const stored = { users: "ann", messages: "bob:hi\n?:ho", words: btoa("cat\ncot\ncut\nmilk"), picture: readFileSync("examples/parts.png", "base64") };
  await player.returnWith("view=hangman&pattern=c_t&missed=ao&lives=5&board=o../.x./...&fleet=own&own=2&apart=false&silent=false&threshold=128&ink=dark", { local: stored });
  await player.sees("3 lives left");
  for (const [view, headline] of [["Hangman", /^Guess u$/], ["Chat", /^1 of 1 sender forced$/], ["Shapes", /^Shapes: 7 · holes: 7$/], ["Battleship", /^Shoot/]]) {
    await player.press(view);
    assert.match(await player.headline(), headline);
  }
  await player.sees("exactly 4.");
});

onPhone("a link carries a game to another device, and no chat", "v=2&view=battleship&log=A1+miss", async (player, page) => {
  await player.sees("exactly 13,843,245,836");
  await player.press("Chat");
  await player.enter("#messages", "ada:a secret");
  assert.equal(new URL(page.url()).hash, "#v=2&view=chat");
});

onPhone("a damaged link gets a message, and Undo brings back the game that it replaced", "v=2&view=battleship&log=A1+miss", async (player) => {
  for (const link of ["battleship&log=what", "hangman&pattern=___&lives=x", "codenames&cards=a,b&moves=[", "spelling&cells=q"]) {
    await player.visit(`v=2&view=${link}`);
    await player.screen.locator(".fault").waitFor();
  }
  await player.press("Battleship");
  await player.press("Undo");
  await player.sees("exactly 13,843,245,836");
});

everywhere("what the second release stored opens whole", "", async (player, page) => {
  const [title, older, last] = ["ruleout ships history 1\n", "5x5 touching announced 3,2: A2 hit, B2 hit, C2 sunk, E1 hit, E2 sunk\n", "5x5 touching announced 3,2: A1 hit, B1 hit, C1 sunk, E4 hit, E5 sunk\n"];
  const begun = { fleet: "own", own: "3,2", size: "5x5", apart: "", sinks: "", opponent: "person", rival: "Ann", seed: "7", log: "A1 hit", picture: "", aim: "", hiding: "11" };
  const values = {
    migrated: true,
    "game/battleship": { now: { ...begun, log: "A1 hit,B1 hit,C1 sunk,E4 hit,E5 sunk" }, earlier: [begun] },
    rivals: { map: [["Ann", { history: title + older + last, last: { seed: "7", before: title + older } }], ["Bob", { history: null, last: null }]] },
    "game/hangman": { now: { pattern: "c_t", missed: "ao", list: "own" }, earlier: [] },
    "file/words": { name: "mine.txt", file: btoa("cat\ncot\ncut") },
    "file/picture": { name: "parts.png", file: readFileSync("examples/parts.png", "base64") },
    "game/chat": { now: { users: "ann bob", messages: "bob:hi\n?:ho" }, earlier: [] },
  };
  await player.returnWith("", { values });
  await player.sees("Ann, from 1 earlier game and");
  await page.locator("#own-fleet .ship").first().waitFor();
  assert.deepEqual([await player.headline(), await page.getByRole("option", { name: "Bob" }).count()], ["You won", 1]);
  await player.press("Undo");
  assert.equal((await marks(page)).replaceAll(".", ""), "x");
  await player.press("New game");
  await player.sees("Ann, from 2 earlier games");
  for (const [view, headline] of [["Hangman", /^Guess u$/], ["Chat", /^1 of 1 sender forced$/], ["Shapes", /^Shapes: 7 · holes: 7$/]]) {
    await player.press(view);
    await player.sees(headline);
  }
});

everywhere("a first visit offers each job, and a later one opens the game in progress", "", async (player, page) => {
  await player.sees("ruleout finds what must be true");
  await player.audit("home");
  for (const [example, headline] of [["picture", "Shapes: 12 · holes: 8"], ["word", /^Guess/], ["table", /^Red: say/], ["chat", /forced$/], ["game", /^Shoot/]]) {
    await player.press("ruleout: home");
    await player.press(`Example ${example}`);
    await player.sees(headline);
    await player.seesNoFault();
  }
  const before = await marks(page);
  await player.visit("");
  assert.equal(await marks(page), before);
});

onPhone("two tabs keep their own game and picture", SMALL, async (player, page) => {
  await report(player, "A1", "Miss");
  await player.press("Shapes");
  await player.offer("#image", "examples/parts.png");
  await player.sees("Shapes: 7 · holes: 7");
  const other = await player.inNewTab(`${SMALL}&log=E5+miss`);
  await other.press("Shapes");
  await other.offer("#image", "examples/cells.tif");
  await other.sees("cells.tif");
  await player.reload();
  await player.sees("Shapes: 7 · holes: 7");
  await player.press("Battleship");
  assert.equal(await marks(page), "o".padEnd(25, "."));
});

const VIEWS = ["home", "battleship&log=E5+hit", "duel", "solitaire", "hangman&pattern=_a___a_", "hosted-word", "codenames", "spelling", "glyphs", "drawing", "chat", "ships-contest"];
onPhone("every screen fits 320 pixels, and enlarged text", "", async (player, page) => {
  for (const example of ["table", "picture"]) for (const name of [`Example ${example}`, "ruleout: home"]) await player.press(name);
  for (const [width, text] of [[320, "100%"], [390, "200%"]]) {
    await page.setViewportSize({ width, height: 640 });
    for (const view of VIEWS) {
      await player.visit(`v=2&view=${view}`);
      await page.evaluate((size) => (document.documentElement.style.fontSize = size), text);
      assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= width, `${view} is too wide for ${width} pixels`);
    }
  }
});
