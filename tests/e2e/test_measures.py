"""Measures, cleaning and labels beside scikit-image and SciPy."""

import csv
import math

import numpy as np
import pytest
import tifffile
from conftest import ruleout
from pictures import scanned
from PIL import Image
from scipy import ndimage, spatial
from skimage import data, draw, filters, measure, segmentation


def smooth_noise(seed):
    random = np.random.default_rng(seed)
    return (2000 + 3000 * ndimage.gaussian_filter(random.normal(size=(150, 190)), 1 + seed)).clip(0).astype(np.uint16)


def reference(region):
    corners = np.concatenate([region.coords + step for step in [(0, 0), (0, 1), (1, 0), (1, 1)]])
    hull = spatial.ConvexHull(corners)
    points = corners[hull.vertices]
    return {
        "area": region.area,
        "holes": 1 - region.euler_number,
        "scaled_area": region.area,
        "perimeter": region.perimeter_crofton,
        "circularity": 4 * math.pi * region.area / region.perimeter_crofton**2,
        "major_axis": region.axis_major_length,
        "minor_axis": region.axis_minor_length,
        "convex_area": hull.volume,
        "solidity": region.area / hull.volume,
        "feret_max": spatial.distance.pdist(points).max(),
        "feret_min": np.ptp(points @ hull.equations[:, :2].T, axis=0).min(),
        "intensity_mean": region.intensity_mean,
        "intensity_min": region.intensity_min,
        "intensity_max": region.intensity_max,
    }


def assert_agrees(values, labels, *flags):
    tifffile.imwrite("in.tif", values)
    (page,) = scanned("in.tif", "--measure", "--labels", "out.tif", *flags)
    assert np.array_equal(tifffile.imread("out.tif"), labels)
    rows = csv.DictReader(ruleout("glyphs", "scan", "in.tif", "--measure", "--csv", *flags).stdout.splitlines())
    regions = measure.regionprops(labels, values)
    assert regions
    for shape, row, region in zip(page["shapes"], rows, regions, strict=True):
        wanted = reference(region)
        assert {name: shape[name] for name in wanted} == pytest.approx(wanted, abs=1e-5)
        assert all(float(row[name]) == shape[name] for name in [*wanted, "orientation"])
        # scikit-image measures from the y axis, and has its own rule where the two moments are equal.
        if not math.isclose(*region.inertia_tensor.diagonal()):
            assert (shape["orientation"] - math.degrees(region.orientation)) % 180 == pytest.approx(90)
    return page


@pytest.mark.parametrize("seed", range(4))
def test_every_measure_agrees_on_random_shapes(seed):
    values = smooth_noise(seed)
    level = filters.threshold_otsu(values)
    page = assert_agrees(values, measure.label(values > level), "--ink", "light", "--threshold", "otsu")
    assert np.array_equal(values >= page["level"], values > level)


@pytest.mark.parametrize("seed", range(3))
def test_touching_labels_agree(seed):
    values = (smooth_noise(seed) // 300 % 5).astype(np.int32) - 1
    assert_agrees(values, measure.label(values), "--ink", "labels")


@pytest.mark.parametrize("seed", range(3))
def test_cleaning_agrees(seed):
    values = smooth_noise(seed)
    labels = measure.label(ndimage.binary_fill_holes(values >= 2030))
    areas = np.bincount(labels.ravel())[labels]
    kept = segmentation.clear_border(labels * ((areas >= 10) & (areas <= 500)))
    flags = ["--fill-holes", "--min-area", 10, "--max-area", 500, "--exclude-edge"]
    assert_agrees(values, measure.label(kept), "--ink", "light", "--level", 2030, *flags)


def test_there_are_24_coins():
    Image.fromarray(data.coins()).save("coins.png")
    (page,) = scanned("coins.png", "--ink", "light", "--threshold", "otsu", "--fill-holes", "--min-area", 200)
    assert page["shape_count"] == 24


def test_split_parts_pairs_of_discs_and_no_single_one():
    random = np.random.default_rng(3)
    mask, centres = np.zeros((1000, 1000), np.uint8), []
    for number, place in enumerate(np.mgrid[50:1000:100, 50:1000:100].reshape(2, -1).T):
        radii = random.uniform(12, 20, 1 + number % 2)
        angle = random.uniform(0, 7)
        step = radii.sum() * random.uniform(0.35, 0.47) * np.array([math.sin(angle), math.cos(angle)])
        for radius, centre in zip(radii, [place + step, place - step], strict=False):
            mask[draw.disk(centre, radius)] = 1
            centres.append(centre[::-1])
    tifffile.imwrite("discs.tif", mask)
    (page,) = scanned("discs.tif", "--ink", "nonzero", "--split")
    assert page["shape_count"] == len(centres)
    assert spatial.KDTree([shape["centroid"] for shape in page["shapes"]]).query(centres)[0].max() < 3


def test_the_drawing_shows_the_picture_under_its_outlines():
    photo = np.full((600, 600, 3), (250, 230, 200), np.uint8)
    photo[100:500, 100:500] = (90, 20, 40)
    Image.fromarray(photo).save("photo.png")
    scanned("photo.png", "--annotate", "drawn.png", "--summary")
    drawn = np.asarray(Image.open("drawn.png"))
    changed = (drawn[:600] != photo).any(axis=2)
    assert changed[100, 100:500].all()
    assert changed[295:305, 295:305].all()
    assert changed.mean() < 0.02
