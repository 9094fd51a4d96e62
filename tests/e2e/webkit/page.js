// As much of Playwright's browser and page as the tests use, for WebKit.

import { EventEmitter } from "node:events";

import { startSession } from "./driver.js";
import { Locator } from "./locator.js";

const KEYS = { Tab: "\uE004", Enter: "\uE007", Shift: "\uE008", Space: "\uE00D", ArrowLeft: "\uE012", ArrowRight: "\uE014" };

/** Runs in the page: the uncaught errors since it was last called. */
function newErrors() {
  if (!window.uncaught) {
    window.uncaught = [];
    addEventListener("error", (event) => window.uncaught.push(event.message));
    addEventListener("unhandledrejection", (event) => window.uncaught.push(String(event.reason)));
  }
  return window.uncaught.splice(0);
}

class Page extends EventEmitter {
  #root = new Locator(this, []);

  constructor(session, viewport) {
    super();
    Object.assign(this, { session, viewport });
  }

  locator = (selector) => this.#root.locator(selector);
  getByText = this.#root.getByText;
  getByLabel = this.#root.getByLabel;
  getByRole = this.#root.getByRole;
  textContent = (selector) => this.locator(selector).textContent();
  inputValue = (selector) => this.locator(selector).inputValue();
  getAttribute = (selector, name) => this.locator(selector).getAttribute(name);
  fill = (selector, text) => this.locator(selector).fill(text);
  viewportSize = () => this.viewport;
  goto = (url) => this.session.post("url", { url });
  reload = () => this.session.post("refresh");
  /** WebDriver cannot choose a colour scheme, so the page is seen in the system's. */
  emulateMedia() {}

  /** `work` is a function, or its source. */
  async evaluate(work, argument) {
    const script = `return Promise.resolve((${work})(arguments[0])).then((value) => ({ value, errors: (${newErrors})() }))`;
    const { value, errors } = await this.session.post("execute/sync", { script, args: [argument ?? null] });
    for (const message of errors) this.emit("pageerror", { message });
    return value;
  }

  #act = (type, actions) => this.session.post("actions", { actions: [{ type, id: type, actions }] });
  #point = (x, y, ...presses) => {
    const moves = x === null ? [] : [{ type: "pointerMove", x: Math.round(x), y: Math.round(y) }];
    return this.#act("pointer", [...moves, ...presses.map((type) => ({ type, button: 0 }))]);
  };

  mouse = {
    move: (x, y) => this.#point(x, y),
    click: (x, y) => this.#point(x, y, "pointerDown", "pointerUp"),
    down: () => this.#point(null, null, "pointerDown"),
    up: () => this.#point(null, null, "pointerUp"),
  };

  keyboard = {
    type: (text) => this.#act("key", [...text.replaceAll("\n", KEYS.Enter)].flatMap((value) => [{ type: "keyDown", value }, { type: "keyUp", value }])),
    press: (chord) => {
      const keys = chord.split("+").map((key) => KEYS[key] ?? key);
      return this.#act("key", [...keys.map((value) => ({ type: "keyDown", value })), ...keys.toReversed().map((value) => ({ type: "keyUp", value }))]);
    },
  };
}

async function newContext({ viewport }) {
  const session = await startSession();
  async function newPage() {
    const page = new Page(session, viewport);
    const [width, height] = await page.evaluate(() => [outerWidth - innerWidth, outerHeight - innerHeight]);
    await session.post("window/rect", { width: viewport.width + width, height: viewport.height + height });
    page.viewport = await page.evaluate(() => ({ width: innerWidth, height: innerHeight }));
    return page;
  }
  return { newPage, close: session.close };
}

export const webkit = () => ({ newContext, close() {} });
