"""`ruleout.measure` beside `skimage.measure`."""

import inspect

import numpy as np
import pytest
from skimage import measure as theirs

from ruleout import measure as ours

pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")

PROPERTIES = """label area area_bbox num_pixels bbox centroid centroid_weighted area_convex area_filled solidity extent
eccentricity orientation axis_major_length axis_minor_length equivalent_diameter_area feret_diameter_max euler_number
intensity_mean intensity_min intensity_max intensity_std intensity_median""".split()
PERIMETERS = ["perimeter", "perimeter_crofton"]
ONLY_FLAT = ["area_convex", "solidity", "eccentricity", "orientation", "feret_diameter_max"]


def random_labels(random, sides=(1, 2, 9, 30, 62, 63, 64, 140), axes=2):
    """Boxes, rings and specks over each other, so that labels lie in pieces and inside each other."""
    shape = random.choice(sides, axes)
    labels = np.zeros(shape, random.choice(["u1", "u2", "i4", "i8", ">u2"]))
    for _ in range(random.integers(1, 9)):
        part = labels[tuple(slice(*np.sort(random.integers(0, side, 2)) + [0, 1]) for side in shape)]
        part[random.random(part.shape) < random.choice([0.02, 0.5, 0.9, 1])] = random.choice([0, 1, 2, 5, 40, 200])
    return labels


def assert_same_table(*arguments, **options):
    found, expected = ours.regionprops_table(*arguments, **options), theirs.regionprops_table(*arguments, **options)
    assert list(found) == list(expected)
    for name, column in expected.items():
        assert found[name].dtype == column.dtype, name
        if name == "orientation":
            # Where a region is level or round, scikit-image's rounding decides its angle.
            is_long = expected["eccentricity"] > 1e-4
            np.testing.assert_allclose(np.sin(found[name] - column)[is_long], 0, atol=1e-6)
        else:
            np.testing.assert_allclose(found[name], column, rtol=1e-9, atol=1e-5, err_msg=name)


@pytest.mark.parametrize("seed", range(40))
def test_every_property_is_scikit_images(seed):
    random = np.random.default_rng(seed)
    labels = random_labels(random)
    intensity = (100 * random.random(labels.shape + [(), (), (1,), (3,)][seed % 4])).astype(
        ["u1", "f8", "i2"][seed % 3]
    )
    spacing = [None, None, 0.3, (2, 2), (0.5, 1.7)][seed % 5]
    properties = PROPERTIES + (PERIMETERS if seed % 5 < 4 else [])
    assert_same_table(labels, intensity, properties, spacing=spacing)


@pytest.mark.parametrize("seed", range(20))
def test_every_property_of_a_volume_is_scikit_images(seed):
    random = np.random.default_rng(seed)
    labels = random_labels(random, (7, 12, 20), 3)
    labels[:5, :5, :5] = 3
    labels[1:3, 1:4, 2] = random.choice([0, 1, 3], (2, 3))
    intensity = 100 * random.random(labels.shape + [(), (2,)][seed % 2])
    properties = [name for name in PROPERTIES if name not in [*ONLY_FLAT, "axis_minor_length"]]
    spacing = [None, 0.3, (3, 0.5, 1.7)][seed % 3]
    assert_same_table(labels, intensity, properties, spacing=spacing)
    # scikit-image takes the root of a number below 0 for some flat regions.
    assert_same_table(labels * (labels == 3), None, ["axis_minor_length"], spacing=spacing)


def test_the_angles_of_plain_figures():
    figures = [[[1]], [[1, 1, 1]], [[1], [1]], [[1, 0], [0, 1]], [[0, 1], [1, 0]], [[1, 1], [1, 1]]]
    for labels in map(np.array, figures):
        found, expected = (module.regionprops_table(labels, properties=["orientation"]) for module in (ours, theirs))
        assert found["orientation"] == pytest.approx(expected["orientation"]), labels


def test_the_edge_cases_of_a_table():
    assert_same_table(np.zeros((3, 4), int), np.zeros((3, 4, 2)), PROPERTIES)
    assert_same_table(np.array([[-3, 0, 2]]))
    assert_same_table(np.array([[1, 2, 3]]), np.array([[np.nan, np.inf, 0]]), ["intensity_max", "intensity_std"])
    assert_same_table(np.eye(3, dtype=int), np.eye(3, dtype=bool), ["mean_intensity", "centroid"], separator="_")
    assert_same_table(np.eye(3, dtype=int), properties=[])


def test_threads_change_no_value():
    labels = np.arange(400).reshape(20, 20).repeat(52, axis=0).repeat(52, axis=1)
    for threads in (1, 2):
        table = ours.regionprops_table(labels, properties=["label", "bbox"], threads=threads)
        assert table["label"].tolist() == list(range(1, 400))
        assert table["bbox-1"].tolist() == [52 * (label % 20) for label in range(1, 400)]


@pytest.mark.parametrize("dtype", ["?", "u1", "i2", "u8", "f4"])
def test_labels_are_scikit_images(dtype):
    random = np.random.default_rng(3)
    for shape in [(1, 1), (7,), (1, 40), (40, 1), (31, 67), (1, 1, 5), (6, 5, 67)]:
        image = random.choice([0, 0, 1, 1, 2.5, 2], shape).astype(dtype)
        for background in (None, 0, 1, 2, -1, 257):
            for connectivity in (None, *range(1, len(shape) + 1)):
                found, expected = (module.label(image, background, True, connectivity) for module in (ours, theirs))
                np.testing.assert_array_equal(found[0], expected[0], strict=True)
                assert found[1] == expected[1]
    assert ours.label(np.zeros((3, 0), dtype)).shape == (3, 0)


@pytest.mark.parametrize("name", ours.__all__)
def test_the_arguments_are_scikit_images(name):
    def arguments(module):
        return [
            (each.name, each.kind, each.default)
            for each in inspect.signature(getattr(module, name)).parameters.values()
        ]

    assert arguments(ours)[:-1] == arguments(theirs)


ONE = np.ones((2, 2), int)


@pytest.mark.parametrize(
    ("call", "kind", "message"),
    [
        (lambda: ours.regionprops_table(ONE, properties=["moments_hu"]), ValueError, "found `moments_hu`"),
        (lambda: ours.regionprops_table(ONE, properties=["intensity_max"]), ValueError, "intensity_max.*needs"),
        (lambda: ours.regionprops_table(ONE, np.ones((2, 3))), ValueError, "intensity_image: "),
        (lambda: ours.regionprops_table(ONE, None, ["perimeter"], spacing=(1, 2)), ValueError, "oblong"),
        (lambda: ours.regionprops_table(ONE, spacing=(1, np.nan)), ValueError, "spacing: "),
        (lambda: ours.regionprops_table(ONE, extra_properties=[np.sum]), ValueError, "extra_properties: "),
        (lambda: ours.regionprops_table(ONE > 0), TypeError, "expected integers"),
        (lambda: ours.regionprops_table(np.full((1, 1), 2**63, "u8")), ValueError, "below 2"),
        (lambda: ours.regionprops_table(ONE, threads=-1), ValueError, "threads: "),
        (lambda: ours.regionprops_table(np.ones((2, 2, 2), int), None, ["solidity"]), ValueError, "two dimensions"),
        (lambda: ours.label(ONE, connectivity=3), ValueError, "connectivity: found 3, expected 1 to 2"),
    ],
)
def test_a_refusal_names_its_cause(call, kind, message):
    with pytest.raises(kind, match=message):
        call()
