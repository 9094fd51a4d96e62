// What the views share: the contest tabs, and the links and storage of each release.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { everywhere, onPhone } from "./player.js";

const example = (name) => readFileSync(`examples/${name}`, "utf8");

for (const [view, puzzle] of [["Battleship", "ships"], ["Codenames", "codenames"], ["Glyphs", "glyphs"]]) {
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

everywhere("what the first release stored opens whole", "", async (player, page) => {
  const stored = { users: "ann", messages: "bob:hi\n?:ho", words: btoa("cat\ncot\ncut\nmilk"), picture: readFileSync("examples/parts.png", "base64") };
  // The first visit made a store, which a visitor from the release would not have.
  await page.goto(`${player.url}icon.svg`);
  await page.evaluate(async (stored) => {
    await new Promise((resolve) => (indexedDB.deleteDatabase("ruleout").onsuccess = resolve));
    Object.assign(localStorage, stored);
  }, stored);
  await player.visit("view=hangman&pattern=c_t&missed=ao&lives=5&board=o../.x./...&fleet=own&own=2&apart=false&silent=false&threshold=128&ink=dark");
  await player.sees("3 lives left");
  for (const [view, headline] of [["Hangman", /^Guess u$/], ["Chat", /^1 of 1 sender forced$/], ["Glyphs", /^Shapes: 7 · holes: 7$/], ["Battleship", /^Shoot/]]) {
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
