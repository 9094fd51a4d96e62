// The browsers, and the two ways in which the page is served.

import { execSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

import { chromium, firefox } from "playwright-core";

const SUB_PATH = "/some/where/";
// No more than any host knows. WebAssembly is left as plain bytes.
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

const located = (program) => execSync(`command -v ${program}`).toString().trim();

export const BROWSERS = {
  Chromium: () =>
    chromium.launch({ executablePath: located("chromium"), args: ["--disable-background-networking", "--disable-component-update", "--disable-quic"] }),
  // Playwright is held at 1.64, since later ones send a command that Debian's Firefox does not know.
  Firefox: () => firefox.launch({ channel: "moz-firefox", executablePath: located("firefox-esr") }),
};

/** `ruleout serve`. */
export async function server(program = "ruleout", ...flags) {
  const child = spawn(program, [...flags, "serve", "--port", "0"], { stdio: ["ignore", "pipe", "inherit"] });
  return { url: String(await once(child.stdout, "data")).trim(), close: () => child.kill() };
}

/** A plain host of files, under a sub-path. Its `folder` can be changed, and it can be taken offline, or leave some files hanging. */
export async function staticHost(folder = "target/site") {
  const host = { folder, isOnline: true, isServed: () => true, fetched: [] };
  const http = createServer(async (request, reply) => {
    if (!host.isOnline) return request.destroy();
    const path = new URL(request.url, "http://host").pathname;
    const name = path.slice(SUB_PATH.length) || "index.html";
    host.fetched.push(path.startsWith(SUB_PATH) ? name : path);
    if (!host.isServed(name)) return;
    const file = path.startsWith(SUB_PATH) && (await readFile(join(host.folder, name)).catch(() => null));
    reply.writeHead(file ? 200 : 404, { "content-type": TYPES[extname(name)] ?? "application/octet-stream" }).end(file || "");
  });
  await once(http.listen(0, "127.0.0.1"), "listening");
  const close = () => http.close().closeAllConnections();
  return Object.assign(host, { url: `http://127.0.0.1:${http.address().port}${SUB_PATH}`, close });
}

/**
 * Asks the page's engine, whichever it has. Each part is text or an array of bytes. Gives the reply as one character a
 * byte, or the refusal, and the milliseconds that it took.
 */
export function askEngine(page, route, query, parts) {
  const inPage = async ([route, query, parts]) => {
    const { ask } = await import(new URL("engine.js", location.href).href);
    const blobs = Object.entries(parts).map(([name, part]) => [name, new Blob([typeof part === "string" ? part : new Uint8Array(part)])]);
    const start = performance.now();
    try {
      const reply = await ask(route, Object.fromEntries(new URLSearchParams(query)), Object.fromEntries(blobs), new AbortController().signal);
      const bytes = await reply.arrayBuffer();
      return { milliseconds: performance.now() - start, type: reply.headers.get("content-type"), text: new TextDecoder("latin1").decode(bytes) };
    } catch (fault) {
      return { refusal: fault.message };
    }
  };
  return page.evaluate(inPage, [route, query, parts]);
}
