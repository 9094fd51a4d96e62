import { ask } from "../engine.js";

const TYPING_PAUSE_MS = 120;

/**
 * What answers a route, on a server or on the device. It throws an `Error` for the user to read, and gives up once
 * `signal` is aborted.
 * @typedef {(route: string, options: Record<string, string>, parts: Record<string, Blob>, signal: AbortSignal) => Promise<Response>} Engine
 */
/**
 * Options that are empty, and parts that are null, are left out.
 * @typedef {{route: string, options?: Record<string, string>, parts: Record<string, string | Blob | null>}} Question
 */

/**
 * @param {Question} question
 * @param {AbortSignal} signal
 */
export function askOnce({ route, options = {}, parts }, signal = new AbortController().signal) {
  const given = Object.entries(options).filter(([, value]) => value !== "");
  const blobs = Object.entries(parts).flatMap(([name, part]) => (part === null ? [] : [[name, new Blob([part])]]));
  return ask(route, Object.fromEntries(given), Object.fromEntries(blobs), signal);
}

/** @param {unknown} fault */
export const messageOf = (fault) => (fault instanceof Error ? fault.message : String(fault));

/** @type {(a: Question | null, b: Question | null) => boolean} */
function isSame(a, b) {
  if (!a || !b) return a === b;
  const hasSameParts = Object.keys({ ...a.parts, ...b.parts }).every((name) => a.parts[name] === b.parts[name]);
  return a.route === b.route && JSON.stringify(a.options) === JSON.stringify(b.options) && hasSameParts;
}

/**
 * Holds the reply to the latest of a series of questions. A new question drops the one before, so that a slow reply
 * never takes the place of a newer one.
 * @template R
 */
export class Asker {
  /** While the asker is busy, this answers an earlier question. @type {R | null} */
  reply = null;
  /** Why there is no reply. */
  failure = "";
  isBusy = false;
  /** @type {Question | null} */
  #question = null;
  #current = new AbortController();

  /**
   * @param {() => void} changed
   * @param {(response: Response) => Promise<R>} decode
   */
  constructor(changed, decode = (response) => response.json()) {
    this.changed = changed;
    this.decode = decode;
  }

  /**
   * @param {Question | null} question
   * @param {import("./game.js").Change} change
   */
  ask(question, change = "move") {
    if (this.failure || !isSame(question, this.#question)) {
      this.#question = question;
      this.#current.abort();
      this.#current = new AbortController();
      this.failure = "";
      this.isBusy = question !== null;
      if (question) this.#await(question, change === "typing", this.#current.signal);
      else this.reply = null;
    }
    this.changed();
  }

  askAgain() {
    this.ask(this.#question);
  }

  /**
   * @param {Question} question
   * @param {boolean} isTyping
   * @param {AbortSignal} signal
   */
  async #await(question, isTyping, signal) {
    let [reply, failure] = [/** @type {R | null} */ (null), ""];
    try {
      if (isTyping) await new Promise((resolve) => setTimeout(resolve, TYPING_PAUSE_MS));
      signal.throwIfAborted();
      reply = await this.decode(await askOnce(question, signal));
    } catch (fault) {
      failure = messageOf(fault);
    }
    if (signal.aborted) return;
    Object.assign(this, { reply, failure, isBusy: false });
    this.changed();
  }
}
