// Draws a picture with its shapes outlined and labelled.

import { make } from "../common/dom.js";

/** @typedef {import("./scan.js").Reply} Reply */

const OUTLINE = [255, 40, 140];
const CHOSEN = [0, 200, 255];
/** More labels than this would hide the picture, so only the chosen shape has one. */
const MOST_LABELS = 120;
/** An outline is a pixel wider for each so many pixels of the picture's width, to stay visible on a phone. */
const PIXELS_PER_STROKE = 350;

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Reply} reply
 * @param {number} chosen a shape's index, or -1
 */
export function drawOutlines(canvas, { shown_size: [width, height], colours, labels }, chosen) {
  const pixels = colours.slice();
  const reach = Math.ceil(Math.max(width, height) / PIXELS_PER_STROKE);
  for (let at = 0; at < labels.length; at++) {
    const [label, x] = [labels[at], at % width];
    if (label === 0) continue;
    const isInside = x >= reach && x < width - reach && labels[at - reach] === label && labels[at + reach] === label && labels[at - reach * width] === label && labels[at + reach * width] === label;
    const isChosen = label === chosen + 1;
    if (!isInside) pixels.set(isChosen ? CHOSEN : OUTLINE, 4 * at);
    else if (isChosen) CHOSEN.forEach((tint, channel) => (pixels[4 * at + channel] = (pixels[4 * at + channel] + tint) / 2));
  }
  Object.assign(canvas, { width, height });
  canvas.parentElement?.style.setProperty("--aspect", String(width / height));
  canvas.getContext("2d")?.putImageData(new ImageData(pixels, width, height), 0, 0);
}

/**
 * Labels are text above the picture, so that they do not shrink with it.
 * @template {{centroid: number[]}} Shape
 * @param {{shapes: Shape[], width: number, height: number}} scan
 * @param {(shape: Shape) => number} labelOf
 * @param {number} chosen
 * @param {Set<number>} [inView] for a slice of a volume: 1 more than the index of each shape that it cuts
 */
export function labelsOf({ shapes, width, height }, labelOf, chosen = -1, inView = undefined) {
  return shapes.flatMap((shape, number) => {
    if (inView?.has(number + 1) === false || ((inView?.size ?? shapes.length) > MOST_LABELS && number !== chosen)) return [];
    const label = make("span", number === chosen ? "chosen" : "", `${labelOf(shape)}`);
    label.style.left = `${(100 * (shape.centroid[0] + 0.5)) / width}%`;
    label.style.top = `${(100 * (shape.centroid[1] + 0.5)) / height}%`;
    return [label];
  });
}

/**
 * The pixel of a canvas that a pointer is over.
 * @param {HTMLCanvasElement} canvas
 * @param {MouseEvent} event
 */
export function pixelAt(canvas, { clientX, clientY }) {
  const { left, top, width, height } = canvas.getBoundingClientRect();
  return [Math.floor(((clientX - left) * canvas.width) / width), Math.floor(((clientY - top) * canvas.height) / height)];
}
