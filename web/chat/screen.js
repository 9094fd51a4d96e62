import { Asker } from "../common/asker.js";
import { allow, button, byId, fill, find, isolated, make, onFile } from "../common/dom.js";
import { drawStatus } from "../common/remarks.js";
import { lead, transcripts } from "./answer.js";
import { FRESH, joined, questionOf, resent, spanOf } from "./game.js";

/** @param {import("../common/game.js").Game<import("./game.js").State>} game */
export function start(game) {
  const messages = find("#messages", HTMLTextAreaElement);
  /** @type {Asker<import("./game.js").Reply>} */
  const asker = new Asker(draw);

  /** @param {number} line */
  function goTo(line) {
    const { start, end } = spanOf(game.now, line);
    // Taking the focus scrolls to the caret, and selecting does not.
    messages.setSelectionRange(start, start);
    messages.focus();
    messages.setSelectionRange(start, end);
  }

  function mends() {
    const { stranger, fault } = asker.reply ?? {};
    const [line, near] = [fault?.line, stranger?.near];
    if (!line) return [];
    const buttons = [
      near && button(make("span", "", "I meant ", isolated(near)), () => game.play(resent(game.now, line, near))),
      stranger && button(make("span", "", "Add ", isolated(stranger.name)), () => game.play(joined(game.now, stranger.name))),
      button(`Go to line ${line}`, () => goTo(line)),
    ].flatMap((each) => each || []);
    for (const each of buttons) allow(each, !asker.isBusy);
    return [make("div", "row", ...buttons)];
  }

  function draw() {
    drawStatus(byId("chat"), asker, { line: ["Line"] }, mends());
    fill(byId("chat-answer"), ...lead(asker.reply, goTo));
    fill(byId("transcripts"), ...transcripts(asker.reply, goTo));
    byId("chat-example").hidden = game.now.messages !== FRESH.messages;
    byId("users-label").hidden = asker.reply?.is_contest ?? false;
  }

  byId("clear-chat").onclick = () => game.play({ users: "", messages: "" });
  onFile(find("#chat-file", HTMLInputElement), async (file) => game.play({ messages: (await file.text()).replace(/\r\n?/g, "\n") }));
  game.watch((change) => asker.ask(questionOf(game.now), change));
}
