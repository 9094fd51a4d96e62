// Pictures that the browser makes for the library: the example, and formats that only it may decode.

/** By the brand at the start of the file. @type {Record<string, string>} */
const BRANDS = { heic: "HEIC", heix: "HEIC", hevc: "HEIC", mif1: "HEIF", msf1: "HEIF", avif: "AVIF", avis: "AVIF" };

/**
 * @param {OffscreenCanvas} canvas
 * @param {string} name
 */
const asPng = async (canvas, name) => new File([await canvas.convertToBlob()], name);

/**
 * The file itself, or a PNG of a phone's photo.
 * @param {File} file
 */
export async function readable(file) {
  const format = BRANDS[(await file.slice(4, 12).text()).replace(/^ftyp/, "")];
  if (!format) return file;
  const bitmap = await createImageBitmap(file).catch(() => {
    throw new Error(`it is in the format ${format}, which this browser cannot decode; save it as JPEG or PNG`);
  });
  const canvas = new OffscreenCanvas(bitmap.width, bitmap.height);
  canvas.getContext("2d")?.drawImage(bitmap, 0, 0);
  return asPng(canvas, file.name);
}

/** Washers and discs on a table. */
export function examplePicture() {
  const canvas = new OffscreenCanvas(600, 360);
  const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.fillStyle = "#ece6d8";
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.fillStyle = "#3c4654";
  for (let part = 0; part < 12; part++) {
    const [x, y, radius] = [85 + 142 * (part % 4) + 9 * (part % 3), 65 + 112 * Math.floor(part / 4) + 6 * (part % 2), 26 + 4 * ((5 * part) % 6)];
    const outline = new Path2D();
    outline.arc(x, y, radius, 0, 2 * Math.PI);
    if (part % 3) outline.arc(x, y, radius / 2.5, 0, 2 * Math.PI);
    pen.fill(outline, "evenodd");
  }
  return asPng(canvas, "An example");
}
