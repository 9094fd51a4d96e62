import { button, fill, find, make } from "./dom.js";

/** @typedef {{cause: string, advice: string | null, line: number | null, setting: string | null}} Remark */
/** @typedef {{warnings: Remark[], fault: Remark | null}} Remarks */
/**
 * The screen's own words for what the library calls `name` or `name=value`. With an action, they are a button.
 * @typedef {Record<string, [label: string, action?: () => void]>} Wording
 */

/** @param {string} text */
export const requoted = (text) => text.replace(/`([^`]*)`/g, "“$1”");
/** @param {string} text */
const sentence = (text) => text.replace(/^\p{Ll}/u, (first) => first.toUpperCase()).replace(/[^.?]$/, "$&.");

/**
 * Advice about a setting that the screen lacks is left out.
 * @param {string} advice
 * @param {Wording} wording
 */
function advised(advice, wording) {
  const pieces = sentence(requoted(advice)).split(/\{([\w=-]+)\}/);
  if (pieces.some((piece, index) => index % 2 && !wording[piece])) return [];
  return pieces.map((piece, index) => {
    if (index % 2 === 0) return piece;
    const [label, action] = wording[piece];
    return action ? button(label, action, "inline") : `“${label}”`;
  });
}

/**
 * @param {Remark} remark
 * @param {"fault" | "warning"} kind
 * @param {Wording} wording
 */
export function remarkOf({ cause, advice, line, setting }, kind, wording = {}) {
  const place = setting ? wording[setting]?.[0] : line && wording.line && `${wording.line[0]} ${line}`;
  return make("p", kind, requoted(place ? `${place}: ${cause}.` : sentence(cause)), " ", ...(advice ? advised(advice, wording) : []));
}

/** @param {string} cause */
export const faultOf = (cause) => remarkOf({ cause, advice: null, line: null, setting: null }, "fault");

/**
 * Shows whether a screen is waiting for its answer, and the answer's fault and warnings.
 * @param {HTMLElement} screen
 * @param {import("./asker.js").Asker<any>} asker
 * @param {Wording} wording
 * @param {Node[]} extras
 */
export function drawStatus(screen, asker, wording = {}, extras = []) {
  screen.ariaBusy = String(asker.isBusy);
  /** @type {Remarks} */
  const { fault, warnings } = asker.reply ?? { fault: null, warnings: [] };
  const failure = asker.failure && faultOf(asker.failure);
  if (failure) failure.append(button("Try again", () => asker.askAgain(), "inline"));
  const remarks = [failure, fault && remarkOf(fault, "fault", wording), ...warnings.map((warning) => remarkOf(warning, "warning", wording))];
  fill(find(".remarks", HTMLElement, screen), ...remarks, ...extras);
}
