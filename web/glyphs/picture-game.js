// The settings for a picture, and the questions that they make.

/** @typedef {typeof FRESH} State */

export const BY_HAND = "hand";

/** But for `chosen` and `file`, each is the library's setting of that name. */
export const FRESH = {
  ink: "auto",
  threshold: "auto",
  level: "",
  "fill-holes": "",
  "min-area": "",
  "max-area": "",
  "min-hole": "",
  "exclude-edge": "",
  split: "",
  connectivity: "",
  scale: "",
  channel: "",
  volume: "",
  page: "1",
  chosen: "",
  /** The id of the picture. */
  file: "",
};
export const EXAMPLE = "example";
const LINKED = Object.keys(FRESH).filter((name) => !["chosen", "file", "page", "volume"].includes(name));

/** What a link means by leaving these out. */
const UNLINKED = { ink: "dark", threshold: "otsu" };

/** @param {Record<string, string>} state */
export const isAdjusted = (state) => Object.entries(FRESH).some(([name, usual]) => name !== "file" && state[name] !== usual);

/** @param {State} state */
export const hasThreshold = ({ ink }) => ink !== "nonzero" && ink !== "labels";

/**
 * A level is in one picture's own values, so it means nothing for the next.
 * @param {State} state
 */
export const forNewPicture = ({ threshold }) => ({ channel: "", volume: "", page: "1", chosen: "", level: "", threshold: threshold === BY_HAND ? FRESH.threshold : threshold });

/** @param {State} state */
function optionsOf(state) {
  const options = Object.fromEntries(Object.entries(state).filter(([name]) => name !== "chosen" && name !== "file"));
  const isByHand = state.threshold === BY_HAND;
  const connectivity = state.volume && state.connectivity ? "6" : state.connectivity;
  return { ...options, connectivity, threshold: hasThreshold(state) && !isByHand ? state.threshold : "", level: hasThreshold(state) && isByHand ? state.level : "" };
}

/**
 * @param {State} state
 * @param {File} picture
 */
export const questionOf = (state, picture) => ({ route: "page/glyphs", options: optionsOf(state), parts: { input: picture } });

/**
 * @param {State} state
 * @param {File} picture
 * @param {"csv" | "tiff"} format
 * @param {boolean} isWhole for all pages
 */
export const downloadQuestion = (state, picture, format, isWhole) => ({
  route: "glyphs/scan",
  options: { ...optionsOf(state), page: isWhole ? "" : state.page, format, name: picture.name, measure: "true" },
  parts: { input: picture },
});

/** @type {import("../screens.js").Screen} */
export const screen = { id: "glyphs", name: "Picture", fresh: FRESH, linked: LINKED, unlinked: UNLINKED, load: () => import("./picture-screen.js"), example: { ...FRESH, file: EXAMPLE } };
