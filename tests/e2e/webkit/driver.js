// A WebDriver session with WebKitGTK's browser, which Playwright cannot drive. It needs a display.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { setTimeout } from "node:timers/promises";

const PATIENCE_MS = 60_000;

/** The first value of `attempt` that is truthy. */
export async function eventually(what, attempt) {
  const deadline = Date.now() + PATIENCE_MS;
  while (Date.now() < deadline) {
    const value = await attempt();
    if (value) return value;
    await setTimeout(20);
  }
  throw new Error(`timed out waiting for ${what}`);
}

async function freePort() {
  const listener = createServer();
  await once(listener.listen(0, "127.0.0.1"), "listening");
  const { port } = listener.address();
  await once(listener.close(), "close");
  return port;
}

/** A new browser with nothing stored. */
export async function startSession() {
  const port = await freePort();
  const driver = spawn("WebKitWebDriver", [`--port=${port}`], { stdio: "ignore" });
  async function request(method, path, body) {
    const reply = await fetch(`http://127.0.0.1:${port}${path}`, { method, body: method === "POST" ? JSON.stringify(body ?? {}) : undefined });
    const { value } = await reply.json();
    if (!reply.ok) throw new Error(`${value.error}: ${value.message} (${path})`);
    return value;
  }
  await eventually("the driver", () => request("GET", "/status").catch(() => null));
  const { sessionId } = await request("POST", "/session", { capabilities: { alwaysMatch: { timeouts: { script: PATIENCE_MS } } } });
  return {
    get: (path) => request("GET", `/session/${sessionId}/${path}`),
    post: (path, body) => request("POST", `/session/${sessionId}/${path}`, body),
    close: () => request("DELETE", `/session/${sessionId}`).finally(() => driver.kill()),
  };
}
