import { find } from "./dom.js";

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
    const post = async (route, options, parts) => {
      const body = new FormData();
      for (const [name, part] of Object.entries(parts)) if (part !== null) body.append(name, new Blob([part]));
      const reply = await fetch(`api/${route}?${new URLSearchParams(options)}`, { method: "POST", body, signal }).catch(() => {
        throw new Error("No answer. Is `ruleout serve` still running?");
      });
      if (!reply.ok) throw new Error((await reply.json()).error);
      return reply;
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
