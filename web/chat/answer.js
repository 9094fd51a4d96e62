// Words the library's answer.

import { button, copyButton, isolated, listed, make } from "../common/dom.js";
import { counted } from "../common/numbers.js";

/** @typedef {import("./game.js").Chat} Chat */
/** @typedef {import("./game.js").Reason} Reason */

/** A conflict that is longer shows this many lines at each end, above the whole chat. */
const CONFLICT_ENDS = 2;

/** @param {Reason} reason */
function why({ known, mentioned, previous, left }) {
  const facts = [
    known ? ["Given as ", isolated(known), ". "] : [],
    mentioned.length ? ["Not ", ...listed(mentioned), ": named in it. "] : [],
    previous ? ["Not ", isolated(previous), ": sent the one before. "] : [],
  ];
  if (known && left) return facts[0];
  return [...facts.flat(), "That leaves ", left ? isolated(left) : "nobody", "."];
}

/**
 * @param {Chat} chat
 * @param {number} index
 * @param {(line: number) => void} goTo
 */
function message({ users, written, evidence }, index, goTo) {
  const { line, sender, text } = written[index];
  const [sent, reason] = [evidence.messages?.[index], evidence.reasons?.find((each) => each.message === index)];
  const open = () => ["Open: any of ", ...listed(users.filter((name) => !sent?.excluded?.includes(name))), "."];
  const note = reason ? why(reason) : !sent?.excluded ? [] : sent.forced ? ["Forced: nobody else can have sent it."] : open();
  const name = make("strong", "", isolated(sent?.forced ? sent.sender : (sender ?? "?")));
  const jump = reason ? button(`Line ${line}`, () => goTo(line), "inline") : "";
  return make("li", reason ? "conflict" : "", jump, name, ": ", isolated(text), make("small", "", ...note));
}

/** @param {Chat} chat */
function verdict({ written, evidence: { messages, reasons = [] } }) {
  if (!messages) {
    const [first, last] = [reasons[0], reasons[reasons.length - 1]].map((reason) => written[reason?.message]?.line);
    return first === last ? `Impossible at line ${first}` : `Impossible at lines ${first} to ${last}`;
  }
  const hidden = messages.filter((sent) => sent.excluded);
  return hidden.length ? `${hidden.filter((sent) => sent.forced).length} of ${counted(hidden.length, "sender")} forced` : "The chat keeps the rules";
}

/**
 * @param {import("./game.js").Reply | null} reply
 * @param {(line: number) => void} goTo
 */
export function lead(reply, goTo) {
  if (!reply?.chats.length) return [make("p", "headline", reply?.fault ? "Check the chat" : "Who sent what?")];
  const headline = make("p", "headline", reply.count > 1 ? `${reply.count} chats` : verdict(reply.chats[0]));
  const reasons = reply.count > 1 ? [] : (reply.chats[0].evidence.reasons ?? []);
  const ends = reasons.filter((_, at) => at < CONFLICT_ENDS || at >= reasons.length - CONFLICT_ENDS);
  const skipped = reasons.length - ends.length;
  const conflict = ends.length > 0 && make("ol", "messages", ...ends.map((reason) => message(reply.chats[0], reason.message, goTo)));
  const impossible = reply.count > 1 && make("p", "", reply.impossible.length ? `Impossible: chat ${reply.impossible.join(", ")}.` : "All are possible.");
  return [headline, impossible, conflict, skipped > 0 && make("p", "quiet", `The whole chat below has the ${counted(skipped, "step")} between.`)];
}

/**
 * @param {import("./game.js").Reply | null} reply
 * @param {(line: number) => void} goTo
 */
export function transcripts(reply, goTo) {
  const { chats = [], count = 0, output = "" } = reply ?? {};
  const printed = Object.assign(make("pre", "output", output), { tabIndex: 0, role: "group", ariaLabel: "The output" });
  const contest = output ? [make("h2", "", "The contest's output"), printed, copyButton("Copy the output", () => output)] : [];
  const shown = chats.flatMap((chat, at) => [
    make("h2", "", count > 1 ? `Chat ${at + 1}: ${verdict(chat)}` : "The whole chat"),
    make("ol", "messages", ...chat.written.map((_, index) => message(chat, index, goTo))),
  ]);
  return [...contest, ...shown, count > chats.length && make("p", "quiet", `These are the first ${chats.length}.`)];
}
