// A sketch pad, on which each shape is labelled with its number of holes.

import { Asker } from "../common/asker.js";
import { byId, fill, find, said } from "../common/dom.js";
import { drawStatus } from "../common/remarks.js";
import { FRESH } from "./drawing-game.js";
import { labelsOf, pixelAt } from "./outline.js";
import { counts, decode } from "./scan.js";

/** @typedef {import("./drawing-game.js").State} State */

const PEN_WIDTH = 13;

const pad = find("#pad", HTMLCanvasElement);

/** @param {string} strokes */
function paint(strokes) {
  const pen = pad.getContext("2d");
  if (!pen) return;
  Object.assign(pen, { fillStyle: "#fff", lineWidth: PEN_WIDTH, lineCap: "round", lineJoin: "round" });
  pen.fillRect(0, 0, pad.width, pad.height);
  pen.stroke(new Path2D(strokes));
}

/** @param {import("../common/game.js").Game<State>} game */
export function start(game) {
  /** @type {Asker<import("./scan.js").Reply>} */
  const asker = new Asker(() => {
    const scan = asker.reply?.scan;
    const detail = game.now.strokes === FRESH.strokes ? "This is an example. Draw on it, or clear it." : "Each shape is labelled with its number of holes.";
    drawStatus(byId("drawing"), asker);
    fill(byId("drawing-answer"), ...said(scan ? counts(scan) : "Draw a shape", detail));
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
