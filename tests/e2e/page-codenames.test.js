import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { everywhere, onPhone } from "./player.js";

const PARTY = "v=2&view=codenames";
const KEY = readFileSync("examples/codenames-key.txt", "utf8");
const COLOUR_OF = new Map(KEY.trim().split("\n").flatMap((line) => line.split(": ")[1].split(", ").map((word) => [word, line.split(":")[0]])));
const WORDS = [...COLOUR_OF.keys()].sort();

const titled = (word) => word[0].toUpperCase() + word.slice(1);
const wordsOf = (colour) => WORDS.filter((word) => COLOUR_OF.get(word) === colour);
const card = (page, word) => page.locator("#cards button").filter({ has: page.getByText(word, { exact: true }) });
const labels = (page, grid) => page.locator(`${grid} button`).evaluateAll((cards) => cards.map((each) => each.ariaLabel));

async function layOut(player, text) {
  await player.enter("#typed-cards", text);
  await player.press("Use these cards");
}

everywhere("a whole game as spymaster: cards are typed and coloured, and each clue's targets are picked", PARTY, async (player, page) => {
  await player.audit("codenames-new", "#lay-out");
  await layOut(player, WORDS.join(", "));
  for (const colour of ["red", "blue", "assassin"]) {
    await player.press(page.getByRole("radio", { name: titled(colour) }));
    for (const word of wordsOf(colour)) await player.press(card(page, word));
  }
  await player.press("The rest are neutral");
  await player.audit("codenames", "#party-actions", "#cards");
  for (let turn = 0; !(await player.headline()).endsWith(" won"); turn++) {
    const team = ["red", "blue"][turn % 2];
    assert.match(await player.headline(), new RegExp(`^${titled(team)}: say \\w+ \\d$`));
    await player.sees(/Assassin: [\d.]+%, by a model/);
    const targets = await page.locator("#cards .best bdi").allTextContents();
    assert.deepEqual(new Set(targets.map((word) => COLOUR_OF.get(word))), new Set([team]));
    await player.press("Give this clue");
    for (const word of targets) await player.press(card(page, word));
    if (turn === 1) {
      const before = [await labels(page, "#cards"), await player.headline()];
      await player.reload();
      assert.deepEqual([await labels(page, "#cards"), await player.headline()], before);
    }
    if (!(await player.headline()).endsWith(" won")) await player.press("End the turn");
  }
  const winner = (await player.headline()).split(" ")[0].toLowerCase();
  assert.equal((await labels(page, "#cards")).filter((label) => label.endsWith(`${winner} picked`)).length, wordsOf(winner).length);
  await player.audit("codenames-won", "#party-actions");
  await player.press("Undo");
  assert.match(await player.headline(), /guesses/);
});

everywhere("a guesser asks what a clue points at, and meets the assassin", PARTY, async (player, page) => {
  await layOut(player, WORDS.join("\n"));
  await player.enter("[name=clue]", "kingdom");
  await player.sees(/it points at (throne, castle|castle, throne)/);
  await player.press("Play it");
  await player.audit("codenames-guess", "#party-actions", "#cards");
  for (const word of ["castle", "dolphin"]) {
    await player.press(card(page, word));
    assert.equal(await player.headline(), `What colour is ${word}?`);
    await player.press(titled(COLOUR_OF.get(word)));
  }
  assert.equal(await player.headline(), "Red won");
  await player.sees("picked the assassin");
});

onPhone("a key is pasted or dealt, too few cards are kept to mend, and cards stay text", PARTY, async (player, page) => {
  await layOut(player, "<img src=x>, moon");
  await player.sees("Found 2 cards");
  await player.reload();
  assert.equal(await page.inputValue("#typed-cards"), "<img src=x>, moon");
  await layOut(player, KEY.replace("mule", "<img src=x>"));
  await card(page, "<img src=x>").waitFor();
  assert.equal(await page.locator("main img").count(), 0);
  await player.press("New game");
  await player.press("Deal a game");
  await player.sees(/^(Red|Blue): say/);
});

everywhere("a whole game of the spelling code", "v=2&view=spelling", async (player, page) => {
  await player.sees("not the party game");
  await player.sees("This board is an example");
  await player.press("New game");
  const reds = async () => (await labels(page, "#code")).filter((label) => label.endsWith(" red"));
  await player.press((await reds())[0]);
  const before = await labels(page, "#code");
  await player.reload();
  assert.deepEqual(await labels(page, "#code"), before);
  await player.audit("spelling", "#spelling-action", "#code");
  while ((await reds()).length) await player.press((await player.headline()).startsWith("Say") ? "Play this clue" : (await reds())[0]);
  assert.equal(await player.headline(), "Red won");
  await player.press("Undo");
  assert.notDeepEqual(await reds(), []);
  await player.press(page.getByLabel(/ assassin$/));
  assert.equal(await player.headline(), "Blue won");
});

onPhone("a clue of the spelling code can be watched", "view=codenames&cells=rNNNNNNNNNNNNNNNNNNrNxbNN", async (player, page) => {
  await player.sees("It wins at once");
  await player.press(page.locator("#watchers button").first());
  await player.sees("t reveals a red cell");
});
