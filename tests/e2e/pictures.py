"""A picture of known shapes, and what the image tests ask about a scan."""

import json

import numpy as np
from conftest import ruleout
from PIL import Image
from skimage import measure

INK = np.kron(np.random.default_rng(1).random((9, 13)) < 0.55, np.ones((8, 8), bool))[:, :-3]
PICTURE = Image.fromarray(~INK)


def scanned(*arguments):
    run = ruleout("glyphs", "scan", *arguments, "--json")
    assert run.returncode == 0, run.stderr
    return [json.loads(line) for line in run.stdout.splitlines()]


def cut_plainly(*arguments):
    """Dark ink below middle grey, unless the arguments say otherwise. `INK` has no background to tell its paper by."""
    ink = [] if "--ink" in arguments else ["--ink", "dark"]
    threshold = [] if {"--threshold", "--level"} & set(arguments) else ["--threshold", 128]
    return scanned(*arguments, *ink, *threshold)


def measures(page):
    return sorted((shape["box"], shape["area"], shape["holes"]) for shape in page["shapes"])


def expected(ink):
    def row(region):
        top, left, bottom, right = region.bbox
        return [left, top, right - left, bottom - top], region.area, 1 - region.euler_number

    return sorted(map(row, measure.regionprops(measure.label(ink, connectivity=2))))
