// Someone at the page, by touch on a phone or by keyboard at a desk. SCREENSHOTS=DIR saves a picture at each audit.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { setTimeout } from "node:timers/promises";

import axe from "axe-core";

import { BROWSERS, server, staticHost } from "./browsers.js";
import { webkit } from "./webkit/page.js";

const PHONE = { width: 360, height: 640 };
const DESK = { width: 1280, height: 800 };
const SERVED_PHONE = { browser: "Chromium", host: "server", isTouch: true };
const SITE_DESK = { browser: "Firefox", host: "site", isTouch: false };
const SITE_PHONE = { browser: "Chromium", host: "site", isTouch: true };
/** Its window gets no narrower, so this is a larger phone of the same shape. */
const WEBKIT_PHONE = { ...SITE_PHONE, browser: "WebKit", phone: { width: 450, height: 800 } };
/** `.ci/platforms webkit` asks for this, and then runs only the tests that are named for WebKit. */
const EVERYWHERE = process.env.WEBKIT ? [WEBKIT_PHONE] : [SITE_PHONE, SITE_DESK];
const MOST_KEYS = 150;
/** Two taps that are closer than both of these are a double tap. */
const PAUSE_MS = 380;
const NEAR_PIXELS = 40;

const OPENERS = { ...BROWSERS, WebKit: webkit, server, site: staticHost };
const opened = {};
const open = (name) => (opened[name] ??= OPENERS[name]());
after(() => Promise.all(Object.values(opened).map(async (each) => (await each).close())));

/** Runs in the page: the key that brings the focus nearer to an element, or null once it is there. */
function keyTowards(target) {
  const focused = document.activeElement;
  if (focused === target) return null;
  const isLater = focused === document.body || focused.compareDocumentPosition(target) & Node.DOCUMENT_POSITION_FOLLOWING;
  const group = ".sea, .cards, [role=radiogroup]";
  if (target.closest(group)?.contains(focused)) return isLater ? "ArrowRight" : "ArrowLeft";
  return isLater ? "Tab" : "Shift+Tab";
}

class Player {
  #lastTap = { time: 0, x: 0, y: 0 };

  constructor(page, url, { browser, isTouch }) {
    Object.assign(this, { page, url, browser, isTouch, screen: page.locator("section:not([hidden])") });
  }

  async settle() {
    await this.page.locator("section:not([hidden])[aria-busy=false]").waitFor();
  }

  async visit(link) {
    await this.page.goto("about:blank");
    await this.page.goto(`${this.url}#${link}`);
    await this.settle();
  }

  /** The same person, in a new tab. */
  async inNewTab(link) {
    const other = new Player(await this.page.context().newPage(), this.url, this);
    await other.visit(link);
    return other;
  }

  /** Arrives with what an earlier release left in IndexedDB and in local storage. A `file` has its bytes in base 64. */
  async returnWith(link, { values, local = {} }) {
    await this.page.goto(`${this.url}icon.svg`);
    await this.page.evaluate(async ([values, local, isPrivate]) => {
      const outcome = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
      await outcome(indexedDB.deleteDatabase("ruleout"));
      sessionStorage.clear();
      Object.assign(localStorage, local);
      if (!values) return;
      // WebKit is driven in a private window, which stores no `File`.
      const file = (bytes, name) => (isPrivate ? { name, bytes: bytes.buffer } : new File([bytes], name));
      const revived = (value) => (value.file ? file(Uint8Array.from(atob(value.file), (byte) => byte.charCodeAt(0)), value.name) : value.map ? new Map(value.map) : value);
      const request = indexedDB.open("ruleout", 2);
      request.onupgradeneeded = () => {
        const store = request.result.createObjectStore("values");
        for (const [key, value] of Object.entries(values)) store.put(revived(value), key);
      };
      (await outcome(request)).close();
    }, [values, local, this.browser === "WebKit"]);
    await this.visit(link);
  }

  /** Whether all of an element is on the screen, with nothing over its middle. */
  isInView(selector) {
    return this.screen.locator(selector).first().evaluate((element) => {
      const { top, bottom, left, right } = element.getBoundingClientRect();
      return top >= 0 && bottom <= innerHeight + 1 && element.contains(document.elementFromPoint((left + right) / 2, (top + bottom) / 2));
    });
  }

  async reload() {
    await this.page.reload();
    await this.settle();
  }

  /** A button by its name, or any locator. */
  #control(name) {
    return name.click ? name : this.page.getByRole("button", { name, exact: true }).first();
  }

  async reach(control) {
    for (let presses = 0; presses < MOST_KEYS; presses++) {
      const key = await control.evaluate(keyTowards);
      if (!key) return;
      await this.page.keyboard.press(key);
    }
    assert.fail(`the keyboard does not reach ${control}`);
  }

  async #centre(control) {
    await control.tap({ trial: true });
    const { x, y, width, height } = await control.boundingBox();
    return { x: x + width / 2, y: y + height / 2 };
  }

  async #tap(control) {
    const [{ x, y }, last] = [await this.#centre(control), this.#lastTap];
    if (Math.hypot(x - last.x, y - last.y) < NEAR_PIXELS) await setTimeout(Math.max(last.time + PAUSE_MS - Date.now(), 0));
    await control.tap();
    this.#lastTap = { time: Date.now(), x, y };
  }

  /** The second tap comes once the page has answered the first, and lands on whatever is then there. */
  async doubleTap(name) {
    const point = await this.#centre(this.#control(name));
    await setTimeout(PAUSE_MS);
    const session = await this.page.context().newCDPSession(this.page);
    const began = Date.now() / 1000;
    for (const timestamp of [began, began + 0.15]) {
      for (const type of ["mousePressed", "mouseReleased"]) await session.send("Input.dispatchMouseEvent", { type, ...point, timestamp, button: "left", clickCount: 1 });
      await this.settle();
    }
    this.#lastTap = { time: Date.now(), ...point };
  }

  async press(name) {
    const control = this.#control(name);
    if (this.isTouch) await this.#tap(control);
    else await this.reach(control).then(() => this.page.keyboard.press("Space"));
    await this.settle();
  }

  /** Replaces a field's text, as a paste does. */
  async enter(selector, text) {
    const field = this.screen.locator(selector);
    await (this.isTouch ? this.#tap(field) : this.reach(field));
    await field.fill(text);
    await this.settle();
  }

  async choose(selector, label) {
    await this.screen.locator(selector).selectOption({ label });
    await this.settle();
  }

  async offer(selector, name, contents = readFileSync(name)) {
    await this.screen.locator(selector).setInputFiles({ name: name.split("/").at(-1), mimeType: "application/octet-stream", buffer: Buffer.from(contents) });
  }

  headline() {
    return this.screen.locator(".headline").textContent();
  }

  async sees(text) {
    await this.screen.getByText(text).filter({ visible: true }).first().waitFor();
    await this.settle();
  }

  async seesNoFault() {
    assert.deepEqual(await this.screen.locator(".fault").allTextContents(), []);
  }

  /** The bytes of the file that a button saves. */
  async download(name) {
    // Playwright hears of no download from a stock Firefox, so the file is read as it is handed to the browser.
    await this.page.evaluate(() => {
      const { createObjectURL } = URL;
      window.saved = new Promise((resolve) => (URL.createObjectURL = (file) => (resolve(file.arrayBuffer()), createObjectURL(file))));
    });
    // A list of downloads would take the keyboard from the page.
    if (this.browser !== "Chromium") await this.page.evaluate(() => void (HTMLAnchorElement.prototype.click = () => {}));
    await Promise.all([this.browser === "Chromium" && this.page.waitForEvent("download"), this.press(name)]);
    return Buffer.from(await this.page.evaluate(async () => [...new Uint8Array(await window.saved)]));
  }

  /** Checks the screen in light and dark: axe finds nothing, the words are a player's, and `essentials` need no scrolling. */
  async audit(title, ...essentials) {
    const { page } = this;
    await page.evaluate(new Function(axe.source));
    await page.evaluate(() => scrollTo(0, 0));
    for (const colorScheme of ["dark", "light"]) {
      await page.emulateMedia({ colorScheme });
      if (process.env.SCREENSHOTS) await page.screenshot({ caret: "initial", path: `${process.env.SCREENSHOTS}/${title}-${page.viewportSize().width}-${colorScheme}.png` });
      const { violations } = await page.evaluate(() => window.axe.run());
      assert.deepEqual(violations.map(({ id, nodes }) => `${title}, ${colorScheme}: ${id} ${nodes[0].html}`), []);
    }
    assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= page.viewportSize().width, `${title} is too wide`);
    assert.doesNotMatch(await this.screen.innerText(), /--[a-z]|<stdin>|`|\{[a-z-]+(=\w+)?\}|undefined|NaN/);
    for (const selector of [".headline", ...essentials]) {
      const { y, height } = await this.screen.locator(selector).boundingBox();
      assert.ok(y + height <= page.viewportSize().height, `${title}: ${selector} ends at ${y + height}, below the screen`);
    }
  }
}

function testOn(setup, title, link, steps) {
  test(`${title} (${setup.browser}, ${setup.host}, ${setup.isTouch ? "touch" : "keyboard"})`, { timeout: 300_000 }, async (running) => {
    const context = await (await open(setup.browser)).newContext(setup.isTouch ? { viewport: setup.phone ?? PHONE, hasTouch: true, isMobile: true } : { viewport: DESK });
    running.after(() => context.close());
    const page = await context.newPage();
    const errors = [];
    // The browser itself logs each refusal, which the page then shows or waits out.
    // The style is the one that Playwright adds for a screenshot.
    const expected = /status of 4|sha256-YjaKGiklmzC6wjXA513HAMmzus8VE61XCOT/;
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    page.on("pageerror", (error) => errors.push(error.message));
    const player = new Player(page, (await open(setup.host)).url, setup);
    await player.visit(link);
    await steps(player, page);
    assert.deepEqual(errors.filter((error) => !expected.test(error)), []);
  });
}

/** A test for a first visit to `link`, on the static site: by touch in one browser and by keyboard in the other. */
export const everywhere = (title, link, steps) => EVERYWHERE.forEach((setup) => testOn(setup, title, link, steps));

/** A test for a first visit to `link`, by touch, with `ruleout serve`. */
export const onPhone = (title, link, steps) => testOn(SERVED_PHONE, title, link, steps);

/** A test for a first visit to `link`, by keyboard, with `ruleout serve`. */
export const atDesk = (title, link, steps) => testOn({ ...SERVED_PHONE, isTouch: false }, title, link, steps);
