#!/usr/bin/env node
// clicks.js RULEOUT: the time from a click on the classic board to its new map, in Chromium. Run tests/e2e/install first.

import { BROWSERS, server } from "../tests/e2e/browsers.js";

const BOARD = ["ox........", ...Array(9).fill("..........")].join("/");
const CLICKS = [44, 55, 55, 27, 72, 72, 18];

/** Runs in the page, so that the driver's delays are not counted. */
async function timeClick(index) {
  const shown = new Promise((done) => new MutationObserver(done).observe(document.querySelector("#sea-answer"), { childList: true }));
  const began = performance.now();
  document.querySelectorAll("#sea button")[index].click();
  await shown;
  await new Promise(requestAnimationFrame);
  return performance.now() - began;
}

const browser = await BROWSERS.Chromium();
const { url, close } = await server(process.argv[2]);
try {
  const page = await browser.newPage({ viewport: { width: 1100, height: 760 } });
  await page.goto(`${url}#view=battleship&board=${BOARD}`);
  await page.locator("#sea-answer .headline").waitFor();
  const times = [];
  for (const index of CLICKS) times.push(Math.round(await page.evaluate(timeClick, index)));
  console.log(`click to new map: ${times.join(", ")} ms; slowest ${Math.max(...times)} ms`);
} finally {
  close();
  await browser.close();
}
