// The reply of `page/glyphs`.

/**
 * @typedef {object} Shape
 * @property {number} label
 * @property {number} area
 * @property {number} holes
 * @property {[number, number]} centroid
 * @property {boolean} touches_edge
 * @property {number} perimeter
 * @property {number | null} circularity
 * @property {number} feret_max
 * @property {number | null} [scaled_area]
 */
/**
 * @typedef {object} Solid
 * @property {number} label
 * @property {number} volume
 * @property {number} tunnels
 * @property {number} cavities
 * @property {[number, number, number]} centroid
 * @property {number} scaled_volume
 * @property {number} surface_area
 * @property {number | null} sphericity
 */
/** @typedef {{width: number, height: number, shape_count: number, hole_count: number, level?: number | null, unit?: string | null, shapes: Shape[]}} Scan */
/** @typedef {{width: number, height: number, shape_count: number, tunnel_count: number, cavity_count: number, level?: number | null, unit: string, shapes: Solid[]}} Volume */
/**
 * @typedef {object} Scanned
 * @property {boolean} is_contest
 * @property {number} pages
 * @property {Scan | null} scan
 * @property {Volume | null} volume in its place, where the pages are counted as one
 * @property {[number, number] | null} range
 * @property {[number, number]} shown_size
 * @property {Uint8ClampedArray<ArrayBuffer>} colours four bytes for each shown pixel
 * @property {Uint32Array} labels for each shown pixel 0, or its shape's index plus 1
 */
/** @typedef {Scanned & import("../common/remarks.js").Remarks} Reply */

const NEWLINE = 10;

/**
 * @param {Response} response
 * @returns {Promise<Reply>}
 */
export async function decode(response) {
  const bytes = new Uint8Array(await response.arrayBuffer());
  const start = bytes.indexOf(NEWLINE) + 1;
  const middle = (start + bytes.length) / 2;
  const head = JSON.parse(new TextDecoder().decode(bytes.subarray(0, start)));
  return { ...head, colours: new Uint8ClampedArray(bytes.slice(start, middle).buffer), labels: new Uint32Array(bytes.slice(middle).buffer) };
}

/** @param {Scan | Volume} scan */
export function counts(scan) {
  const inside = "hole_count" in scan ? { holes: scan.hole_count } : { tunnels: scan.tunnel_count, cavities: scan.cavity_count };
  return Object.entries({ Shapes: scan.shape_count, ...inside }).map(([name, count]) => `${name}: ${count.toLocaleString("en")}`).join(" · ");
}
