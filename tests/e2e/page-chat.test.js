import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { everywhere, onPhone } from "./player.js";

const CHAT = "v=2&view=chat";

everywhere("a chat is typed, mended and solved", CHAT, async (player, page) => {
  await player.sees("3 of 4 senders forced");
  await player.sees("This chat is an example");
  await player.audit("chat", "#messages");
  await player.press("Clear");
  await player.enter("[name=users]", "maria, omar");
  await player.enter("#messages", "maira:hello\n?:<img src=x onerror=alert(1)>\n?:how are you, maria?");
  await player.sees(/Line 1: .maira. is not in the chat/);
  await player.audit("chat-mistyped", ".remarks");
  await player.press("I meant maria");
  await player.reload();
  assert.equal(await player.headline(), "Impossible at lines 1 to 3");
  await player.sees("That leaves nobody");
  await player.audit("chat-conflict", "#chat-answer");
  assert.equal(await page.locator("main img").count(), 0);
  await player.press("Line 3");
  await page.keyboard.type("?:how are you, omar?");
  await player.sees("2 of 2 senders forced");
  assert.deepEqual(await page.locator("#transcripts strong").allTextContents(), ["maria", "omar", "maria"]);
});

onPhone("a new sender joins only when asked", CHAT, async (player, page) => {
  await player.enter("#messages", "ada:hi\nwilhelmina:hello");
  await player.press("Add wilhelmina");
  assert.equal(await player.headline(), "The chat keeps the rules");
  assert.equal(await page.inputValue("[name=users]"), "ada brian cleo wilhelmina");
});

onPhone("right-to-left names keep their place in a line", CHAT, async (player, page) => {
  await player.enter("[name=users]", "דנה יוסי علي");
  await player.enter("#messages", "דנה:12 שלום\n?:مرحبا");
  for (const parts of ["li:first-child > :is(strong, bdi)", "li:last-child small bdi"]) {
    const [first, second] = await page.locator(`#transcripts ${parts}`).evaluateAll((each) => each.map((part) => part.getBoundingClientRect().left));
    assert.ok(first < second, parts);
  }
});

onPhone("a contest's input of chats is pasted as it is", CHAT, async (player) => {
  await player.enter("#messages", readFileSync("examples/chat.txt", "utf8"));
  assert.equal(await player.headline(), "2 chats");
  await player.sees(/^Chat 2: Impossible/);
});

onPhone("a contest's output is whole, however many chats it has", CHAT, async (player, page) => {
  const input = `25\n${"2\nann bob\n1\n?:hi ann\n".repeat(24)}1\nann\n1\n?:hi ann\n`;
  await player.enter("#messages", input);
  await player.sees("Impossible: chat 25.");
  assert.equal(await page.textContent("#chat .output"), `${"bob:hi ann\n".repeat(24)}Impossible\n`);
});

onPhone("between commas, a name may be two words", CHAT, async (player, page) => {
  await player.enter("[name=users]", "Mary Ann, Bob");
  await player.enter("#messages", "Bob:hi\n?:hello");
  assert.deepEqual(await page.locator("#transcripts strong").allTextContents(), ["Bob", "Mary Ann"]);
});
