import assert from "node:assert/strict";

import { everywhere, onPhone } from "./player.js";

const HANGMAN = "v=2&view=hangman";

const tiles = async (page) => (await page.locator("#tiles button").allTextContents()).map((letter) => letter || "_").join("");

async function answer(player, secret, letter) {
  const places = [...secret].flatMap((own, tile) => (own === letter ? [tile + 1] : []));
  for (const place of places) await player.press(`Tile ${place}: blank`);
  await player.press(places.length ? "Done" : "Not there");
}

/** Follows the page's advice to the end, and gives the last headline. */
async function playOut(player, secret, afterGuess = () => {}) {
  for (let guesses = 1; ; guesses++) {
    const headline = await player.headline();
    if (!headline.startsWith("Guess ")) return headline;
    await answer(player, secret, headline.at(-1));
    await player.seesNoFault();
    await afterGuess(guesses);
  }
}

everywhere("a whole game of Hangman, with a phrase", HANGMAN, async (player, page) => {
  await player.audit("hangman-new", "#pattern");
  await player.enter("#pattern", "7 7");
  const end = await playOut(player, "railway station", async (guesses) => {
    if (guesses !== 3) return;
    const before = [await tiles(page), await player.headline()];
    await player.reload();
    assert.deepEqual([await tiles(page), await player.headline()], before);
    await player.audit("hangman", "#hangman-action", "#tiles", "#keys");
  });
  assert.equal(end, "You won: railway station");
  await player.audit("hangman-won", "#hangman-action");
  await player.press("Undo");
  assert.match(await player.headline(), /^Guess/);
  await player.press("New game");
  assert.equal(await player.headline(), "How many letters?");
});

onPhone("a game can be lost", `${HANGMAN}&pattern=4&lives=2`, async (player) => {
  assert.equal(await playOut(player, "jynx"), "You lost");
  await player.press("Play again");
  assert.equal(await player.headline(), "How many letters?");
});

onPhone("changing the length keeps the letters", `${HANGMAN}&pattern=_a___a&missed=eo`, async (player, page) => {
  await player.press("One letter more");
  assert.deepEqual([await tiles(page), await page.inputValue("[name=missed]")], ["_a___a_", "eo"]);
  await player.sees("railway");
  await player.press("One letter fewer");
  assert.equal(await tiles(page), "_a___a");
});

onPhone("dashes are blanks, but not between lengths", HANGMAN, async (player, page) => {
  await player.enter("#pattern", "3-4 3'1");
  assert.deepEqual([(await tiles(page)).length, await page.textContent("#tiles")], [11, "-'"]);
  await player.enter("#pattern", "-----");
  assert.match(await player.headline(), /^Guess/);
  assert.equal(await tiles(page), "_____");
  await player.sees("Each dash is read as a blank");
});

onPhone("fast typing gets no error, and the last answer is the one shown", HANGMAN, async (player, page) => {
  await page.locator("#pattern").pressSequentially("_".repeat(14), { delay: 130 });
  await page.locator("#pattern").pressSequentially("/___/_____");
  await player.settle();
  await player.seesNoFault();
  assert.equal(await tiles(page), "_".repeat(22));
  assert.match(await player.headline(), /^Guess/);
});

onPhone("the keys are the list's alphabet, and a refused list changes nothing", `${HANGMAN}&pattern=3`, async (player, page) => {
  await player.offer("#words", "<b>слова.txt", "кот\nкит\nдом\n");
  await player.sees("Words from <b>слова.txt (3 words)");
  assert.equal((await page.locator("#keys button").allTextContents()).join(""), "дикмот");
  await player.offer("#words", "examples/parts.png");
  await page.locator("#list-status .fault").waitFor();
  await player.press("и");
  await answer(player, "кит", "и");
  assert.equal(await playOut(player, "кит"), "You won: кит");
  await player.press("New game");
  await player.press("Use the built-in list");
  await player.sees("the built-in English list");
});

everywhere("a list of 5 MB outlives a reload", `${HANGMAN}&pattern=zz_`, async (player) => {
  const letters = (number) => [...number.toString(10).padStart(24, "0")].map((digit) => "abcdefghij"[digit]).join("");
  await player.offer("#words", "large.txt", ["zzq", ...Array.from({ length: 200_000 }, (_, word) => letters(word))].join("\n"));
  await player.sees("200,001 words");
  await player.reload();
  await player.sees("200,001 words");
  assert.equal(await player.headline(), "Guess q");
});

onPhone("a game is played to its end with a list of 600,000 words", `${HANGMAN}&pattern=4`, async (player) => {
  const letters = (number) => [...number.toString(10).padStart(6, "0")].map((digit) => "abcdefghij"[digit]).join("");
  await player.offer("#words", "long.txt", ["jade", "hide", "chef", ...Array.from({ length: 600_000 }, (_, word) => letters(word))].join("\n"));
  await player.sees("600,003 words");
  assert.equal(await playOut(player, "chef"), "You won: chef");
});

onPhone("a new length starts a new word", `${HANGMAN}&pattern=4&lives=2`, async (player, page) => {
  await playOut(player, "jynx");
  await player.enter("#pattern", "7 letters");
  assert.match(await player.headline(), /^Guess/);
  assert.deepEqual([await tiles(page), await page.inputValue("[name=missed]")], ["_______", ""]);
});

onPhone("any letter can be guessed, and an encoding is for one list", `${HANGMAN}&pattern=4`, async (player, page) => {
  await player.offer("#words", "old.txt", Buffer.from("café\ncasa\n", "latin1"));
  await page.locator("#list-status .fault").waitFor();
  await player.enter("#encoding", "latin1");
  await page.locator("#encoding").blur();
  await player.sees("old.txt (2 words)");
  await player.offer("#words", "new.txt", "éfac\ncasa\ncosa\n");
  await player.sees("new.txt (3 words)");
  assert.equal((await page.locator("#keys button").allTextContents()).join(""), "abcdefghijklmnopqrstuvwxyzé");
  assert.ok(await page.locator("#keys").evaluate((keys) => keys.scrollHeight <= keys.clientHeight), "no key is hidden");
  await player.press("z");
  await player.press("Not there");
  await page.fill("#other-letter", "Ñ");
  await player.press("Not there");
  assert.deepEqual([...(await page.inputValue("[name=missed]"))].sort(), ["z", "ñ"]);
});
