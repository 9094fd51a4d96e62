"""Arrays of every type and layout, beside scikit-image."""

import tracemalloc
from pathlib import Path

import numpy as np
import pandas
import pytest
from PIL import Image
from skimage import measure

from ruleout.glyphs import scan

pytestmark = pytest.mark.filterwarnings("ignore::ruleout.InputWarning")

TYPES = "? u1 i1 u2 i2 u4 i4 u8 i8 f2 f4 f8 g >u2 >i4 >f8".split()


def unaligned(array):
    return np.frombuffer(b"\0" + array.tobytes(), array.dtype, offset=1).reshape(array.shape)


LAYOUTS = {
    "C": lambda array: array,
    "Fortran": np.asfortranarray,
    "reversed": lambda array: array[::-1, ::-1],
    "gaps": lambda array: array.repeat(2, axis=0).repeat(3, axis=1)[::2, ::3],
    "broadcast": lambda array: np.broadcast_to(array[:1], array.shape),
    "unaligned and read-only": unaligned,
}


def random_arrays(dtype):
    random = np.random.default_rng(TYPES.index(dtype))
    values = np.array([0, 0, 0, 1, 2, -3 if np.dtype(dtype).kind in "if" else 100])
    for shape in [(1, 1), (1, 70), (70, 1), (33, 64), (40, 131), *random.integers(2, 90, (3, 2))]:
        yield random.choice(values, shape).astype(dtype)


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("dtype", TYPES)
def test_labels_are_scikit_images(dtype, layout):
    for array in map(LAYOUTS[layout], random_arrays(dtype)):
        inks = [({"ink": "nonzero"}, array != 0), ({"ink": "dark", "level": 0.5}, array < 0.5)]
        inks.append(({"ink": "light", "level": 0.5}, array > 0.5))
        if array.dtype.kind != "f":
            inks.append(({"ink": "labels"}, array.astype(np.int64)))
        for options, expected in inks:
            for connectivity in (4, 8):
                found = scan(array, connectivity=connectivity, labels=True, **options)
                np.testing.assert_array_equal(found.labels, measure.label(expected, connectivity=connectivity // 4))


def test_labels_that_differ_only_in_their_high_bits_stay_apart():
    array = np.array([[1, 1 + 2**32, 2**63, 2**63 + 1]], np.uint64)
    assert scan(array, ink="labels", labels=True).labels.tolist() == [[1, 2, 3, 4]]


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("channels", [1, 3, 4])
def test_a_colour_array_is_scanned_as_its_file_is(channels, layout):
    array = LAYOUTS[layout](np.random.default_rng(channels).integers(0, 256, (50, 70, channels), np.uint8))
    Image.fromarray(np.ascontiguousarray(array).squeeze()).save("same.png")
    ours, from_file = (
        scan(image, ink="dark", threshold=128, measure=True, labels=True) for image in (array, Path("same.png"))
    )
    assert ours.shape_count > 1
    assert ours.shapes == from_file.shapes
    np.testing.assert_array_equal(ours.labels, from_file.labels)


@pytest.mark.parametrize("dtype", ["?", "u1", "u2", "i2", "u4", "i8", "f4", "f8"])
def test_colour_of_any_type_is_ink_where_it_is_not_black(dtype):
    mask = np.random.default_rng(1).random((40, 50)) < 0.4
    array = np.stack([mask] * 3, axis=-1).astype(dtype)
    np.testing.assert_array_equal(scan(array, ink="nonzero", labels=True).labels, measure.label(mask))


@pytest.mark.parametrize("threads", [1, 2])
def test_columns_are_those_of_regionprops(threads):
    grey = np.random.default_rng(5).random((60, 50)).repeat(12, axis=0).repeat(12, axis=1)
    labels = measure.label(grey > 0.7)
    found = scan(grey, ink="light", level=0.7, measure=True, labels=True, threads=threads)
    np.testing.assert_array_equal(found.labels, labels)
    table = pandas.DataFrame(found.table)
    expected = {
        "area": table.area,
        "bbox-0": table.y,
        "bbox-1": table.x,
        "bbox-2": table.y + table.height,
        "bbox-3": table.x + table.width,
        "centroid-0": table.centroid_y,
        "centroid-1": table.centroid_x,
        "euler_number": 1 - table.holes,
        "perimeter_crofton": table.perimeter,
        "axis_major_length": table.major_axis,
        "axis_minor_length": table.minor_axis,
        "intensity_mean": table.intensity_mean,
    }
    theirs = measure.regionprops_table(labels, grey, properties={name.split("-")[0] for name in expected})
    for name, column in expected.items():
        np.testing.assert_allclose(column, theirs[name], rtol=1e-5, atol=1e-5, err_msg=name)


@pytest.mark.parametrize("dtype", ["?", "u1", "i4", "f8"])
def test_a_contiguous_array_is_not_copied(dtype):
    array = np.zeros((1000, 1000), dtype)
    tracemalloc.start()
    scan(array, ink="nonzero")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < array.size / 4


def test_no_shapes_make_a_table_with_no_rows():
    found = scan(np.zeros((3, 4), bool), measure=True, labels=True)
    assert pandas.DataFrame(found.table).shape == (0, len(found.table))
    assert (found.shapes, found.labels.tolist()) == ([], [[0] * 4] * 3)
