// The engine under `ruleout serve`, which asks over HTTP. The static site has `site/engine.js` in this file's place.

const BUSY = 429;
const RETRY_MS = 250;

/** @type {import("./common/asker.js").Engine} */
export async function ask(route, options, parts, signal) {
  const body = new FormData();
  for (const [name, part] of Object.entries(parts)) body.append(name, part);
  for (;;) {
    const reply = await fetch(`api/${route}?${new URLSearchParams(options)}`, { method: "POST", body, signal }).catch(() => {
      throw new Error("No answer. Is `ruleout serve` still running?");
    });
    if (reply.ok) return reply;
    if (reply.status !== BUSY) throw new Error((await reply.json()).error);
    // The server is still at work on questions that have since been dropped.
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

/** Only the static site has an offline copy to make. */
export function viewShown() {}
