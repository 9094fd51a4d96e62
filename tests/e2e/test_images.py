"""Images as another library writes them, and counts as another library makes them."""

import csv
import struct
import zlib
from pathlib import Path

import numpy as np
import pytest
from conftest import ruleout
from pictures import INK, PICTURE, cut_plainly, expected, measures, scanned
from PIL import Image, ImageOps

FORMATS = [
    *[("PNG", mode, {}) for mode in ("1", "L", "P", "LA", "RGB", "RGBA", "I;16")],
    *[("TIFF", mode, {"compression": "tiff_lzw"}) for mode in ("1", "L", "P", "LA", "RGB", "RGBA", "CMYK", "I;16")],
    *[("TIFF", "1", {"compression": name}) for name in ("raw", "packbits", "tiff_ccitt", "group3", "group4")],
    ("TIFF", "1", {"compression": "group3", "tiffinfo": {292: 5}}),
    ("TIFF", "1", {"compression": "group4", "tiffinfo": {266: 2, 278: 16}}),
    ("TIFF", "RGB", {"compression": "jpeg"}),
    *[("JPEG", mode, {"quality": 95}) for mode in ("L", "RGB", "CMYK")],
    *[("BMP", mode, {}) for mode in ("1", "P", "RGB")],
    *[("PPM", mode, {}) for mode in ("1", "L", "RGB", "I;16")],
    ("GIF", "P", {}),
    ("WEBP", "RGB", {"lossless": True}),
    ("WEBP", "RGB", {"quality": 95}),
]


@pytest.mark.parametrize(("kind", "mode", "options"), FORMATS, ids=str)
def test_every_format_agrees_with_scikit_image_and_is_refused_when_cut(kind, mode, options):
    picture = (
        Image.fromarray((~INK).astype(np.uint16) * 60000) if mode == "I;16" else PICTURE.convert("L").convert(mode)
    )
    picture.save("whole", kind, **options)
    assert measures(cut_plainly("whole")[0]) == expected(INK)

    data = Path("whole").read_bytes()
    Path("cut").write_bytes(data[: len(data) * 2 // 3])
    run = ruleout("glyphs", "scan", "cut", "whole", "--summary")
    assert run.returncode == 2
    assert run.stderr.startswith("error: cut: ")
    assert run.stdout.startswith("whole: ")


@pytest.mark.parametrize("progressive", [False, True])
@pytest.mark.parametrize("restarts", [0, 1, 7])
@pytest.mark.parametrize("subsampling", ["4:4:4", "4:2:2", "4:2:0"])
def test_a_jpeg_is_read_whole_and_refused_when_it_stops_early(progressive, restarts, subsampling):
    options = {"progressive": progressive, "restart_marker_blocks": restarts, "subsampling": subsampling}
    PICTURE.convert("RGB").save("whole", "JPEG", quality=95, **options)
    assert measures(cut_plainly("whole")[0]) == expected(INK)
    data = Path("whole").read_bytes()
    lengths = range(700, len(data) - 8, 97)
    for length in lengths:
        Path(f"cut{length}").write_bytes(data[:length] + b"\xff\xd9")
    run = ruleout("glyphs", "scan", "--summary", *(f"cut{length}" for length in lengths))
    assert (run.returncode, run.stdout, run.stderr.count("the JPEG is damaged")) == (2, "", len(lengths))


def test_every_page_of_a_fax_is_scanned():
    PICTURE.save("fax.tif", compression="group4", save_all=True, append_images=[Image.fromarray(INK)])
    assert [(page["page"], measures(page)) for page in scanned("fax.tif")] == [(1, expected(INK)), (2, expected(~INK))]


def test_a_ring_drawn_only_in_alpha():
    pixels = np.zeros((5, 5, 4), np.uint8)
    pixels[1:4, 1:4, 3], pixels[2, 2, 3] = 255, 0
    Image.fromarray(pixels).save("black.png")
    pixels[..., :3] = 255
    Image.fromarray(pixels).save("white.png")
    for page in scanned("black.png", "white.png") + scanned("white.png", "--ink", "alpha"):
        assert measures(page) == [([1, 1, 3, 3], 8, 1)]


@pytest.mark.parametrize("name", ["photo.jpg", "photo.tif"])
def test_a_photo_stored_sideways_is_turned_upright(name):
    upright = np.full((32, 16), 255, np.uint8)
    upright[2:8, 8:14], upright[4:6, 10:12] = 0, 255
    exif = Image.Exif()
    exif[0x0112] = 6
    Image.fromarray(np.rot90(upright)).save(name, exif=exif)
    (page,) = scanned(name)
    assert (page["width"], page["height"], measures(page)) == (16, 32, [([8, 2, 6, 6], 32, 1)])


def test_a_huge_header_is_refused():
    def chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    header = chunk(b"IHDR" + struct.pack(">IIBBBBB", 99999, 99999, 8, 0, 0, 0, 0))
    Path("huge.png").write_bytes(b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT" + zlib.compress(b"\0")))
    Path("huge.pbm").write_bytes(b"P4 99999 99999\n")
    assert ruleout("glyphs", "scan", "huge.png", "huge.pbm").stderr.count("found a size of 99999x99999") == 2


def test_a_folder_comes_out_sorted_and_names_stay_text():
    Path("=in/deep").mkdir(parents=True)
    for name in ("b.png", "deep/c.png", 'a,"1".png'):
        PICTURE.save(f"=in/{name}")
    Path("=in/notes.txt").write_text("no image")
    run = ruleout("glyphs", "scan", "=in", "--ink", "dark", "--csv", "--summary")
    rows = list(csv.DictReader(run.stdout.splitlines()))
    assert [row["file"] for row in rows] == ['\'=in/a,"1".png', "'=in/b.png", "'=in/deep/c.png"]
    assert {row["shape_count"] for row in rows} == {str(len(expected(INK)))}
    assert "passed over as not images: 1" in run.stderr


def test_light_ink_is_suggested_and_a_crop_is_scanned_alone():
    Image.fromarray(np.pad(INK, 2)).save("negative.pbm")
    assert "--ink light" in ruleout("glyphs", "scan", "negative.pbm").stderr
    assert measures(scanned("negative.pbm", "--ink", "light")[0]) == expected(np.pad(INK, 2))
    assert measures(scanned("negative.pbm", "--ink", "light", "--crop", "5,2,40,30")[0]) == expected(INK[:30, 3:43])


@pytest.mark.parametrize("turn", range(1, 9))
@pytest.mark.parametrize("mode", ["RGB", "I;16"])
def test_exif_after_a_png_s_pixels_turns_it(turn, mode):
    exif = Image.Exif()
    exif[0x0112] = turn
    picture = Image.fromarray(~INK * np.uint16(65535)) if mode == "I;16" else PICTURE.convert(mode)
    picture.save("early.png", exif=exif)
    data = Path("early.png").read_bytes()
    start = data.index(b"eXIf") - 4
    end = start + 12 + int.from_bytes(data[start : start + 4])
    Path("late.png").write_bytes(data[:start] + data[end:-12] + data[start:end] + data[-12:])
    upright = np.asarray(ImageOps.exif_transpose(Image.open("early.png")).convert("L")) == 0
    assert [measures(page) for page in cut_plainly("early.png", "late.png")] == [expected(upright)] * 2


def test_labels_of_one_brightness_stay_apart():
    indexes = Image.fromarray(np.array([[0, 1, 2, 0, 3]], np.uint8), "P")
    indexes.putpalette([255, 255, 255, 9, 9, 9, 9, 9, 9, 0, 0, 0])
    indexes.save("indexes.png", bits=2)
    indexes.save("indexes.tif")
    Image.fromarray(np.array([[[0, 0, 0], [1, 0, 0], [0, 0, 1], [0, 0, 0], [0, 1, 0]]], np.uint8)).save("colours.png")
    for page in scanned("indexes.png", "indexes.tif", "colours.png", "--ink", "labels"):
        assert [shape["box"][0] for shape in page["shapes"]] == [1, 2, 4]
