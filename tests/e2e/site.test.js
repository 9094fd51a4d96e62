// What only the static site does: WebAssembly's answers, its workers, its size, and its life offline.

import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { appendFileSync, cpSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";
import { gzipSync } from "node:zlib";

import { filesIn, seal } from "../../web/tools/assemble.js";
import { askEngine, BROWSERS, server, staticHost } from "./browsers.js";

const SITE = "target/site";
const text = (name) => readFileSync(`examples/${name}`, "utf8");
const bytes = (name) => [...readFileSync(`examples/${name}`)];
const generated = (puzzle, flags) => execSync(`ruleout ${puzzle} gen ${flags}`).toString();

const REQUESTS = [
  ["ships/hint", "", { input: "" }],
  ["ships/hint", "", { input: text("battleship.txt") }],
  ["ships/hint", "seed=18446744073709551615", { input: "B7 miss\nE5 hit" }],
  ["ships/hint", "fleet=russian", { input: "B7 miss\nC3 miss\nH4 hit" }],
  ["ships/hint", "fleet=5,4,3,3,2,2&size=26x26&effort=0.05", { input: "" }],
  ["ships/hint", "fleet=tetrominoes&size=8x8&effort=0.1", { input: "D4 hit" }],
  ["ships/hint", "opponent=person&seed=3", { input: "A1 miss", history: text("opponent.history") }],
  ["ships/hint", "sinks=named&no-touch", { input: "C3 hit 3" }],
  ["ships/hint", "", { input: "Z99 miss" }],
  ["ships/place", "seed=4294967297&count=5", {}],
  ["ships/place", "seed=1&style=evasive&count=2", {}],
  ["ships/place", "seed=2&fleet=russian", {}],
  ["ships/review", "", { input: text("battleship.txt") }],
  ["hangman/words", "", { input: text("words.txt") }],
  ["ships/solitaire", "explain&count", { input: text("solitaire.txt") }],
  ["ships/compose", "seed=4294967297&level=expert&count=3", {}],
  ["ships/solve", "", { input: text("ships.txt") }],
  ["ships/solve", "", { input: generated("ships", "--kind packed --seed 1") }],
  ["hangman/hint", "missed=eo", { input: "_a___a_" }],
  ["hangman/hint", "", { input: "_____" }],
  ["hangman/hint", "missed=s", { input: "t_e/___e/__/t_e/_____" }],
  ["hangman/hint", "builtin=familiar&missed=aeiou", { input: "zq__x" }],
  ["hangman/hint", "ignore-accents", { input: "ca__", words: "café\ncasa\ncañón" }],
  ["hangman/solve", "lives=3", { input: text("words.txt") }],
  ["codenames/solve", "", { input: text("codenames.txt") }],
  ["codenames/hint", "", { input: text("codenames-board.txt") }],
  ["codenames/clue", "used=oboe", { input: text("codenames-key.txt") }],
  ["codenames/guess", "clue=kingdom", { input: "castle, throne, elefant" }],
  ["codenames/deal", "seed=1099511627776", {}],
  ["glyphs/solve", "", { input: text("glyphs.txt") }],
  ["glyphs/scan", "measure&threshold=adaptive", { input: bytes("parts.png") }],
  ["glyphs/scan", "ink=light&threshold=otsu&split&measure", { input: bytes("cells.tif") }],
  ["glyphs/scan", "format=csv", { input: bytes("parts.png") }],
  ["glyphs/scan", "", { input: "P4 900 900 cut short" }],
  ["chat/solve", "", { input: text("chat.txt") }],
  ["chat/solve", "encoding=latin1", { input: [...Buffer.from("1\n2\nZoë ann\n1\n?:hi ann", "latin1")] }],
  ["page/ships", "", { input: "C3 hit\nD3 hit\nE3 sunk" }],
  ["page/duel", "seed=1&own-seed=2&shots=A1,B2", { input: "" }],
  ["page/solitaire", "hint", { input: text("solitaire.txt") }],
  ["page/hosted-word", "seed=3&shifty", { input: "ea" }],
  ["page/hangman", "pattern=_a___a_&missed=eo", { input: "" }],
  ["page/cards", "seed=7", { input: "" }],
  ["page/party", "", { input: '{"cards": ["harp", "owl", "sock"], "colours": "rbn", "moves": []}' }],
  ["page/spelling", "", { input: text("codenames-board.txt") }],
  ["page/glyphs", "", { input: bytes("parts.png") }],
  ["page/chat", "", { input: "ann:hi\n?:ho", users: "ann bob" }],
  ...["ships", "codenames", "glyphs"].map((puzzle) => [`page/${puzzle}-contest`, "", { input: text(`${puzzle}.txt`) }]),
];

/** Equal, but for the rounding of numbers. */
function assertAlike(found, expected, place) {
  if (typeof expected === "number") return assert.ok(Math.abs(found - expected) <= 1e-5 * Math.abs(expected) + 1e-9, `${place}: ${found} is not ${expected}`);
  if (typeof expected !== "object" || expected === null) return assert.equal(found, expected, `${place}: ${found} is not ${expected}`);
  assert.deepEqual(Object.keys(found), Object.keys(expected), place);
  for (const key of Object.keys(expected)) assertAlike(found[key], expected[key], `${place}/${key}`);
}

const parsed = ({ type, text, refusal }) => refusal ?? (type === "application/json" ? text.trim().split("\n").map((line) => JSON.parse(line)) : text);
const compressed = (names) => [...new Set(names)].reduce((sum, name) => sum + gzipSync(readFileSync(join(SITE, name))).length, 0);

test("the requests cover every route, and the whole site is at most 10 MiB", async () => {
  const routes = [...readFileSync("src/api/routes.rs", "utf8").matchAll(/^ {4}\("(\w+\/[\w-]+)",/gm)].map((match) => match[1]);
  assert.deepEqual(new Set(REQUESTS.map(([route]) => route)), new Set(routes));
  assert.ok(compressed(filesIn(SITE)) <= 10 << 20);
});

describe("a first visit at 4 Mbit/s", () => {
  async function arrive(context) {
    const [browser, host] = [await BROWSERS.Chromium(), await staticHost()];
    context.after(() => browser.close().finally(host.close));
    const page = await browser.newPage();
    const line = await page.context().newCDPSession(page);
    await line.send("Network.emulateNetworkConditions", { offline: false, latency: 20, downloadThroughput: 500_000, uploadThroughput: 500_000 });
    await page.goto(host.url);
    await page.getByText("ruleout finds what must be true").waitFor();
    return { page, host, modules: () => host.fetched.filter((name) => name.endsWith(".wasm")) };
  }

  test("the home screen needs no solver, and a hint only its own", async (context) => {
    const { page, host, modules } = await arrive(context);
    assert.deepEqual(modules(), []);
    host.isServed = (name) => !name.endsWith(".wasm") || name === "ships_bg.wasm";
    await page.getByText("Find my best shot").click();
    await page.getByText(/^Shoot/).waitFor();
    await page.getByRole("button", { name: "Miss" }).click();
    await page.locator("#battleship[aria-busy=false] [data-mark=o]").waitFor();
  });

  test("a view that has asked nothing becomes offline", async (context) => {
    const { page } = await arrive(context);
    await page.getByText("Count shapes", { exact: true }).click();
    await page.getByText("works offline").waitFor({ timeout: 90_000 });
  });
});

for (const [name, launch] of Object.entries(BROWSERS)) {
  describe(name, () => {
    let browser;
    before(async () => (browser = await launch()));
    after(() => browser.close());

    /** Runs `steps` on a first visit to a host of its own. */
    const visit = (title, steps) =>
      test(title, async (context) => {
        const host = await staticHost();
        const page = await (await browser.newContext()).newPage();
        context.after(() => page.context().close().finally(host.close));
        page.setDefaultTimeout(30_000);
        await page.goto(`${host.url}#v=2&view=battleship`);
        await page.getByText(/^Shoot/).waitFor();
        await steps(page, host, context);
      });

    visit("WebAssembly answers as the native build does", async (page, _, context) => {
      const native = await server();
      context.after(native.close);
      const served = await page.context().newPage();
      await served.goto(native.url);
      for (const request of REQUESTS) {
        assertAlike(parsed(await askEngine(page, ...request)), parsed(await askEngine(served, ...request)), `${request[0]}?${request[1]}`);
      }
    });

    visit("a deal with no seed is new each time, even in a new worker", async (page) => {
      const first = await askEngine(page, "codenames/deal", "", {});
      await page.reload();
      assert.notEqual((await askEngine(page, "codenames/deal", "", {})).text, first.text);
    });

    visit("Battleship needs at most 740 KiB before its first answer, and nothing outside the site", async (page, host) => {
      await page.getByText("works offline").waitFor();
      assert.ok(compressed(host.fetched.slice(0, host.fetched.indexOf("service.js"))) <= 740 << 10);
      assert.deepEqual(host.fetched.filter((path) => path.startsWith("/") && path !== "/favicon.ico"), []);
      const manifest = await page.evaluate(async () => (await fetch(document.querySelector("[rel=manifest]").href)).json());
      assert.deepEqual([manifest.display, manifest.icons.filter(({ src }) => host.fetched.includes(src)).length], ["standalone", 2]);
    });

    visit("long work leaves the page free, and a newer request ends it", async (page) => {
      const outcome = await page.evaluate(async () => {
        const { ask } = await import(new URL("engine.js", location.href).href);
        const words = Array.from({ length: 9000 }, (_, word) => [...((word * 7919 + 456976) % 26 ** 5).toString(26)].map((digit) => String.fromCharCode(97 + parseInt(digit, 26))).join(""));
        const older = new AbortController();
        const endless = ask("hangman/solve", { effort: "1e9" }, { input: new Blob([words.join("\n")]) }, older.signal).then(() => "answered", (fault) => fault.name);
        await new Promise((resolve) => setTimeout(resolve, 1500));
        older.abort();
        const newer = await ask("hangman/hint", {}, { input: new Blob(["ca_"]), words: new Blob(["cat"]) }, new AbortController().signal);
        return [await endless, (await newer.json()).guess];
      });
      assert.deepEqual(outcome, ["AbortError", "t"]);
    });

    visit("a worker that dies is replaced, and the user is told", async (page) => {
      // The next job reaches the worker with a part that is no Blob, which throws there as a trap would.
      await page.evaluate(() => {
        const { postMessage } = Worker.prototype;
        Worker.prototype.postMessage = function (message) {
          Worker.prototype.postMessage = postMessage;
          this.postMessage({ ...message, job: { ...message.job, parts: { input: 0 } } });
        };
      });
      await page.getByRole("button", { name: "Miss" }).click();
      await page.getByText("It has been restarted").waitFor();
      await page.getByText("Try again").click();
      await page.getByText(/^Shoot/).waitFor();
    });

    visit("after one visit, views that were never opened work offline", async (page, host) => {
      await page.getByText("works offline").waitFor();
      host.isOnline = false;
      await page.reload();
      for (const [link, answer] of [["hangman&pattern=5", /^Guess/], ["drawing", /^Shapes: 5/], ["chat", /forced$/], ["battleship", /^Shoot/]]) {
        await page.evaluate((link) => (location.hash = `v=2&view=${link}`), link);
        await page.locator("section:not([hidden]) .headline").getByText(answer).waitFor();
      }
    });

    visit("a new version replaces the old one whole, or not at all", async (page, host, context) => {
      await page.getByText("works offline").waitFor();
      const newer = mkdtempSync(join(tmpdir(), "ruleout-site-"));
      context.after(() => rmSync(newer, { recursive: true }));
      cpSync(SITE, newer, { recursive: true });
      const mark = (file) => appendFileSync(join(newer, file), `\n(globalThis.renewed ??= []).push("${file}");\n`);
      const renewed = () => page.evaluate(() => (globalThis.renewed ?? []).sort());
      const update = () =>
        page.evaluate(async () => {
          const { installing } = await (await navigator.serviceWorker.ready).update();
          while (installing?.state === "installing") await new Promise((resolve) => setTimeout(resolve, 50));
        });

      // Half uploaded: one file is still the old one.
      ["common/dom.js", "common/store.js"].forEach(mark);
      seal(newer);
      cpSync(join(SITE, "common/store.js"), join(newer, "common/store.js"));
      host.folder = newer;
      await update();
      await page.reload();
      await page.getByText("works offline").waitFor();
      assert.deepEqual([await renewed(), await page.locator("#update").isVisible()], [[], false]);

      mark("common/store.js");
      await update();
      await page.locator("#update").waitFor();
      assert.deepEqual(await renewed(), []);
      host.isOnline = false;
      await Promise.all([page.waitForEvent("load"), page.locator("#update").click()]);
      await page.getByText(/^Shoot/).waitFor();
      assert.deepEqual(await renewed(), ["common/dom.js", "common/store.js"]);
      assert.equal(await page.evaluate(async () => (await caches.keys()).length), 1);
    });
  });
}
