#!/usr/bin/env node
// clicks.js RULEOUT: the time from a click on the classic board to its new map, in Chromium. Run tests/e2e/install first.

import { BROWSERS, server } from "../tests/e2e/browsers.js";

const REPORTS = ["Miss", "Miss", "Miss", "Hit", "Miss", "Hit", "Miss"];

/** Runs in the page, so that the driver's delays are not counted. */
async function timeClick(report) {
  const began = performance.now();
  [...document.querySelectorAll("#reports button")].find((button) => button.textContent === report).click();
  const screen = document.querySelector("#battleship");
  await new Promise((done) => new MutationObserver(() => screen.ariaBusy === "false" && done()).observe(screen, { attributes: true }));
  await new Promise(requestAnimationFrame);
  return performance.now() - began;
}

const browser = await BROWSERS.Chromium();
const { url, close } = await server(process.argv[2]);
try {
  const page = await browser.newPage({ viewport: { width: 1100, height: 760 } });
  await page.goto(`${url}#v=2&view=battleship`);
  await page.getByText(/^Shoot/).waitFor();
  const times = [];
  for (const report of REPORTS) times.push(Math.round(await page.evaluate(timeClick, report)));
  console.log(`click to new map: ${times.join(", ")} ms; slowest ${Math.max(...times)} ms`);
} finally {
  close();
  await browser.close();
}
