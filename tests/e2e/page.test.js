// Drives the page with both engines in Chromium, and the static site in Firefox. SCREENSHOTS=DIR also saves a picture of
// each view.

import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { after, before, test } from "node:test";

import axe from "axe-core";

import { BROWSERS, server, staticHost } from "./browsers.js";

const SETUPS = [["Chromium", "server"], ["Chromium", "site"], ["Firefox", "site"]];
let browsers, hosts;

before(async () => {
  hosts = { server: await server(), site: await staticHost() };
  browsers = { Chromium: await BROWSERS.Chromium(), Firefox: await BROWSERS.Firefox() };
});

after(() => Promise.all([...Object.values(hosts), ...Object.values(browsers)].map((open) => open.close())));

/** Runs `steps` on a view, and checks it in light at desktop width and in dark at phone width. */
function view(name, title, steps, hash = "") {
  for (const [browser, host] of SETUPS) {
    test(`${name}, on the ${host} in ${browser}: ${title}`, async () => {
      const page = await browsers[browser].newPage({ viewport: { width: 1100, height: 760 } });
      page.setDefaultTimeout(15_000);
      const errors = [];
      // The browser itself logs each refusal of bad input, which the page then shows.
      page.on("console", (message) => message.type() === "error" && !message.text().includes("status of 400") && errors.push(message.text()));
      page.on("pageerror", (error) => errors.push(error.message));
      await page.goto(`${hosts[host].url}#view=${name}${hash}`);
      await page.locator(`#${name} .headline`).getByText(/./).waitFor();
      await page.evaluate(axe.source);
      for (const [colorScheme, width] of [["dark", 360], ["light", 1100]]) {
        await page.emulateMedia({ colorScheme });
        await page.setViewportSize({ width, height: 760 });
        const { violations } = await page.evaluate(() => window.axe.run());
        const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
        assert.deepEqual(serious.map(({ id, nodes }) => `${id} ${nodes[0].html}`), []);
        assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
        if (process.env.SCREENSHOTS && !hash) await page.screenshot({ path: `${process.env.SCREENSHOTS}/${name}-${colorScheme}-${browser}.png` });
      }
      await steps(page, (text) => page.locator(`#${name}`).getByText(text).first().waitFor());
      assert.deepEqual(errors, []);
      await page.close();
    });
  }
}

/** The text of the file that a button saves. */
async function downloaded(page, button) {
  if (page.context().browser() === browsers.Chromium) {
    const [download] = await Promise.all([page.waitForEvent("download"), page.getByText(button).click()]);
    return readFileSync(await download.path(), "utf8");
  }
  // Playwright hears of no download from a stock Firefox, so the file is read as it is handed to the browser.
  await page.evaluate(() => {
    const { createObjectURL } = URL;
    window.saved = new Promise((resolve) => (URL.createObjectURL = (file) => (resolve(file.text()), createObjectURL(file))));
  });
  await page.getByText(button).click();
  return page.evaluate(() => window.saved);
}

view("battleship", "odds follow clicks, keys, undo and a reload", async (page, shows) => {
  await page.getByText("New game").click();
  await shows("exactly 15,046,987,768");
  await page.getByLabel(/^A1 /).focus();
  await page.keyboard.press("Enter");
  await shows("exactly 13,843,245,836");
  await page.keyboard.press("ArrowRight");
  for (let press = 0; press < 3; press++) await page.keyboard.press("Enter");
  await shows("would mend it");
  await page.getByText("Undo").click();
  await page.reload();
  await page.getByLabel("B1 hit").waitFor();
  await page.locator("#battleship .headline").waitFor();
  for (const [index, label] of [[44, "E5 miss"], [55, "F6 miss"], [55, "F6 hit"], [27, "H3 miss"], [72, "C8 miss"], [72, "C8 hit"], [18, "I2 miss"]]) {
    await page.locator("#sea button").nth(index).click();
    await page.getByLabel(label).waitFor();
    const board = await page.locator("#sea button").evaluateAll((cells) => cells.map((cell) => cell.dataset.mark).join(""));
    const hint = JSON.parse(execSync("ruleout ships hint - --json", { input: board.match(/.{10}/g).join("\n") }));
    await shows(`exactly ${BigInt(hint.arrangements).toLocaleString("en")}.`);
    assert.equal(await page.innerText("#sea-answer .headline"), `Shoot ${hint.shot.name}`);
    const chance = Math.round(100 * hint.probabilities[hint.shot.row][hint.shot.col]);
    assert.equal(await page.locator("#sea .best").getAttribute("aria-label"), `${hint.shot.name} ${chance} percent, best shot`);
  }
});

const TETROMINOES = readFileSync("examples/ships.txt", "utf8").split("\n").slice(1, 11).join("/");
view("battleship", "steps through why one miss is enough", async (page, shows) => {
  await shows("Yes: you can be sure");
  await page.getByText("Show why").click();
  await shows("Shoot G6. If that misses");
  await page.getByLabel("G8 ship").waitFor();
  await page.selectOption("#fleet", "own");
  await page.getByText("New game").click();
  await page.fill("#own", "xx\nxx");
  await shows("exactly 81.");
}, `&fleet=tetrominoes&silent=true&board=${TETROMINOES}`);

view("hangman", "hints follow the keys and the list, and a slow reply is dropped", async (page, shows) => {
  await shows("railway");
  await page.getByRole("button", { name: "a", exact: true }).click();
  await shows("`a`, which the pattern shows");
  assert.equal(await page.inputValue("#missed"), "eoa");
  await page.setInputFiles("#words", { name: "list", mimeType: "text/plain", buffer: Buffer.from("cat\ncot\ncut\nmilk") });
  const held = [];
  await page.route("**/api/**", (route) => held.push(route), { times: 1 });
  await page.fill("#pattern", "mi__");
  await page.fill("#pattern", "c_t");
  await shows("Guess “u”");
  await Promise.allSettled(held.map((route) => route.continue()));
  await page.waitForTimeout(500);
  assert.doesNotMatch(await page.innerText("#hangman-answer"), /milk/);
  await page.reload();
  await shows("Listed words that fit: 1");
});

view("codenames", "a clue walks the board", async (page, shows) => {
  await shows("These clues win at once");
  for (const letter of "aer") await page.getByLabel(`${letter} red`).click();
  await page.getByRole("button", { name: /^[a-z]+ 1$/ }).first().click();
  await shows("t reveals a red cell");
  await page.getByLabel(/^t red/).click();
  await shows("0 covered red cells");
});

view("glyphs", "shapes are counted, described and exported", async (page, shows) => {
  await shows("Shapes: 5, holes: 7");
  await page.getByText("Clear").click();
  await shows("Shapes: 0");
  const { x, y } = await page.locator("#picture").boundingBox();
  await page.mouse.move(x + 50, y + 50);
  await page.mouse.down();
  for (const [right, down] of [[200, 50], [120, 180], [50, 50]]) await page.mouse.move(x + right, y + down);
  await page.mouse.up();
  await shows("Shapes: 1, holes: 1");
  await page.setInputFiles("#image", "examples/parts.png");
  await shows("Shapes: 7, holes: 7");
  await page.hover("#shapes", { position: { x: 52, y: 52 } });
  await shows("It lies inside shape 0");
  assert.equal((await downloaded(page, "Download CSV")).trim().split("\n").length, 8);
  await page.reload();
  await shows("Shapes: 7, holes: 7");
});

view("chat", "senders are forced or open, conflicts are marked, and markup stays text", async (page, shows) => {
  await shows("3 of 4 senders forced");
  await shows("Open: any of brian, cleo.");
  await page.fill("#messages", "ada:<img src=x onerror=alert(1)>\nada:again");
  await shows("that leaves nobody");
  assert.equal(await page.locator(".conflict").count(), 2);
  assert.match(await page.innerText("#chat-answer"), /<img src=x onerror=alert\(1\)>/);
  assert.equal(await page.locator("#chat img").count(), 0);
});
