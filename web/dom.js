/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T}
 */
export function find(selector, type) {
  const found = document.querySelector(selector);
  if (!(found instanceof type)) throw new Error(`the page has no ${selector}`);
  return found;
}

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
 * Never rounded to a certainty.
 * @param {number} chance
 */
export function percent(chance) {
  return `${chance > 0 && chance < 1 ? Math.min(Math.max(100 * chance, 0.1), 99.9).toFixed(1) : 100 * chance}%`;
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
  /** @type {HTMLElement[]} */
  const buttons = Array.from({ length: width * height }, () => make("button", ""));
  buttons.forEach((button, index) => {
    button.tabIndex = index ? -1 : 0;
    button.onclick = () => pressed(index);
    button.onfocus = () => buttons.forEach((other) => (other.tabIndex = other === button ? 0 : -1));
    button.onkeydown = (event) => {
      if (!(event.key in steps)) return;
      event.preventDefault();
      buttons[index + steps[event.key]]?.focus();
    };
  });
  return buttons;
}
