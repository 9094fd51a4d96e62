import { Asker, askOnce, messageOf } from "../common/asker.js";
import { allow, button, byId, download, fill, find, isolated, make, onFile, said } from "../common/dom.js";
import { Files } from "../common/files.js";
import { drawStatus, faultOf } from "../common/remarks.js";
import { copyOf } from "../common/store.js";
import { drawOutlines, labelsOf, pixelAt } from "./outline.js";
import { BY_HAND, downloadQuestion, EXAMPLE, forNewPicture, FRESH, hasThreshold, isAdjusted, questionOf } from "./picture-game.js";
import { counts, decode } from "./scan.js";
import { examplePicture, readable } from "./sources.js";
import { summary, table } from "./table.js";

/** @typedef {import("./scan.js").Reply} Reply */
/** @typedef {import("../common/game.js").Game<import("./picture-game.js").State>} Game */

const canvas = find("#outlines", HTMLCanvasElement);
const method = find("#threshold", HTMLSelectElement);
const slider = find("#level", HTMLInputElement);

/**
 * @param {Game} game
 * @returns {import("../common/remarks.js").Wording}
 */
const wordingOf = (game) => ({
  "ink=light": ["light shapes", () => game.play({ ink: "light" })],
  "ink=dark": ["dark shapes", () => game.play({ ink: "dark" })],
  "ink=nonzero": ["all that is not zero", () => game.play({ ink: "nonzero" })],
  "ink=alpha": ["all that is opaque"],
  "ink=auto": ["automatic shapes", () => game.play({ ink: "auto" })],
  "threshold=auto": ["the automatic threshold", () => game.play({ threshold: "auto" })],
  "threshold=otsu": ["one level for all", () => game.play({ threshold: "otsu" })],
  threshold: ["Threshold"],
  level: ["Level"],
  "min-area": ["Smallest shape"],
  "max-area": ["Largest shape"],
  "min-hole": ["Smallest hole"],
  "exclude-edge": ["Drop shapes at the edge"],
  scale: ["Pixel size"],
  channel: ["Channel"],
  page: ["Page"],
  "scale=0.5x0.5x2um": ["0.5x0.5x2um under Pixel size"],
  ink: ["choice of shapes"],
});

/**
 * @param {import("./picture-game.js").State} state
 * @param {Reply | null} reply
 */
function drawThreshold(state, reply) {
  method.value = ["auto", "otsu", "adaptive"].includes(state.threshold) ? state.threshold : BY_HAND;
  method.disabled = !hasThreshold(state);
  slider.disabled = !hasThreshold(state) || !reply?.range;
  const [least, most] = reply?.range ?? [0, 255];
  const isWhole = Number.isInteger(least) && Number.isInteger(most) && most - least > 1;
  Object.assign(slider, { min: least, max: most, step: isWhole ? 1 : (most - least) / 255 || 1 });
  const level = state.threshold === BY_HAND && state.level ? Number(state.level) : (reply?.scan ?? reply?.volume)?.level;
  if (typeof level === "number") slider.valueAsNumber = level;
  byId("level-shown").textContent = typeof level === "number" ? level.toLocaleString("en", { maximumSignificantDigits: 5 }) : "";
}

/** @param {Game} game */
export async function start(game) {
  /** @type {Asker<Reply>} */
  const asker = new Asker(draw, decode);
  const pictures = new Files("picture", () => ask("amendment"));
  const example = await examplePicture();
  /** @type {File | null} */
  let picture = null;
  /** The picture and the page that `drawn` is of. */
  let drawnOf = { file: "", page: "" };
  /** The last reply with a picture, which stays in view while a setting is at fault. @type {Reply | null} */
  let drawn = null;
  /** What became of a file that was offered, or of a download. @type {HTMLElement[]} */
  let news = [];

  const reset = () => game.play({ ...FRESH, file: game.now.file });
  const chosen = () => (game.now.chosen ? Number(game.now.chosen) : -1);
  const choose = (/** @type {number} */ shape) => game.amend({ chosen: shape < 0 ? "" : `${shape}` });
  // A volume's shape keeps its number through the slices.
  const turn = (/** @type {number} */ pages) => game.play({ page: `${Number(game.now.page) + pages}`, chosen: game.now.volume && game.now.chosen });

  /** @param {import("../common/game.js").Change} change */
  function ask(change) {
    const file = game.now.file === EXAMPLE ? example : pictures.get(game.now.file);
    if (file === undefined) return;
    picture = file;
    asker.ask(picture && questionOf(game.now, picture), change);
  }

  /** @param {HTMLElement[]} remarks */
  function tell(...remarks) {
    news = remarks;
    draw();
  }

  function draw() {
    const scan = asker.reply?.scan ?? asker.reply?.volume;
    const { file, page: pageName } = game.now;
    if (scan && !asker.isBusy) [drawn, drawnOf] = [asker.reply, { file, page: pageName }];
    // Another page must not pass for one that cannot be read.
    canvas.hidden = !asker.isBusy && (drawnOf.file !== file || drawnOf.page !== pageName);
    drawStatus(byId("glyphs"), asker, wordingOf(game), news);
    const [headline, detail] = scan ? [counts(scan), summary(scan, chosen())] : picture ? ["No count yet", ""] : ["Count shapes", "Open, paste or drop a photo, a scan or a microscope's file."];
    fill(byId("glyphs-answer"), ...said(headline, detail));
    for (const id of ["viewer", "picture-settings", "measurements"]) byId(id).hidden = !picture;
    byId("open-picture").classList.toggle("main", !picture);
    fill(byId("picture-name"), picture && isolated(picture.name));
    if (drawn) drawOutlines(canvas, scan ? drawn : { ...drawn, labels: new Uint32Array() }, chosen());
    const inView = drawn?.volume ? new Set(drawn.labels) : undefined;
    fill(byId("numbers"), ...(scan ? labelsOf(scan, (/** @type {{label: number, centroid: number[]}} */ shape) => shape.label, chosen(), inView) : []));
    fill(byId("shapes"), ...(scan ? table(scan, chosen(), choose) : []));
    drawThreshold(game.now, drawn);
    const [page, pages] = [Number(game.now.page), asker.reply?.pages || (drawn?.pages ?? 1)];
    byId("pages").hidden = byId("as-volume").hidden = pages < 2 && page === 1;
    byId("whole-csv").hidden = pages < 2 || game.now.volume !== "";
    byId("page").textContent = `Page ${page} of ${pages}`;
    allow(byId("page-before"), page > 1);
    allow(byId("page-after"), page < pages);
    for (const id of ["csv", "whole-csv", "labels"]) allow(byId(id), Boolean(scan) && !asker.isBusy);
  }

  /**
   * The picture is replaced only by a file that can be read.
   * @param {File} file
   */
  async function offer(file) {
    const refuse = (/** @type {string} */ cause) => tell(faultOf(`“${file.name}” was not opened: ${cause}`));
    tell(make("p", "quiet", "Opening…"));
    try {
      const copy = await readable(await copyOf(file));
      const { fault, is_contest: isContest } = await decode(await askOnce(questionOf(FRESH, copy)));
      if (fault) return refuse(isContest ? "it is a contest's input, which the Contest tab takes" : fault.cause);
      const id = await pictures.add(copy);
      game.play({ ...forNewPicture(game.now), file: id });
      if (isAdjusted(game.now)) tell(make("p", "warning", "The earlier settings still apply. ", button("Reset them", reset, "inline")));
      scrollTo(0, 0);
    } catch (fault) {
      refuse(messageOf(fault));
    }
  }

  /**
   * @param {"csv" | "tiff"} format
   * @param {string} ending
   * @param {boolean} isWhole for all pages
   */
  async function fetchFile(format, ending, isWhole = game.now.volume !== "") {
    if (!picture) return;
    const name = picture.name.replace(/\.\w+$/, "") + (drawn && drawn.pages > 1 && !isWhole ? `-page-${game.now.page}` : "") + ending;
    try {
      download(await (await askOnce(downloadQuestion(game.now, picture, format, isWhole))).blob(), name);
    } catch (fault) {
      tell(faultOf(messageOf(fault)));
    }
  }

  /** @type {(event: Event, carried: DataTransfer | null) => void} */
  function take(event, carried) {
    if (byId("glyphs").hidden || !carried?.files.length) return;
    event.preventDefault();
    offer(carried.files[0]);
  }

  canvas.onclick = (event) => {
    const [x, y] = pixelAt(canvas, event);
    choose((drawn?.labels[y * canvas.width + x] ?? 0) - 1);
  };
  method.onchange = () => game.play({ threshold: method.value, level: slider.value });
  slider.oninput = () => game.type("level", slider.value, { threshold: BY_HAND });
  byId("page-before").onclick = () => turn(-1);
  byId("page-after").onclick = () => turn(1);
  byId("csv").onclick = () => fetchFile("csv", ".csv");
  byId("whole-csv").onclick = () => fetchFile("csv", ".csv", true);
  byId("labels").onclick = () => fetchFile("tiff", "-labels.tif");
  byId("reset-settings").onclick = reset;
  onFile(find("#image", HTMLInputElement), offer);
  addEventListener("paste", (event) => take(event, event.clipboardData));
  addEventListener("drop", (event) => take(event, event.dataTransfer));
  byId("glyphs").ondragover = (event) => event.preventDefault();
  game.watch((change) => {
    news = [];
    ask(change);
  });
}
