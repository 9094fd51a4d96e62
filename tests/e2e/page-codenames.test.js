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
  await layOut(player, KEY.replace("mule", "<img src=x>").replace("owl", "scuba diver's hippopotamus"));
  const isReadable = (word) => parseFloat(getComputedStyle(word).fontSize) >= 11 && word.scrollWidth <= word.clientWidth;
  assert.ok(await card(page, "scuba diver's hippopotamus").evaluate(isReadable));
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

onPhone("a guesser sees the whole ranking, which loses each card that is turned over", PARTY, async (player, page) => {
  const ranked = () => page.locator("#ranking bdi").allTextContents();
  await layOut(player, WORDS.join("\n"));
  await player.enter("[name=clue]", "kingdom");
  assert.deepEqual((await ranked()).sort(), WORDS);
  for (const control of [card(page, "castle"), "Red"]) await player.press(control);
  assert.deepEqual([(await ranked()).length, (await ranked())[0]], [24, "throne"]);
  for (const control of [page.getByRole("radio", { name: "Blue" }), card(page, "throne")]) await player.press(control);
  assert.deepEqual((await ranked()).sort(), WORDS.filter((word) => !["castle", "throne"].includes(word)));
});

onPhone("only the button that says so shares the key", PARTY, async (player, page) => {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await layOut(player, KEY);
  assert.match(new URLSearchParams(page.url()).get("colours") ?? "", /^[^rbnx]*$/);
  const before = await labels(page, "#cards");
  await player.press("Copy a link with the secret key");
  await player.sees("Copied.");
  await player.returnWith(new URL(await page.evaluate(() => navigator.clipboard.readText())).hash.slice(1), {});
  assert.deepEqual(await labels(page, "#cards"), before);
});

onPhone("an odd key is pointed out, and a card is corrected in its place", PARTY, async (player, page) => {
  await layOut(player, KEY.replace(/\nassassin:/, ",").replace("mule", "mlue"));
  await player.sees(/0 assassins, where a real one has/);
  assert.doesNotMatch(await player.screen.innerText(), /Assassin: 0/);
  const before = await labels(page, "#cards");
  await player.press("Correct a card");
  await layOut(player, (await page.inputValue("#typed-cards")).replace("mlue", "mule"));
  assert.deepEqual(await labels(page, "#cards"), before.map((label) => label.replace("mlue", "mule")));
});

onPhone("a player's own clues are checked, and follow the turns", PARTY, async (player, page) => {
  async function give(clue) {
    await player.enter("[name=clue]", clue);
    await player.press("Play it");
  }
  await layOut(player, KEY);
  await player.doubleTap("Give this clue");
  assert.match(await player.headline(), /^Red guesses/);
  await give("castles");
  await player.screen.locator(".fault").getByText(/castle/).waitFor();
  await player.screen.locator("[name=number]").evaluate((field) => Object.assign(field, { value: "0" }).dispatchEvent(new Event("input")));
  await give("music");
  for (const word of wordsOf("red").slice(0, 3)) await player.press(card(page, word));
  assert.equal(await player.headline(), "Red guesses: music 0");
  await give("ocean");
  assert.match(await player.headline(), /^Blue guesses: ocean/);
});
