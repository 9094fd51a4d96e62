"""Channels, second pictures, scales and Pillow's images."""

import numpy as np
import pytest
import tifffile
from conftest import output
from PIL import Image

from ruleout.glyphs import scan

pytestmark = pytest.mark.filterwarnings("ignore::ruleout.InputWarning")

LIGHT = {"ink": "light", "level": 1}


@pytest.mark.parametrize("count", [2, 3, 4, 5])
@pytest.mark.parametrize("axis", [0, 1, -1])
def test_channels_on_any_axis_are_no_colours(axis, count):
    planes = np.zeros((count, 6, 7), np.uint16)
    planes[0, 1, 1:3], planes[1, 1, 1:3], planes[1, 4, 5] = 9, (100, 300), 50
    image = np.moveaxis(planes, 0, axis)
    first = scan(image, channel_axis=axis, measure=True, **LIGHT)
    assert (first.channel, first.table["intensity_mean_c2"].tolist()) == (1, [200])
    assert first.shapes[0].intensity_std_c2 == 100
    assert scan(image, channel_axis=axis, channel=2, **LIGHT).shape_count == 2


def test_intensities_come_from_an_array_or_a_file():
    labels, values = np.array([[40, 0, 40, 7]]), np.array([[1, 2, 4, 8]], np.uint8)
    tifffile.imwrite("values.tif", values, imagej=True, resolution=(2, 2), metadata={"unit": "um"})
    for intensity, unit in ((values, "px"), ("values.tif", "um"), (Image.open("values.tif"), "um")):
        found = scan(labels, by_label=True, intensity=intensity)
        assert [(shape.label, shape.intensity_sum) for shape in found.shapes] == [(40, 5), (7, 8)]
        assert found.unit == unit


def test_a_number_is_a_pixels_side():
    found = scan([[True, True]], scale=0.5, summary=True)
    assert (found.total_area, found.unit) == (0.5, "units")


@pytest.mark.parametrize("name", ["1.png", "1.pbm", "1.tif", "P.png", "P.gif", "LA.png", "CMYK.tif", "F.tif", "I.tif"])
def test_a_pillow_image_gives_what_its_file_does(name):
    colours = np.full((20, 30, 3), 250, np.uint8)
    colours[2:9, 3:8], colours[12:16, 10:25] = (90, 0, 0), (0, 20, 60)
    Image.fromarray(colours).convert(name.split(".")[0], dither=Image.Dither.NONE).save(name)
    for options in ({}, {"ink": "dark", "threshold": "otsu"}):
        found, expected = (scan(image, measure=True, **options) for image in (Image.open(name), name))
        assert found.shapes == expected.shapes
        assert [shape.area for shape in found.shapes] == [35, 60]


def test_a_label_file_has_the_calibration_where_imagej_looks():
    output("glyphs", "scan", "examples/cells.tif", "--scale=0.325x2um", "--labels=labels.tif")
    with tifffile.TiffFile("labels.tif") as file:
        assert file.imagej_metadata["unit"] == "um"
        assert [file.pages[0].tags[name].value for name in ("XResolution", "YResolution")] == [(40, 13), (1, 2)]
