/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @param {ParentNode} within
 * @returns {T}
 */
export function find(selector, type, within = document) {
  const found = within.querySelector(selector);
  if (!(found instanceof type)) throw new Error(`the page has no ${selector}`);
  return found;
}

/** @param {string} id */
export const byId = (id) => find(`#${id}`, HTMLElement);

/**
 * Strings among the children stay text, whatever they hold.
 * @param {string} tag
 * @param {string} className
 * @param {...(Node | string)} children
 */
export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

/**
 * @param {Node | string} label
 * @param {() => void} pressed
 */
export function button(label, pressed, className = "") {
  return Object.assign(make("button", className, label), { onclick: pressed });
}

/**
 * A user's text, kept from reordering the line around it if it runs from right to left.
 * @param {string} text
 */
export const isolated = (text) => make("bdi", "", text);

/** @param {string[]} texts */
export const listed = (texts) => texts.flatMap((text, index) => (index ? [", ", isolated(text)] : [isolated(text)]));

/**
 * Replaces the children, and keeps the keyboard's focus at the same place among their buttons.
 * @param {Element} parent
 * @param {...(Node | string | false | null | undefined)} children
 */
export function fill(parent, ...children) {
  const buttons = () => [...parent.querySelectorAll("button")];
  const focused = buttons().findIndex((each) => each === document.activeElement);
  parent.replaceChildren(...children.flatMap((child) => child || []));
  if (focused >= 0) (buttons()[focused] ?? buttons().at(-1))?.focus({ preventScroll: true });
}

/**
 * Unlike a disabled button, an unavailable one keeps the keyboard's focus. `main.js` drops its clicks.
 * @param {Element} control
 * @param {boolean} isAvailable
 */
export function allow(control, isAvailable) {
  control.ariaDisabled = isAvailable ? null : "true";
}

/**
 * Buttons that are one stop for the Tab key, and are walked with the arrow keys.
 * @param {number} width
 * @param {number} height
 * @param {(index: number) => void} pressed
 */
export function buttonGrid(width, height, pressed) {
  /** @type {Record<string, number>} */
  const steps = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -width, ArrowDown: width };
  const buttons = Array.from({ length: width * height }, (_, index) => button("", () => pressed(index)));
  buttons.forEach((each, index) => {
    each.tabIndex = index ? -1 : 0;
    each.onfocus = () => buttons.forEach((other) => (other.tabIndex = other === each ? 0 : -1));
    each.onkeydown = (event) => {
      if (!(event.key in steps)) return;
      event.preventDefault();
      buttons[index + steps[event.key]]?.focus();
    };
  });
  return buttons;
}

/**
 * @param {HTMLInputElement} input
 * @param {(file: File) => void} chosen
 */
export function onFile(input, chosen) {
  input.onchange = () => {
    const [file] = input.files ?? [];
    // Emptied, so that choosing the same file again is a change too.
    input.value = "";
    if (file) chosen(file);
  };
}

/**
 * @param {Blob} contents
 * @param {string} name
 */
export function download(contents, name) {
  const href = URL.createObjectURL(contents);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(URL.revokeObjectURL, 60_000, href);
}

/**
 * The answer at the top of a screen.
 * @param {string | (Node | string)[]} headline
 * @param {...(Node | string)} detail
 */
export const said = (headline, ...detail) => [make("p", "headline", ...[headline].flat()), make("p", "", ...detail)];

/**
 * A button that copies text. Where the browser refuses, it shows the text to copy by hand.
 * @param {string} label
 * @param {() => string} text
 */
export function copyButton(label, text) {
  const status = Object.assign(make("span", "quiet"), { role: "status" });
  async function copy() {
    try {
      await navigator.clipboard.writeText(text());
      fill(status, " Copied.");
    } catch {
      const field = Object.assign(document.createElement("textarea"), { value: text(), readOnly: true, ariaLabel: "The text to copy" });
      fill(status, field);
      field.select();
    }
  }
  return make("span", "", button(label, copy), status);
}

/**
 * @param {string[]} headings
 * @param {string[][]} rows
 */
export function tableOf(headings, rows) {
  /** @type {(tag: string, texts: string[]) => HTMLElement} */
  const row = (tag, texts) => make("tr", "", ...texts.map((text) => make(tag, "", text)));
  return make("table", "", make("thead", "", row("th", headings)), make("tbody", "", ...rows.map((texts) => row("td", texts))));
}
