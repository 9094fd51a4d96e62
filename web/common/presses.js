// Drops the presses that nobody meant: those on an unavailable button, the second of a double tap, and a held key's.

const DOUBLE_TAP_MS = 350;
const DOUBLE_TAP_PIXELS = 30;
/** People press these many times on purpose. */
const REPEATED = ".undo, .redo, [data-repeats], [data-repeats] *";

export function guardPresses() {
  let last = { time: -Infinity, x: 0, y: 0 };
  /** @param {MouseEvent} event */
  function isUnmeant({ target, detail, timeStamp: time, clientX: x, clientY: y }) {
    if (!(target instanceof Element)) return false;
    // A key makes a click with no detail. The second tap may land on a button that the first one brought up.
    const isDouble = detail > 0 && time - last.time < DOUBLE_TAP_MS && Math.hypot(x - last.x, y - last.y) < DOUBLE_TAP_PIXELS;
    if (detail > 0 && !isDouble) last = { time, x, y };
    return target.closest("[aria-disabled=true]") !== null || (isDouble && target.closest("button") !== null && !target.matches(REPEATED));
  }
  addEventListener("click", (event) => isUnmeant(event) && (event.stopPropagation(), event.preventDefault()), { capture: true });
  addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && event.target instanceof HTMLButtonElement && event.preventDefault());
}
