// The engine of the static site, which asks WebAssembly in Web Workers. Each module is fetched when it is first needed.

import { keepOffline } from "./offline.js";
import { MODULE_OF_ROUTE } from "./routes.js";

/** @typedef {{route: string, options: Record<string, string>, parts: Record<string, Blob>}} Job */
/** @typedef {{bytes: Uint8Array<ArrayBuffer>, headers: Record<string, string>} | {refusal: string} | {died: true}} Outcome */

const DIED = "The solver stopped, perhaps for lack of memory. It has been restarted: try again, or with less input.";
const UNLOADED = "The solver could not be loaded. Check the connection, and try again.";
const IDLE_MS = 700;
/** A job that is no longer wanted may go on so long, since a new worker would have to read the word list again. */
const GRACE_MS = 400;

/** One module and its worker, which does one job at a time. */
class Solver {
  /** @type {Promise<WebAssembly.Module> | null} */
  #code = null;
  /** @type {Worker | null} */
  #worker = null;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();

  /** @param {string} name */
  constructor(name) {
    this.name = name;
  }

  /**
   * @param {Job} job
   * @param {AbortSignal} signal
   */
  ask(job, signal) {
    const reply = this.#queue.then(() => this.#work(job, signal));
    this.#queue = reply.catch(() => {});
    return reply;
  }

  /** Compiled here and kept, so that a new worker starts at once. Not streamed, which would need the host's help. */
  async #compile() {
    const file = await fetch(new URL(`${this.name}_bg.wasm`, import.meta.url));
    return WebAssembly.compile(await file.arrayBuffer());
  }

  /**
   * @param {Job} job
   * @param {AbortSignal} signal
   */
  async #work(job, signal) {
    const code = await (this.#code ??= this.#compile()).catch(() => {
      this.#code = null;
      throw new Error(UNLOADED);
    });
    signal.throwIfAborted();
    const worker = (this.#worker ??= new Worker(new URL("worker.js", import.meta.url), { type: "module" }));
    const ended = new AbortController();
    /** @type {Outcome} */
    const outcome = await new Promise((resolve) => {
      worker.onmessage = (event) => resolve(event.data);
      worker.onerror = worker.onmessageerror = () => resolve({ died: true });
      // Running WebAssembly hears no message, so the only way to stop it is to end its worker.
      signal.addEventListener("abort", () => setTimeout(resolve, GRACE_MS, { died: true }), { signal: ended.signal });
      worker.postMessage({ name: this.name, code, job });
    });
    ended.abort();
    if (!("died" in outcome)) signal.throwIfAborted();
    if ("bytes" in outcome) return new Response(outcome.bytes, { headers: outcome.headers });
    if ("refusal" in outcome) throw new Error(outcome.refusal);
    worker.terminate();
    this.#worker = null;
    signal.throwIfAborted();
    throw new Error(DIED);
  }
}

const solvers = new Map(Object.values(MODULE_OF_ROUTE).map((name) => [name, new Solver(name)]));

let unanswered = 0;

/** The rest of the site is fetched only while no answer is awaited, and none ever waits for it. */
export function viewShown() {
  setTimeout(() => unanswered || keepOffline(), IDLE_MS);
}

/** @type {import("../common/asker.js").Engine} */
export async function ask(route, options, parts, signal) {
  const solver = solvers.get(MODULE_OF_ROUTE[route]);
  if (!solver) throw new Error("there is no such route");
  unanswered++;
  return solver.ask({ route, options, parts }, signal).finally(() => {
    unanswered--;
    viewShown();
  });
}
