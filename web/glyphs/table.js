// Words the shapes' measurements.

import { button, make } from "../common/dom.js";
import { counted } from "../common/numbers.js";

/** @typedef {import("./scan.js").Scan} Scan */

const ROWS = 50;

/** @param {number | null | undefined} value */
const figure = (value) => value?.toLocaleString("en", { maximumSignificantDigits: 4, maximumFractionDigits: 0, roundingPriority: "morePrecision" }) ?? "–";

/**
 * @param {Scan} scan
 * @param {number} chosen
 */
export function summary({ shapes, unit }, chosen) {
  const shape = shapes[chosen];
  if (!shape) return chosen >= 0 ? "That shape is in the CSV." : shapes.length ? "Tap a shape for its measurements." : "";
  const scaled = shape.scaled_area ? ` (${figure(shape.scaled_area)} ${unit}²)` : "";
  return `Shape ${shape.label}: ${counted(shape.area, "pixel")}${scaled}, ${counted(shape.holes, "hole")}.`;
}

/**
 * The rows around the chosen shape.
 * @param {Scan} scan
 * @param {number} chosen
 * @param {(shape: number) => void} choose
 */
export function table({ shapes, shape_count: count, unit }, chosen, choose) {
  if (!shapes.length) return [];
  const first = chosen in shapes ? chosen - (chosen % ROWS) : 0;
  const isScaled = Boolean(shapes[0].scaled_area);
  const headings = ["Shape", isScaled ? `Area, ${unit}²` : "Area", "Holes", "Perimeter", "Length", "Round"];
  const rows = shapes.slice(first, first + ROWS).map((shape, at) => {
    const number = Object.assign(button(`${shape.label}`, () => choose(first + at)), { ariaLabel: `Shape ${shape.label}`, ariaPressed: String(first + at === chosen) });
    const figures = [isScaled ? shape.scaled_area : shape.area, shape.holes, shape.perimeter, shape.feret_max].map(figure);
    return make("tr", first + at === chosen ? "chosen" : "", make("th", "", number), ...[...figures, shape.circularity?.toFixed(2) ?? "–"].map((text) => make("td", "", text)));
  });
  const turns = [first > 0 && button("Earlier shapes", () => choose(first - ROWS)), first + ROWS < shapes.length && button("Later shapes", () => choose(first + ROWS))];
  const limit = count > shapes.length ? ` The table has the first ${counted(shapes.length, "shape")}.` : "";
  return [
    make("table", "", make("thead", "", make("tr", "", ...headings.map((text) => make("th", "", text)))), make("tbody", "", ...rows)),
    make("div", "row", ...turns.flatMap((turn) => turn || [])),
    make("p", "quiet", `In pixels, unless a unit is given. Length is the widest span, and a circle's roundness is 1, which specks can pass.${limit} The CSV has every shape, and more columns.`),
  ];
}
