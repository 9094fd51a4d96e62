// A sketch pad, on which each shape is labelled with its number of holes.

import { Asker } from "../common/asker.js";
import { byId, fill, find, make } from "../common/dom.js";
import { drawStatus } from "../common/remarks.js";
import { labelsOf, pixelAt } from "./outline.js";
import { counts, decode } from "./scan.js";

/** @typedef {{strokes: string}} State */

/** An example, as an SVG path. @type {State} */
const FRESH = { strokes: "M60 110a60 60 0 1 0 0-1zM260 50h120v130h-120zM260 115h120M450 60l100 110M70 230h300v80h-300zM170 230v80M270 230v80M450 310l50-90 50 90z" };
const PEN_WIDTH = 13;

const pad = find("#pad", HTMLCanvasElement);

/** @type {import("../screens.js").Screen} */
export const screen = { id: "drawing", name: "Draw", fresh: FRESH, linked: [], start };

/** @param {string} strokes */
function paint(strokes) {
  const pen = pad.getContext("2d");
  if (!pen) return;
  Object.assign(pen, { fillStyle: "#fff", lineWidth: PEN_WIDTH, lineCap: "round", lineJoin: "round" });
  pen.fillRect(0, 0, pad.width, pad.height);
  pen.stroke(new Path2D(strokes));
}

/** @param {import("../common/game.js").Game<State>} game */
function start(game) {
  /** @type {Asker<import("./scan.js").Reply>} */
  const asker = new Asker(() => {
    const scan = asker.reply?.scan;
    const detail = game.now.strokes === FRESH.strokes ? "This is an example. Draw on it, or clear it." : "Each shape is labelled with its number of holes.";
    drawStatus(byId("drawing"), asker);
    fill(byId("drawing-answer"), make("p", "headline", scan ? counts(scan) : "Draw a shape"), make("p", "", detail));
    fill(byId("hole-counts"), ...(scan ? labelsOf(scan, (shape) => shape.holes) : []));
  }, decode);
  let stroke = "";

  pad.onpointerdown = (event) => {
    pad.setPointerCapture(event.pointerId);
    stroke = `M${pixelAt(pad, event).join(" ")}h.1`;
    paint(game.now.strokes + stroke);
  };
  pad.onpointermove = (event) => stroke && paint(game.now.strokes + (stroke += `L${pixelAt(pad, event).join(" ")}`));
  pad.onlostpointercapture = () => {
    game.play({ strokes: game.now.strokes + stroke });
    stroke = "";
  };
  byId("clear-pad").onclick = () => game.play({ strokes: "" });
  game.watch(() => {
    const { strokes } = game.now;
    paint(strokes);
    byId("drawing").ariaBusy = "true";
    pad.toBlob((input) => strokes === game.now.strokes && asker.ask(strokes ? { route: "page/glyphs", parts: { input } } : null));
  });
}
