import { find } from "./dom.js";
import { ask } from "./engine.js";

/**
 * What answers a route, on a server or on the device. It throws an `Error` for the user to read, and gives up once
 * `signal` is aborted.
 * @typedef {(route: string, options: Record<string, string>, parts: Record<string, Blob>, signal: AbortSignal) => Promise<Response>} Engine
 */
/** @typedef {(route: string, options: Record<string, string>, parts: Record<string, string | Blob | null>) => Promise<Response>} Post */

/**
 * Returns a runner for one view's requests. Starting a task drops the one before, so that a slow reply never
 * overwrites a newer one. A task's error appears beside the view's input.
 * @param {string} view
 * @param {() => void} forget clears the answer, which an error makes stale
 */
export function latestOnly(view, forget) {
  const error = find(`#${view} .error`, HTMLElement);
  let current = new AbortController();
  /** @param {(post: Post, signal: AbortSignal) => Promise<void>} task */
  return async (task) => {
    current.abort();
    const { signal } = (current = new AbortController());
    /** @type {Post} */
    const post = (route, options, parts) => {
      const given = Object.entries(parts).flatMap(([name, part]) => (part === null ? [] : [[name, new Blob([part])]]));
      return ask(route, options, Object.fromEntries(given), signal);
    };
    try {
      await task(post, signal);
      if (!signal.aborted) error.textContent = "";
    } catch (fault) {
      if (signal.aborted) return;
      forget();
      error.textContent = (fault instanceof Error ? fault.message : String(fault)).replace(/^<\w+>(:\d+:\d+)?: /, "");
    }
  };
}
