"""TIFFs as `tifffile` writes them, and the odd ones that it cannot."""

import io
import itertools
import struct
import subprocess
from pathlib import Path

import numpy as np
import pytest
import tifffile
from conftest import capped, ruleout
from pictures import INK, cut_plainly, expected, measures
from PIL import Image

HEIGHT, WIDTH = INK.shape
SHAPES = expected(INK)
NOISE = np.random.default_rng(2).integers(0, 9, INK.shape)
LAYOUTS = [{}, {"rowsperstrip": 7}, {"tile": (32, 48)}, {"byteorder": ">", "tile": (16, 16)}, {"bigtiff": True}]
TYPES = ["u1", "i1", "u2", "i2", "u4", "i4", "u8", "i8", "f2", "f4", "f8"]
NANOMETRES = {"PhysicalSizeX": 8, "PhysicalSizeXUnit": "nm", "PhysicalSizeY": 8, "PhysicalSizeYUnit": "nm"}
QUARTER_HIGH = {"PhysicalSizeY": 0.25, "PhysicalSizeYUnit": "µm"}


def two_levels(dark, light, kind):
    return np.where(INK, dark, light).astype(kind)


def assert_all_give_the_shapes(*flags):
    pages = cut_plainly(".", *flags)
    assert len(pages) == len(list(Path().iterdir()))
    assert [page["file"] for page in pages if measures(page) != SHAPES] == []
    return pages


@pytest.mark.parametrize("kind", TYPES)
def test_every_type_layout_and_compression_keeps_its_values(kind):
    # Faint, so that squeezing to 8 bits would lose it, and in the highest bytes too.
    base = np.iinfo(kind).max // 3 % 2**50 if kind[0] == "u" else -100
    values = (two_levels(0, 30, np.int64) + NOISE + base).astype(kind)
    compressions = [None, "packbits", "lzw", "zlib", "zstd"]
    for number, (layout, compression, predictor) in enumerate(itertools.product(LAYOUTS, compressions, [False, True])):
        if not predictor or compression and kind not in ("u8", "i8"):
            tifffile.imwrite(f"{number}.tif", values, compression=compression, predictor=predictor, **layout)
    for page in assert_all_give_the_shapes("--threshold", "otsu", "--measure"):
        assert base + 8 < page["level"] <= base + 30
        assert min(shape["intensity_min"] for shape in page["shapes"]) == base
        assert max(shape["intensity_max"] for shape in page["shapes"]) == base + 8


@pytest.mark.parametrize("kind", ["u1", "u2", "f4"])
def test_colours_in_every_layout(kind):
    white = 1 if kind == "f4" else np.iinfo(kind).max
    grey, cover, black = two_levels(0, white, kind), two_levels(white, 0, kind), np.zeros(INK.shape, kind)
    pictures = [
        ("rgb", [], [grey, grey, black]),
        ("rgb", ["unspecified"], [grey, grey, grey, black]),
        ("rgb", ["unassalpha"], [black, black, black, cover]),
        ("rgb", ["unspecified", "unassalpha"], [black, black, black, black, cover]),
        # Multiplied again, this paper would be dark.
        ("rgb", ["assocalpha"], [two_levels(0, 0.3 * white, kind)] * 3 + [two_levels(white, 0.7 * white, kind)]),
        ("minisblack", ["unspecified"] * 2, [grey, black, cover]),
        ("minisblack", ["unassalpha"], [black, cover]),
        ("miniswhite", ["unspecified"], [cover, grey]),
        ("separated", [], [black, black, black, cover]),
    ]
    ways = itertools.product(pictures, LAYOUTS, [("contig", 2), ("separate", 0)], [None, "lzw"])
    for number, ((photometric, extras, planes), layout, (planar, axis), compression) in enumerate(ways):
        options = {"planarconfig": planar, "compression": compression, "predictor": bool(compression), **layout}
        tifffile.imwrite(
            f"{number}.tif", np.stack(planes, axis), photometric=photometric, extrasamples=extras, **options
        )
    assert_all_give_the_shapes("--threshold", 140)


def test_depths_that_are_not_whole_bytes():
    for bits, (number, layout) in itertools.product([2, 3, 4, 6, 10, 12, 14, 18, 31], enumerate(LAYOUTS)):
        values = two_levels(2 ** (bits - 1) - 1, 2 ** (bits - 1), np.min_scalar_type(2**bits - 1))
        # tifffile cannot read back what it packs in the other byte order.
        tifffile.imwrite(f"{bits}-{number}.tif", values, bitspersample=bits, **{**layout, "byteorder": "<"})
    for (number, layout), compression in itertools.product(enumerate(LAYOUTS), [None, "lzw", "zlib", "packbits"]):
        tifffile.imwrite(
            f"1-{number}-{compression}.tif", INK, photometric="miniswhite", compression=compression, **layout
        )
    for page in assert_all_give_the_shapes():
        assert page["level"] == 2 ** (int(Path(page["file"]).name.split("-")[0]) - 1)


def test_jpeg_and_webp_in_strips_and_tiles():
    grey = two_levels(0, 255, "u1")
    for number, layout in enumerate([{}, {"rowsperstrip": 16}, {"tile": (32, 48)}]):
        tifffile.imwrite(f"grey{number}.tif", grey, compression="jpeg", **layout)
        tifffile.imwrite(f"colour{number}.tif", np.dstack([grey] * 3), compression="jpeg", **layout)
        tifffile.imwrite(f"webp{number}.tif", np.dstack([grey] * 3), compression="webp", **layout)
    assert_all_give_the_shapes()


def write_by_hand(name, chunks, tags, is_tiled=False):
    """`tags` has a list of numbers for each tag."""
    starts = list(itertools.accumulate(map(len, chunks), initial=8))
    offsets, lengths = (324, 325) if is_tiled else (273, 279)
    tags = {256: [WIDTH], 257: [HEIGHT], offsets: starts[:-1], lengths: list(map(len, chunks)), **tags}
    body, entries = b"".join(chunks), b""
    for tag, values in sorted(tags.items()):
        entries += struct.pack("<HHII", tag, 4, len(values), values[0] if len(values) == 1 else 8 + len(body))
        body += struct.pack(f"<{len(values)}I", *values)
    Path(name).write_bytes(
        b"II*\0" + struct.pack("<I", 8 + len(body)) + body + struct.pack("<H", len(tags)) + entries + bytes(4)
    )


def fax(ink):
    file = io.BytesIO()
    Image.fromarray(ink).save(file, "TIFF", compression="group4")
    tags = Image.open(file).tag_v2
    return file.getvalue()[tags[273][0] :][: tags[279][0]]


def test_what_tifffile_does_not_write():
    padded = np.pad(INK, [(0, -HEIGHT % 32), (0, -WIDTH % 32)])
    tiles = [fax(padded[y : y + 32, x : x + 32]) for y in range(0, HEIGHT, 32) for x in range(0, WIDTH, 32)]
    write_by_hand("tiled-fax.tif", tiles, {259: [4], 262: [0], 322: [32], 323: [32]}, is_tiled=True)
    write_by_hand("fill-order.tif", [np.packbits(INK, 1, bitorder="little").tobytes()], {262: [0], 266: [2]})
    write_by_hand("short-palette.tif", [np.packbits(INK, 1).tobytes()], {262: [3], 320: [255, 0] * 3})
    with_alpha = np.dstack([np.zeros(INK.shape, "u1"), two_levels(255, 0, "u1")]).tobytes()
    write_by_hand("palette-alpha.tif", [with_alpha], {258: [8, 8], 262: [3], 277: [2], 320: [0] * 768, 338: [2]})
    three_bytes = two_levels(0x7FFFFF, 0x800000, "<u4").view("u1").reshape(-1, 4)[:, :3].tobytes()
    write_by_hand("24-bits.tif", [three_bytes], {258: [24], 262: [1]})
    assert_all_give_the_shapes()


@pytest.mark.parametrize(
    ("values", "options", "feature"),
    [
        (two_levels(0, 9, "u1"), {"compression": "lzma"}, "LZMA"),
        (two_levels(0, 9, "u1"), {"compression": "jpeg2000"}, "JPEG 2000"),
        (two_levels(0, 9, "c8"), {}, "complex"),
        (np.zeros((8, 8, 3), "u1"), {"photometric": "cielab"}, "Lab colours"),
        (np.zeros((5, 16, 16), "u1"), {"volumetric": True, "tile": (1, 16, 16)}, "volume"),
    ],
)
def test_what_cannot_be_read_is_named(values, options, feature):
    tifffile.imwrite("odd.tif", values, **options)
    run = ruleout("glyphs", "scan", "odd.tif")
    assert (run.returncode, run.stdout) == (2, "")
    assert feature in run.stderr


STACK = np.stack([np.roll(two_levels(0, 65535, "u2"), 8 * page, 1) for page in range(5)])


@pytest.mark.parametrize(
    "options", [{}, {"imagej": True, "truncate": True}, {"truncate": True}, {"ome": True}], ids=str
)
def test_every_plane_of_a_stack_is_a_page(options):
    tifffile.imwrite("stack.tif", STACK, metadata={"axes": "ZYX"}, **options)
    pages = cut_plainly("stack.tif", "--labels", "labels.tif")
    assert [(page["page"], measures(page)) for page in pages] == [(n + 1, expected(STACK[n] == 0)) for n in range(5)]
    assert np.array_equal(tifffile.imread("labels.tif") > 0, STACK == 0)
    assert cut_plainly("stack.tif", "--page", 4) == pages[3:4]
    with open("stack.tif", "rb") as file, subprocess.Popen(["cat"], stdin=file, stdout=subprocess.PIPE) as pipe:
        assert len(ruleout("glyphs", "scan", "/dev/stdin", "--summary", stdin=pipe.stdout).stdout.splitlines()) == 5

    Path("cut.tif").write_bytes(Path("stack.tif").read_bytes()[: STACK.nbytes // 2])
    run = ruleout("glyphs", "scan", "cut.tif", "--summary")
    # OME's metadata comes last, and no page is measured without it.
    assert (run.returncode, run.stdout.startswith("cut.tif, page 1: ")) == (2, "ome" not in options)


def test_thumbnails_and_masks_are_not_pages():
    with tifffile.TiffWriter("one.tif") as file:
        file.write(STACK[0, ::4, ::4], subfiletype=1)
        file.write(STACK[0])
        file.write(INK, subfiletype=4, photometric="mask")
    (page,) = cut_plainly("one.tif")
    assert ("page" in page, measures(page)) == (False, SHAPES)


def test_a_page_copied_from_a_stack_is_one_page():
    Image.fromarray(STACK[0]).save("copy.tif", description="ImageJ=1.54f\nimages=5\n")
    assert [measures(page) for page in cut_plainly("copy.tif")] == [SHAPES]


def test_a_long_stack_needs_the_memory_of_a_few_pages():
    page = np.kron(STACK[0], np.ones((8, 8), "u2"))
    tifffile.imwrite("long.tif", itertools.repeat(page, 500), shape=(500, *page.shape), dtype=page.dtype)
    flags = ["--measure", "--csv", "--labels", "labels.tif"]
    run = ruleout("--threads", 1, "glyphs", "scan", "long.tif", "--ink", "dark", *flags, preexec_fn=capped(256 << 20))
    assert Path("long.tif").stat().st_size > 400 << 20
    assert (run.returncode, len(run.stdout.splitlines())) == (0, 1 + 500 * len(SHAPES))
    Path("long.tif").unlink()


@pytest.mark.parametrize(
    ("options", "unit", "side"),
    [
        ({"imagej": True, "resolution": (4, 4), "metadata": {"unit": "micron"}}, "um", 0.25),
        ({"imagej": True, "resolution": (2, 2), "metadata": {"unit": "\\u00B5m"}}, "um", 0.5),
        ({"ome": True, "metadata": {"PhysicalSizeX": 0.5, "PhysicalSizeY": 0.5}}, "um", 0.5),
        ({"ome": True, "metadata": NANOMETRES}, "nm", 8),
        ({"ome": True, "metadata": {**NANOMETRES, "PhysicalSizeX": 250, **QUARTER_HIGH}}, "um", 0.25),
        ({"resolution": (20000, 20000), "resolutionunit": "centimeter"}, "um", 0.5),
        ({"resolution": (300, 300)}, "px", 1),
    ],
)
def test_the_scale_is_the_file_s_own_unless_one_is_given(options, unit, side):
    tifffile.imwrite("scaled.tif", STACK[:2], **{**options, "metadata": {"axes": "ZYX", **options.get("metadata", {})}})
    for flags, wanted in [(["--measure"], (unit, side**2)), (["--scale", "2mm"], ("mm", 4))]:
        page = cut_plainly("scaled.tif", *flags)[1]
        assert (page["unit"], page["shapes"][0]["scaled_area"] / page["shapes"][0]["area"]) == wanted


def test_oblong_pixels_are_not_taken_for_square():
    tifffile.imwrite("oblong.tif", STACK[0], imagej=True, resolution=(4, 2), metadata={"unit": "um"})
    (page,) = cut_plainly("oblong.tif", "--measure")
    assert (page["unit"], page["shapes"][0]["scaled_area"] / page["shapes"][0]["area"]) == ("um", pytest.approx(0.125))


def test_a_predictor_left_over_from_another_file_is_ignored():
    tifffile.imwrite("first.tif", two_levels(0, 255, "u1"), compression="lzw", predictor=True)
    for compression in ("raw", "packbits", "jpeg"):
        Image.open("first.tif").save(f"{compression}.tif", compression=compression)
    assert 317 in tifffile.TiffFile("jpeg.tif").pages[0].tags
    assert_all_give_the_shapes("--ink", "dark", "--threshold", 128)


NAMES = ["DAPI", "GFP"]
# Three slices of two channels, of which the second has the shapes.
HYPERSTACK = np.stack([np.stack([two_levels(7 + z, 0, "u2"), two_levels(900 + z, 0, "u2")]) for z in range(3)])


@pytest.mark.parametrize(
    ("axes", "options", "metadata", "channel"),
    [
        ("ZCYX", {"imagej": True}, {"Labels": NAMES * 3}, "GFP"),
        ("ZCYX", {"imagej": True, "byteorder": ">"}, {"Info": "first", "Labels": NAMES * 3}, "GFP"),
        ("ZCYX", {"imagej": True, "truncate": True}, {}, 2),
        ("ZCYX", {"ome": True}, {"Channel": {"Name": NAMES}}, "GFP"),
        ("CZYX", {"ome": True}, {"Channel": {"Name": NAMES}}, "GFP"),
        ("CZYX", {}, {}, 2),
        ("ZYXC", {"planarconfig": "contig"}, {}, 2),
        ("ZCYX", {"planarconfig": "separate"}, {}, 2),
    ],
    ids=str,
)
def test_shapes_are_found_in_one_channel_and_measured_in_all(axes, options, metadata, channel):
    planes = HYPERSTACK.transpose(["ZCYX".index(axis) for axis in axes])
    tifffile.imwrite("lab.tif", planes, photometric="minisblack", metadata={"axes": axes, **metadata}, **options)
    flags = ["lab.tif", "--channel", channel, "--ink", "light", "--level", 100]
    assert [measures(page) for page in cut_plainly(*flags)] == [SHAPES] * 3
    firsts = [page["shapes"][0] for page in cut_plainly(*flags, "--measure")]
    assert [(it["intensity_mean_c1"], it["intensity_mean_c2"]) for it in firsts] == [(7, 900), (8, 901), (9, 902)]
    assert cut_plainly(*flags, "--page", 2) == cut_plainly(*flags)[1:2]


@pytest.mark.parametrize("options", [{"compression": "jpeg"}, {"compression": "webp"}, {}], ids=str)
def test_a_colour_is_a_channel(options):
    colours = np.dstack([two_levels(0, 255, "u1"), two_levels(0, 255, "u1"), two_levels(255, 0, "u1")])
    lossy = {"subsampling": (1, 1)} if options.get("compression") == "jpeg" else {}
    tifffile.imwrite("merge.tif", colours, **options, **lossy)
    for channel, ink in [("blue", "light"), ("red", "dark")]:
        assert_all_give_the_shapes("--channel", channel, "--ink", ink, "--threshold", 128)
