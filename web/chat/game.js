// A chat as it is typed, and the question that it makes.

/** @typedef {{sender: string, forced: boolean, excluded?: string[]}} Sent */
/** @typedef {{message: number, known: string | null, mentioned: string[], previous: string | null, left: string | null}} Reason */
/** @typedef {{line: number, sender: string | null, text: string}} Written */
/** @typedef {{users: string[], written: Written[], evidence: {possible: boolean, messages?: Sent[], reasons?: Reason[]}}} Chat */
/** @typedef {{is_contest: boolean, count: number, impossible: number[], output: string, chats: Chat[], stranger: {name: string, near: string | null} | null} & import("../common/remarks.js").Remarks} Reply */
/** @typedef {typeof FRESH} State */

/** An example. */
export const FRESH = {
  users: "ada brian cleo",
  messages: "?:Has anyone seen brian or cleo?\n?:Here I am. No sign of cleo.\n?:Sorry I am late, ada.\nada:Then we can start.\n?:Ready!",
};

/**
 * @param {State} state
 * @param {string} name
 */
export function joined({ users }, name) {
  const hasCommas = /[,;]/.test(users);
  const names = [...users.split(hasCommas ? /[,;]/ : /\s/), name].map((each) => each.trim()).filter(Boolean);
  return { users: names.join(hasCommas || /\s/.test(name) ? ", " : " ") };
}

/**
 * @param {State} state
 * @param {number} line counted from 1
 * @param {string} sender
 */
export function resent({ messages }, line, sender) {
  return { messages: messages.split("\n").map((text, at) => (at + 1 === line ? sender + text.slice(text.indexOf(":")) : text)).join("\n") };
}

/**
 * Where a line starts and ends.
 * @param {State} state
 * @param {number} line counted from 1
 */
export function spanOf({ messages }, line) {
  const lines = messages.split("\n");
  const start = lines.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);
  return { start, end: start + (lines[line - 1] ?? "").length };
}

/** @param {State} state */
export const questionOf = ({ users, messages }) => ({ route: "page/chat", parts: { users, input: messages } });

/** @type {import("../screens.js").Screen} */
export const screen = { id: "chat", name: "Who sent what", fresh: FRESH, linked: [], load: () => import("./screen.js") };
