import { latestOnly } from "./api.js";
import { find } from "./dom.js";
import { fromUrl, recallFile, rememberFile, toUrl } from "./state.js";

/** @typedef {{box: number[], area: number, centroid: number[], holes: number, hole_areas: number[], parent: number | null}} Shape */

// By number of holes.
const COLOURS = [[120, 120, 120], [0, 114, 178], [230, 159, 0], [0, 158, 115], [204, 121, 167], [86, 180, 233], [213, 94, 0]];
const MOST_LABELLED = 500;

const [picture, result] = ["#picture", "#shapes"].map((id) => find(id, HTMLCanvasElement));
const [pen, brush] = [picture, result].map((canvas) => /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { willReadFrequently: true })));
const [threshold, light, chooser, chosen] = ["#threshold", "#light", "#image", "#shape"].map((id) => find(id, HTMLInputElement));
const [count, figures] = ["#shape-count", "#shape-figures"].map((id) => find(id, HTMLElement));
const forget = () => {
  [count.textContent, figures.textContent, result.width, shapes] = ["", "", 0, []];
};
const [ask, download] = [latestOnly("glyphs", forget), latestOnly("glyphs", () => {})];

let source = new Blob();
/** @type {Shape[]} */
let shapes = [];
let labels = new Uint32Array();

const options = () => ({ threshold: threshold.value, ink: light.checked ? "light" : "dark" });

function update() {
  toUrl(options());
  find("#level", HTMLElement).textContent = threshold.value;
  ask(async (post, signal) => {
    const scan = await (await post("glyphs/scan", options(), { input: source })).text();
    const image = await createImageBitmap(await (await post("glyphs/scan", { ...options(), format: "labels" }, { input: source })).blob());
    signal.throwIfAborted();
    const page = JSON.parse(scan.split("\n")[0]);
    [shapes, count.textContent] = [page.shapes, `Shapes: ${page.shape_count}, holes: ${page.hole_count}`];
    chosen.max = String(Math.max(shapes.length - 1, 0));
    paint(image);
    describe();
  });
}

/** @param {ImageBitmap} image each pixel's red, green and blue spell 0, or 1 more than its shape's index */
function paint(image) {
  [result.width, result.height] = [image.width, image.height];
  brush.drawImage(image, 0, 0);
  const pixels = brush.getImageData(0, 0, image.width, image.height);
  const { data } = pixels;
  labels = new Uint32Array(data.length / 4).map((_, at) => (data[4 * at] << 16) | (data[4 * at + 1] << 8) | data[4 * at + 2]);
  const paper = [255, 255, 255];
  labels.forEach((label, at) => data.set(label ? COLOURS[Math.min(shapes[label - 1].holes, COLOURS.length - 1)] : paper, 4 * at));
  brush.putImageData(pixels, 0, 0);
  const size = Math.max(image.width / 28, 6);
  Object.assign(brush, { font: `bold ${size}px system-ui`, textBaseline: "top", strokeStyle: "white", lineWidth: size / 4, lineJoin: "round" });
  for (const { holes, box } of shapes.toSorted((a, b) => b.area - a.area).slice(0, MOST_LABELLED)) {
    brush.strokeText(`${holes}`, box[0], box[1]);
    brush.fillText(`${holes}`, box[0], box[1]);
  }
}

function describe() {
  const shape = shapes[chosen.valueAsNumber];
  if (!shape) return void (figures.textContent = "");
  const [x, y, width, height] = shape.box;
  const holes = shape.holes ? `${shape.holes}, of ${shape.hole_areas.slice(0, 12).join(", ")}${shape.holes > 12 ? "…" : ""} pixels` : "none";
  const inside = shape.parent === null ? "" : ` It lies inside shape ${shape.parent}.`;
  figures.textContent = `${width}×${height} at (${x}, ${y}). Area: ${shape.area} pixels. Holes: ${holes}.${inside}`;
}

/** @param {Blob} file */
function use(file) {
  source = file;
  rememberFile("picture", file);
  update();
}

const useDrawing = () => picture.toBlob((blob) => blob && use(blob));

function clear(width = 600, height = 360) {
  [picture.width, picture.height] = [width, height];
  pen.fillStyle = "white";
  pen.fillRect(0, 0, width, height);
  Object.assign(pen, { lineWidth: width / 45, lineCap: "round", lineJoin: "round", fillStyle: "black" });
}

/** @param {Blob | null | undefined} file */
async function open(file) {
  if (!file) return;
  use(file);
  // The engine reads formats that a browser cannot show.
  const image = await createImageBitmap(file).catch(() => null);
  clear(image?.width, image?.height);
  if (image) pen.drawImage(image, 0, 0);
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {PointerEvent} event
 * @returns {[number, number]}
 */
const pixelAt = (canvas, event) => [Math.floor((event.offsetX * canvas.width) / canvas.clientWidth), Math.floor((event.offsetY * canvas.height) / canvas.clientHeight)];

export function start() {
  [threshold.value, light.checked] = [fromUrl("threshold", "128"), fromUrl("ink", "") === "light"];
  threshold.oninput = light.onchange = update;
  chosen.oninput = describe;
  chooser.onchange = () => open(chooser.files?.[0]);
  const view = find("#glyphs", HTMLElement);
  view.ondragover = (event) => event.preventDefault();
  view.ondrop = (event) => {
    event.preventDefault();
    open(event.dataTransfer?.files[0]);
  };
  addEventListener("paste", (event) => view.hidden || open(event.clipboardData?.files[0]));
  picture.onpointerdown = (event) => {
    picture.setPointerCapture(event.pointerId);
    pen.beginPath();
    pen.moveTo(...pixelAt(picture, event));
  };
  picture.onpointermove = (event) => {
    if (!picture.hasPointerCapture(event.pointerId)) return;
    pen.lineTo(...pixelAt(picture, event));
    pen.stroke();
  };
  picture.onlostpointercapture = useDrawing;
  result.onpointermove = result.onpointerdown = (event) => {
    const [x, y] = pixelAt(result, event);
    if (labels[y * result.width + x]) chosen.valueAsNumber = labels[y * result.width + x] - 1;
    describe();
  };
  find("#clear-picture", HTMLElement).onclick = () => {
    clear();
    useDrawing();
  };
  find("#csv", HTMLElement).onclick = () =>
    download(async (post) => {
      const href = URL.createObjectURL(await (await post("glyphs/scan", { ...options(), format: "csv" }, { input: source })).blob());
      Object.assign(document.createElement("a"), { href, download: "shapes.csv" }).click();
      // Some browsers fetch it only later.
      setTimeout(URL.revokeObjectURL, 60_000, href);
    });

  const saved = recallFile("picture");
  if (saved) return void open(saved);
  clear();
  pen.stroke(new Path2D("M60 110a60 60 0 1 0 0-1zM260 50h120v130h-120zM260 115h120M450 60l100 110M70 230h300v80h-300zM170 230v80M270 230v80M450 310l50-90 50 90z"));
  useDrawing();
}
