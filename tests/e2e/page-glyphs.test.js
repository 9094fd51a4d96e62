import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";

import { atDesk, everywhere, onPhone } from "./player.js";

const PICTURE = "v=2&view=glyphs";

/** The file that a Python statement writes to `out`. */
function made(statement) {
  const program = `import io, sys, numpy as np, tifffile, skimage.data; from PIL import Image; out = io.BytesIO(); ${statement}; sys.stdout.buffer.write(out.getvalue())`;
  return execFileSync("python", ["-c", program], { maxBuffer: 1 << 24 });
}

const shown = (page) => page.locator("#outlines").evaluate((canvas) => canvas.toDataURL());
const greyAt = (page, x, y) => page.locator("#outlines").evaluate((canvas, at) => canvas.getContext("2d").getImageData(...at, 1, 1).data[0], [x, y]);

everywhere("the coins come to 24 with no setting and with plain ones, and are measured and downloaded", PICTURE, async (player, page) => {
  await player.audit("glyphs-new", "#open-picture");
  await player.offer("#image", "coins.png", made("Image.fromarray(skimage.data.coins()).save(out, 'png')"));
  await player.sees(/^Shapes: 24 /);
  const first = await shown(page);
  await player.choose("[name=ink]", "Light");
  await player.choose("#threshold", "Uneven light");
  await player.press(page.getByLabel("Fill holes"));
  await player.reload();
  await player.enter("[name=min-area]", "100");
  assert.equal(await player.headline(), "Shapes: 24 · holes: 0");
  assert.notEqual(await shown(page), first);
  await player.audit("glyphs", "#outlines", "[name=ink]", "#level");

  const numbers = await page.locator("#numbers span").evaluateAll((labels) => labels.map((label) => parseFloat(getComputedStyle(label).fontSize)));
  assert.deepEqual([numbers.length, Math.min(...numbers) >= 12], [24, true]);
  await player.press("Shape 5");
  assert.equal(await page.locator("#numbers .chosen").textContent(), "5");
  const [heading, ...rows] = (await player.download("Download CSV")).toString().trim().split("\n").map((row) => row.split(","));
  const areas = rows.map((row) => Number(row[heading.indexOf("area")]));
  assert.equal(areas.filter((area) => area > 1000 && area < 3500).length, 24, "each shape is of a coin's size");
  await player.sees(`Shape 5: ${areas[4].toLocaleString("en")} pixels`);
  const labels = await player.download("Download labels");
  assert.equal(JSON.parse(execFileSync("ruleout", ["glyphs", "scan", "-", "--ink", "labels", "--json"], { input: labels })).shape_count, 24);
});

onPhone("a tap chooses a shape and draws nothing, and a refused file leaves the picture", PICTURE, async (player, page) => {
  await player.offer("#image", "examples/parts.png");
  await player.sees("Shapes: 7 · holes: 7");
  const before = await shown(page);
  assert.equal(await page.locator("#outlines").evaluate((canvas) => getComputedStyle(canvas).touchAction), "auto");
  await page.locator("#outlines").tap({ position: { x: 2, y: 2 } });
  await player.offer("#image", "<b>notes.txt", "no picture");
  await player.sees("“<b>notes.txt” was not opened");
  await player.audit("glyphs-refused");
  await player.reload();
  assert.deepEqual([await player.headline(), await shown(page)], ["Shapes: 7 · holes: 7", before]);
});

onPhone("a TIFF is shown and split, and its level can be set by hand", PICTURE, async (player, page) => {
  await player.offer("#image", "examples/cells.tif");
  await player.sees(/^Shapes: /);
  await player.choose("[name=ink]", "Light");
  for (const label of ["Split shapes that touch", "Drop shapes at the edge"]) await player.press(page.getByLabel(label));
  assert.match(await player.headline(), /^Shapes: 4 /);
  await player.audit("glyphs-cells", "#outlines");
  await page.locator("#level").fill(await page.locator("#level").getAttribute("max"));
  await player.sees(/^Shapes: [01] /);
  assert.equal(await page.inputValue("#threshold"), "hand");
  await player.offer("#image", "examples/parts.png");
  await player.press("Reset them");
  assert.equal(await player.headline(), "Shapes: 7 · holes: 7");
});

onPhone("a link that names no ink means the one that it was made with", `${PICTURE}&split=true`, async (player, page) => {
  await player.offer("#image", "examples/parts.png");
  await player.sees(/^Shapes: /);
  assert.deepEqual([await page.inputValue("[name=ink]"), await page.inputValue("#threshold")], ["dark", "otsu"]);
});

onPhone("a stack's picture and its counts are of one page", PICTURE, async (player, page) => {
  const stack = "pages = np.full((2, 40, 60), 60000, 'u2'); pages[:, 5:20, 5:20] = pages[1, 5:20, 35:50] = 1000";
  await player.offer("#image", "stack.tif", made(`${stack}; tifffile.imwrite(out, pages, photometric='minisblack')`));
  await player.sees("Page 1 of 2");
  assert.deepEqual([await player.headline(), (await greyAt(page, 42, 12)) > 200], ["Shapes: 1 · holes: 0", true]);
  await player.press("The page after");
  await player.reload();
  await player.sees("Page 2 of 2");
  assert.deepEqual([await player.headline(), (await greyAt(page, 42, 12)) < 50], ["Shapes: 2 · holes: 0", true]);
});

onPhone("a stack counts as one volume, whose shapes keep their numbers through the slices", PICTURE, async (player, page) => {
  const stack = "pages = np.zeros((3, 40, 60), 'u1'); pages[0, 5:20, 35:50] = pages[:, 25:35, 5:20] = pages[2, 2:12, 5:20] = 255";
  const numbers = () => page.locator("#numbers span").allTextContents();
  await player.offer("#image", "stack.tif", made(`${stack}; tifffile.imwrite(out, pages, photometric='minisblack')`));
  await player.sees("Page 1 of 3");
  await player.press(page.getByLabel("Count as one volume"));
  await player.choose("[name=connectivity]", "Sides only");
  assert.deepEqual([await player.headline(), await numbers()], ["Shapes: 3 · tunnels: 0 · cavities: 0", ["1", "2"]]);
  await player.press("Shape 2");
  await player.press("The page after");
  await player.sees("Shape 2: 450 voxels");
  assert.deepEqual(await numbers(), ["2"]);
  await player.press("The page after");
  assert.deepEqual(await numbers(), ["2", "3"]);
  assert.match((await player.download("Download CSV")).toString(), /^file,series,time_point,.*\n(stack\.tif,.*\n){3}$/);
});

everywhere("a picture of 6 MB outlives a reload", PICTURE, async (player) => {
  await player.offer("#image", "large.tif", made("photo = np.full((2000, 3000), 255, 'u1'); photo[100:900, 100:900] = 0; tifffile.imwrite(out, photo)"));
  await player.sees("Shapes: 1 ");
  await player.reload();
  await player.sees("Shapes: 1 ");
});

everywhere("a drawing is counted, kept and undone", "v=2&view=drawing", async (player, page) => {
  await player.sees("Shapes: 5 · holes: 7");
  await player.sees("This is an example");
  await player.audit("drawing", "#pad");
  await player.press("Clear");
  const { x, y } = await page.locator("#pad").boundingBox();
  await page.mouse.move(x + 50, y + 50);
  await page.mouse.down();
  for (const [right, down] of [[200, 50], [120, 180], [50, 50]]) await page.mouse.move(x + right, y + down);
  await page.mouse.up();
  await player.sees("Shapes: 1 · holes: 1");
  await player.reload();
  await player.sees("Shapes: 1 · holes: 1");
  await player.press("Undo");
  await player.sees("Draw a shape");
});

const THREE_PAGES = "pages = np.zeros((3, 40, 60), 'u1'); pages[:, 5:20, 5:20] = 255";

onPhone("a stack gives one table, and Undo brings it back after another picture", PICTURE, async (player) => {
  await player.offer("#image", "stack.tif", made(`${THREE_PAGES}; tifffile.imwrite(out, pages, photometric='minisblack')`));
  await player.sees("Page 1 of 3");
  for (let turn = 0; turn < 2; turn++) await player.press("The page after");
  assert.match((await player.download("Download one CSV for all pages")).toString(), /^.*\n(stack\.tif,.*\n){3}$/);
  await player.offer("#image", "examples/parts.png");
  await player.sees("Shapes: 7 · holes: 7");
  await player.press("Undo");
  await player.sees("Page 3 of 3");
});

onPhone("a stack that is cut short says so, and no other page stands in", PICTURE, async (player, page) => {
  const stack = made(`${THREE_PAGES}; [out.write(b'P5 60 40 255 ' + page.tobytes()) for page in pages]`);
  await player.offer("#image", "cut.pgm", stack.subarray(0, -1000));
  await player.sees("cut short or damaged at page 3");
  for (let turn = 0; turn < 2; turn++) await player.press("The page after");
  await player.screen.locator(".fault").waitFor();
  assert.equal(await page.locator("#outlines").isVisible(), false);
});

onPhone("the count and a fault stay in view from the lowest controls", PICTURE, async (player, page) => {
  await player.offer("#image", "colours.png", made("photo = np.zeros((40, 60, 3), 'u1'); photo[5:20, 5:20] = photo[5:20, 35:50, 2] = 255; Image.fromarray(photo).save(out, 'png')"));
  await player.sees(/^Shapes: /);
  await page.locator("#glyphs details").evaluateAll((parts) => parts.forEach((part) => (part.open = true)));
  for (const [channel, count] of [["red", 1], ["blue", 2]]) {
    await player.enter("[name=channel]", channel);
    assert.equal(await player.headline(), `Shapes: ${count} · holes: 0`);
  }
  await player.enter("[name=scale]", "0,5 mm");
  await player.sees("Perimeter, mm");
  assert.ok(await player.isInView(".headline"));
  await player.offer("#image", "photo.heic", "\0\0\0\x18ftypheic\0\0\0\0");
  await player.sees("the format HEIC");
  assert.ok(await player.isInView(".fault"));
});

atDesk("the picture does not cover the keyboard's focus", PICTURE, async (player, page) => {
  await player.offer("#image", "coins.png", made("Image.fromarray(skimage.data.coins()).save(out, 'png')"));
  await player.sees(/^Shapes: 24 /);
  await page.getByRole("button", { name: "Shape 24", exact: true }).focus();
  for (let presses = 0; presses < 30; presses++) {
    await page.keyboard.press("Shift+Tab");
    assert.ok(await player.isInView(":focus"), await page.evaluate(() => document.activeElement.outerHTML));
  }
});
