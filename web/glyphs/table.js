// Words the shapes' measurements.

import { button, make } from "../common/dom.js";
import { counted } from "../common/numbers.js";

/** @typedef {import("./scan.js").Scan | import("./scan.js").Volume} Scan */
/** @typedef {import("./scan.js").Shape} Shape */
/** @typedef {import("./scan.js").Solid} Solid */

const ROWS = 50;

/** @param {number | null | undefined} value */
const figure = (value) => value?.toLocaleString("en", { maximumSignificantDigits: 4, maximumFractionDigits: 0, roundingPriority: "morePrecision" }) ?? "–";

/**
 * @param {Shape | Solid} shape
 * @param {string | null | undefined} unit
 */
function described(shape, unit) {
  if ("volume" in shape) {
    const cavities = `${shape.cavities.toLocaleString("en")} ${shape.cavities === 1 ? "cavity" : "cavities"}`;
    return `${counted(shape.volume, "voxel")} (${figure(shape.scaled_volume)} ${unit}³), ${counted(shape.tunnels, "tunnel")}, ${cavities}`;
  }
  const scaled = shape.scaled_area ? ` (${figure(shape.scaled_area)} ${unit}²)` : "";
  return `${counted(shape.area, "pixel")}${scaled}, ${counted(shape.holes, "hole")}`;
}

/**
 * A shape's cells, by their headings.
 * @param {Shape | Solid} shape
 * @param {string | null | undefined} unit
 * @returns {Record<string, string>}
 */
function cells(shape, unit) {
  if ("volume" in shape) {
    const { scaled_volume: volume, tunnels, cavities, surface_area: surface, sphericity } = shape;
    return { [`Volume, ${unit}³`]: figure(volume), Tunnels: figure(tunnels), Cavities: figure(cavities), [`Surface, ${unit}²`]: figure(surface), Round: sphericity?.toFixed(2) ?? "–" };
  }
  const [area, perimeter, length] = [`Area, ${unit ?? "px"}²`, `Perimeter, ${unit ?? "px"}`, `Length, ${unit ?? "px"}`];
  return { [area]: figure(shape.scaled_area || shape.area), Holes: figure(shape.holes), [perimeter]: figure(shape.perimeter), [length]: figure(shape.feret_max), Round: shape.circularity?.toFixed(2) ?? "–" };
}

/**
 * @param {Scan} scan
 * @param {number} chosen
 */
export function summary({ shapes, unit }, chosen) {
  const shape = shapes[chosen];
  if (!shape) return chosen >= 0 ? "That shape is in the CSV." : shapes.length ? "Tap a shape for its measurements." : "";
  return `Shape ${shape.label}: ${described(shape, unit)}.`;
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
  const headings = ["Shape", ...Object.keys(cells(shapes[0], unit))];
  const rows = shapes.slice(first, first + ROWS).map((shape, at) => {
    const number = Object.assign(button(`${shape.label}`, () => choose(first + at)), { ariaLabel: `Shape ${shape.label}`, ariaPressed: String(first + at === chosen) });
    return make("tr", first + at === chosen ? "chosen" : "", make("th", "", number), ...Object.values(cells(shape, unit)).map((text) => make("td", "", text)));
  });
  const turns = [first > 0 && button("Earlier shapes", () => choose(first - ROWS)), first + ROWS < shapes.length && button("Later shapes", () => choose(first + ROWS))];
  const limit = count > shapes.length ? ` The table has the first ${counted(shapes.length, "shape")}.` : "";
  const key = "volume" in shapes[0] ? "A ball's roundness is 1" : "Length is the widest span, and a circle's roundness is 1";
  return [
    make("table", "", make("thead", "", make("tr", "", ...headings.map((text) => make("th", "", text)))), make("tbody", "", ...rows)),
    make("div", "row", ...turns.flatMap((turn) => turn || [])),
    make("p", "quiet", `${key}, which specks can pass.${limit} The CSV has every shape, and more columns.`),
  ];
}
