#!/usr/bin/env node
// wasm.js RULEOUT: WebAssembly beside one native thread, both asked by the page in Chromium. Run tests/e2e/install and
// web/build first.

import { readFileSync } from "node:fs";

import { askEngine, BROWSERS, server, staticHost } from "../tests/e2e/browsers.js";

const RUNS = 5;
const MISSES = "B7 miss\nF3 miss\nI9 miss";

/** A JPEG of 4000×3000, as a phone takes them, of 2,000 dark discs. */
async function photo() {
  const canvas = new OffscreenCanvas(4000, 3000);
  const pen = canvas.getContext("2d");
  pen.fillStyle = "#e8e0d0";
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.fillStyle = "#403020";
  for (let disc = 0; disc < 2000; disc++) {
    pen.beginPath();
    pen.arc((disc * 7919) % canvas.width, (disc * 104729) % canvas.height, 8 + (disc % 23), 0, 2 * Math.PI);
    pen.fill();
  }
  return [...new Uint8Array(await (await canvas.convertToBlob({ type: "image/jpeg", quality: 0.85 })).arrayBuffer())];
}

const browser = await BROWSERS.Chromium();
const hosts = [await server(process.argv[2], "--threads", "1"), await staticHost()];
const pages = [];
for (const host of hosts) {
  pages.push(await browser.newPage());
  await pages.at(-1).goto(`${host.url}#v=2&view=battleship`);
}
await pages[1].getByText("works offline").waitFor();

for (const [name, ...request] of [
  ["classic hint", "ships/hint", "", { input: MISSES }],
  ["Russian hint", "ships/hint", "fleet=russian", { input: MISSES }],
  ["Hangman hint", "hangman/hint", "missed=eo", { input: "_a___a_" }],
  ["clue", "codenames/clue", "", { input: readFileSync("examples/codenames-key.txt", "utf8") }],
  ["scan of 12 megapixels", "glyphs/scan", "", { input: await pages[0].evaluate(photo) }],
]) {
  const times = [[], []];
  for (let run = 0; run < RUNS; run++) {
    for (const [side, page] of pages.entries()) {
      const { milliseconds, refusal } = await askEngine(page, ...request);
      if (refusal) throw new Error(refusal);
      times[side].push(milliseconds);
    }
  }
  const [native, wasm] = times.map((all) => Math.min(...all));
  console.log(`${name}: native ${native.toFixed(0)} ms, WebAssembly ${wasm.toFixed(0)} ms (${(wasm / native).toFixed(1)}x), the first time ${times[1][0].toFixed(0)} ms`);
}
await browser.close();
hosts.forEach((host) => host.close());
