// The engine under `ruleout serve`, which asks over HTTP. The static site has `site/engine.js` in this file's place.

/** @type {import("./api.js").Engine} */
export async function ask(route, options, parts, signal) {
  const body = new FormData();
  for (const [name, part] of Object.entries(parts)) body.append(name, part);
  const reply = await fetch(`api/${route}?${new URLSearchParams(options)}`, { method: "POST", body, signal }).catch(() => {
    throw new Error("No answer. Is `ruleout serve` still running?");
  });
  if (!reply.ok) throw new Error((await reply.json()).error);
  return reply;
}
