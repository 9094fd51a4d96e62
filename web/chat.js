import { latestOnly } from "./api.js";
import { find, make } from "./dom.js";
import { recall, remember } from "./state.js";

/** @typedef {{sender: string, forced: boolean, excluded?: string[]}} Message */
/** @typedef {{message: number, known: string | null, mentioned: string[], previous: string | null, left: string | null}} Reason */

const EXAMPLE = "?:Has anyone seen brian or cleo?\n?:Here I am. No sign of cleo.\n?:Sorry I am late, ada.\nada:Then we can start.\n?:Ready!";

const users = find("#users", HTMLInputElement);
const messages = find("#messages", HTMLTextAreaElement);
const answer = find("#chat-answer", HTMLElement);
const ask = latestOnly("chat", () => answer.replaceChildren());

/** @param {Reason} reason */
function why({ known, mentioned, previous, left }) {
  const removed = [known && `given as ${known}`, mentioned.length && `not ${mentioned.join(", ")} (mentioned)`, previous && `not ${previous} (sent the one before)`];
  return `Conflict: ${[...removed.filter(Boolean), `that leaves ${left ?? "nobody"}`].join("; ")}.`;
}

function update() {
  remember("users", users.value);
  remember("messages", messages.value);
  const lines = messages.value.split("\n").filter((line) => line.trim());
  const parts = lines.map((line) => [line.slice(0, Math.max(line.indexOf(":"), 0)).trim(), line.slice(line.indexOf(":") + 1)]);
  const typed = [...users.value.split(/[\s,]+/), ...parts.map(([sender]) => sender)];
  const names = [...new Set(typed)].filter((name) => /^\S+$/.test(name) && name !== "?");
  ask(async (post) => {
    const reply = await post("chat/solve", {}, { input: `1\n${names.length}\n${names.join(" ")}\n${lines.length}\n${messages.value}` });
    /** @type {{messages?: Message[], reasons?: Reason[]}} */
    const { messages: filling, reasons = [] } = await reply.json();
    const items = parts.map(([given, text], index) => {
      const [message, reason] = [filling?.[index], reasons.find((reason) => reason.message === index)];
      const open = names.filter((name) => !message?.excluded?.includes(name));
      const note = reason ? why(reason) : !message?.excluded ? "" : message.forced ? "Forced: nobody else can have sent it." : `Open: any of ${open.join(", ")}.`;
      return make("li", reason ? "conflict" : "", make("strong", "", message?.forced ? message.sender : given), `: ${text}`, make("small", "", note));
    });
    const hidden = filling?.filter((message) => message.excluded) ?? [];
    const headline = filling ? `${hidden.filter((message) => message.forced).length} of ${hidden.length} senders forced` : "Impossible";
    answer.replaceChildren(make("p", "headline", headline), make("ol", "messages", ...items));
  });
}

export function start() {
  [users.value, messages.value] = [recall("users") ?? "ada brian cleo", recall("messages") ?? EXAMPLE];
  users.oninput = messages.oninput = update;
  update();
}
