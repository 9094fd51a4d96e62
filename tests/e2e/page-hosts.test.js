// The games that the page hosts: Battleship and Hangman against ruleout, and solitaire.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { everywhere, onPhone } from "./player.js";

everywhere("a whole game of Battleship against ruleout, and its review", "v=2&view=duel", async (player, page) => {
  await player.choose("#duel-fleet", "Sploosh Kaboom: 4, 3, 2");
  const struck = () => page.locator("#own-sea .struck").count();
  let shots = 0;
  while (!(await player.headline()).endsWith(" won")) {
    assert.deepEqual([await struck(), await page.locator("#their-sea").getByText("◆").count()], [shots, 0]);
    await player.press(page.locator("#their-sea button").nth(shots++));
    if (shots !== 5) continue;
    await player.reload();
    await player.audit("duel", "#their-sea");
  }
  await player.sees(/^Skill: your shots promised/);
  assert.equal(await page.locator("#review tbody tr").count(), shots);
  await player.audit("duel-over", "#duel-actions");
  await player.press("Play again");
  assert.equal(await struck(), 0);
});

for (const host of ["Honest", "Shifty"]) {
  onPhone(`a whole game of Hangman, whose host is ${host.toLowerCase()}`, "v=2&view=hosted-word", async (player, page) => {
    await player.choose("#host", host);
    await player.audit("hosted-word", "#hosted-keys");
    let guessed = "";
    for (const letter of "eaoirtnslucdpmhgbfywkvxzjq") {
      if ((await player.headline()) !== "Guess a letter") break;
      await player.press(letter);
      guessed += letter;
    }
    const [, word] = (await page.textContent("#hosted-answer")).match(/The word was “(.+)”/);
    const isFound = (letter) => `${guessed}-`.includes(letter);
    assert.equal(await player.headline(), [...word].every(isFound) ? "You won" : "You lost");
    assert.equal(await page.textContent("#hosted-cells"), [...word].map((letter) => (isFound(letter) ? letter : "_")).join(" "));
    assert.equal(await page.locator("#best-guesses tbody tr").count(), guessed.length);
    await player.audit("hosted-word-over", "#hosted-action");
  });
}

everywhere("a composed puzzle is solved by its hints", "v=2&view=solitaire", async (player) => {
  await player.sees("Find the fleet");
  await player.audit("solitaire", "#sheet");
  while ((await player.headline()) !== "Solved") {
    await player.press("Hint");
    assert.equal(await player.headline(), "A hint");
    await player.press("Mark these cells");
  }
  await player.audit("solitaire-solved", "#solitaire-action");
});

onPhone("a printed puzzle is entered, mended and passed on by its link", "v=2&view=solitaire", async (player, page) => {
  const cell = (name) => page.locator(`#sheet [data-cell="${name}"]`);
  const typed = await page.getAttribute("#solitaire [name=typed]", "placeholder");
  await player.enter("[name=typed]", typed.replace(".... 0", "... 0"));
  await player.press("Use this puzzle");
  await player.sees(/^Line 3: /);
  await player.enter("[name=typed]", typed);
  await player.press("Use this puzzle");
  await player.sees("Find the fleet");
  await cell("A2").press("x");
  await player.press("Hint");
  assert.equal(await player.headline(), "Check A2");
  await player.press("Clear it");
  for (const name of ["A1", "B1", "C1", "A3"]) for (let tap = 0; tap < 2; tap++) await player.press(cell(name));
  const other = await player.inNewTab(new URL(page.url()).hash.slice(1));
  await other.page.locator('#sheet [data-cell="A4"]').press("x");
  await other.sees("Solved");
});

onPhone("another level gives another puzzle, and a hint names its cells", "v=2&view=solitaire", async (player, page) => {
  await player.choose("[name=level]", "Expert");
  const before = page.url();
  await player.press("New puzzle");
  assert.notEqual(page.url(), before);
  await player.enter("[name=typed]", readFileSync("examples/solitaire.txt", "utf8"));
  await player.press("Use this puzzle");
  await player.press("Hint");
  await player.sees(/(Water|Ship) at [A-J]\d/);
  await player.audit("solitaire-hint", "#solitaire-action");
});
