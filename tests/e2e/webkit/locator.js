// As much of Playwright's locators as the tests use.

import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { eventually } from "./driver.js";

const ROLES = { button: "button, [role=button]", radio: "[type=radio], [role=radio]" };

/** Runs in the page: the elements that a chain of steps leads to. */
function find(steps, root = document.documentElement) {
  const tidy = (text) => text.replace(/\s+/g, " ").trim();
  const fits = (text, { pattern, words, exact }) => {
    if (pattern) return new RegExp(pattern).test(tidy(text));
    return exact ? tidy(text) === words : tidy(text).toLowerCase().includes(words.toLowerCase());
  };
  const label = (element) => element.getAttribute("aria-label") ?? element.labels?.[0]?.textContent;
  const spoken = (node) => (node.ariaHidden === "true" ? "" : node.nodeType === Node.TEXT_NODE ? node.data : [...node.childNodes].map(spoken).join(""));
  const isVisible = (element) => element.checkVisibility({ visibilityProperty: true });
  const tests = {
    text: (element, text) => fits(element.textContent, text) && ![...element.children].some((child) => fits(child.textContent, text)),
    label: (element, text) => fits(label(element) ?? "", text),
    name: (element, text) => isVisible(element) && fits(label(element) ?? spoken(element), text),
    visible: isVisible,
  };
  return steps.reduce((found, { within, self, index, has, test, text }) => {
    if (has) return found.filter((element) => find(has, element).length > 0);
    if (index !== undefined) return found.slice(index, index + 1);
    const candidates = within ? [...new Set(found.flatMap((element) => [...(self ? [element] : []), ...element.querySelectorAll(within)]))] : found;
    return test ? candidates.filter((element) => tests[test](element, text)) : candidates;
  }, [root]);
}

const wanted = (text, exact) => (text instanceof RegExp ? { pattern: text.source } : { words: text, exact });

export class Locator {
  constructor(page, steps) {
    Object.assign(this, { page, steps });
  }

  #then(step) {
    return new Locator(this.page, [...this.steps, step]);
  }

  toString = () => JSON.stringify(this.steps);
  locator = (within) => this.#then({ within });
  getByText = (text, { exact } = {}) => this.#then({ within: "*", self: true, test: "text", text: wanted(text, exact) });
  getByLabel = (text, { exact } = {}) => this.#then({ within: "*", test: "label", text: wanted(text, exact) });
  getByRole = (role, { name, exact }) => this.#then({ within: ROLES[role], test: "name", text: wanted(name, exact) });
  /** By `has`, or else by being visible. */
  filter = ({ has } = {}) => this.#then(has ? { has: has.steps } : { test: "visible" });
  nth = (index) => this.#then({ index });
  first = () => this.nth(0);

  evaluateAll = (work, argument) => this.page.evaluate(`([steps, argument]) => (${work})((${find})(steps), argument)`, [this.steps, argument]);
  count = () => this.evaluateAll((elements) => elements.length);
  allTextContents = () => this.evaluateAll((elements) => elements.map((element) => element.textContent));
  isVisible = async () => (await this.filter().count()) > 0;
  waitFor = () => eventually(this, this.isVisible);

  async evaluate(work, argument) {
    const onFirst = `async ([element], argument) => element && { value: await (${work})(element, argument) }`;
    return (await eventually(this, () => this.evaluateAll(onFirst, argument))).value;
  }

  textContent = () => this.evaluate((element) => element.textContent);
  innerText = () => this.evaluate((element) => element.innerText);
  inputValue = () => this.evaluate((element) => element.value);
  getAttribute = (name) => this.evaluate((element, name) => element.getAttribute(name), name);
  boundingBox = () => this.evaluate((element) => element.getBoundingClientRect().toJSON());
  focus = () => this.evaluate((element) => element.focus());
  blur = () => this.evaluate((element) => element.blur());

  /** With the pointer, once the element is enabled and nothing covers its middle. */
  async tap({ trial } = {}) {
    const freeMiddle = (element) => {
      for (const block of ["nearest", "center"]) {
        element.scrollIntoView({ block, behavior: "instant" });
        const { x, y, width, height } = element.getBoundingClientRect();
        const middle = [x + width / 2, y + height / 2];
        const onTop = document.elementFromPoint(...middle);
        if (!element.disabled && (element.contains(onTop) || onTop?.closest("label")?.control === element)) return middle;
      }
    };
    const middle = await eventually(`${this} to be free`, () => this.evaluate(freeMiddle));
    if (!trial) await this.page.mouse.click(...middle);
  }

  click = () => this.tap();

  fill(text) {
    return this.evaluate((field, text) => {
      field.focus();
      field.select();
      document.execCommand(text ? "insertText" : "delete", false, text);
    }, text);
  }

  selectOption({ label }) {
    return this.evaluate((list, label) => {
      list.value = [...list.options].find((option) => option.label === label).value;
      for (const type of ["input", "change"]) list.dispatchEvent(new Event(type, { bubbles: true }));
    }, label);
  }

  async setInputFiles({ name, buffer }) {
    const folder = mkdtempSync(join(tmpdir(), "ruleout-upload-"));
    process.once("exit", () => rmSync(folder, { recursive: true }));
    writeFileSync(join(folder, name), buffer);
    const [id] = Object.values(await this.evaluate((element) => element));
    await this.page.session.post(`element/${id}/value`, { text: join(folder, name) });
  }
}
