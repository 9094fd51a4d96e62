"""Stacks as microscopes write them, beside scikit-image."""

import numpy as np
import pytest
import tifffile
from pictures import scanned
from scipy import ndimage
from skimage import measure


def pores(seed, shape=(14, 30, 41)):
    noise = np.random.default_rng(seed).standard_normal(shape)
    return ndimage.gaussian_filter(noise, [0.5, 1, 1.5][seed % 3]) > [0.1, 0, -0.15][seed % 3]


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize(("neighbours", "axes"), [(26, 3), (6, 1)])
def test_labels_tunnels_and_cavities_are_scikit_images(seed, neighbours, axes):
    tifffile.imwrite("pores.tif", pores(seed).astype("u1"))
    [volume] = scanned("pores.tif", "--volume", "--ink", "nonzero", "--connectivity", neighbours, "--labels", "out.tif")
    labels = measure.label(pores(seed), connectivity=axes)
    np.testing.assert_array_equal(tifffile.imread("out.tif"), labels)
    for shape, region in zip(volume["shapes"], measure.regionprops(labels), strict=True):
        cavities = measure.label(~np.pad(region.image, 1), connectivity=4 - axes).max() - 1
        tunnels = 1 + cavities - measure.euler_number(region.image, axes)
        assert (shape["volume"], shape["cavities"], shape["tunnels"]) == (region.area, cavities, tunnels)
        assert shape["centroid"] == pytest.approx(region.centroid[::-1])


@pytest.mark.parametrize("axes", ["TZCYX", "CZTYX"])
def test_each_time_point_is_a_volume_with_all_its_channels(axes):
    stack = np.zeros((2, 5, 2, 12, 16), "u2")
    stack[0, 1:3, 1, 2:6, 2:6] = stack[1, 1:4, 1, 2:6, 2:6] = stack[1, 0, 1, 8:10, 9:12] = 900
    stack[:, :, 0] = np.arange(5)[:, None, None]
    sizes = {"PhysicalSizeX": 0.5, "PhysicalSizeY": 0.5, "PhysicalSizeZ": 3}
    stored = stack.transpose(["TZCYX".index(axis) for axis in axes])
    tifffile.imwrite("film.ome.tif", stored, photometric="minisblack", metadata={"axes": axes, **sizes})
    found = scanned("film.ome.tif", "--volume", "--channel", 2, "--measure", "--labels", "out.tif")
    rows = [(each["time_point"], s["scaled_volume"], s["intensity_mean_c1"]) for each in found for s in each["shapes"]]
    assert rows == [(1, 24, 1.5), (2, 4.5, 0), (2, 36, 2)]
    with tifffile.TiffFile("out.tif") as labels:
        assert (labels.series[0].axes, labels.imagej_metadata["spacing"]) == ("TZYX", 3)
        np.testing.assert_array_equal(labels.asarray() > 0, stack[:, :, 1] > 0)


def test_one_cut_leaves_the_empty_slices_of_a_noisy_stack_empty_and_split_uses_the_spacing():
    z, y, x = np.ogrid[:24, :48, :64]
    balls = np.minimum(np.hypot(2 * z - 16, np.hypot(y - 24, x - 30)), np.hypot(2 * z - 32, np.hypot(y - 24, x - 30)))
    stack = np.random.default_rng(1).normal(300 + 900 * (balls < 10), 40).astype("u2")
    tifffile.imwrite("balls.tif", stack, imagej=True, metadata={"axes": "ZYX", "unit": "um", "spacing": 2})
    [[whole], parts] = (scanned("balls.tif", "--volume", *flags)[0]["shapes"] for flags in ([], ["--split"]))
    assert whole["volume"] == pytest.approx((balls < 10).sum(), rel=0.1)
    assert [part["centroid"][2] for part in parts] == pytest.approx([8, 16], abs=0.5)


@pytest.mark.parametrize("light", ["even", "across", "down", "fading", "padded"])
@pytest.mark.parametrize(("height", "count"), [(500, 3), (-500, 3), (0, 0)])
def test_the_light_changes_no_count(light, height, count):
    z, y, x = np.ogrid[:20, :64, :96]
    balls = sum(
        np.hypot(2 * (z - a), np.hypot(y - b, x - c)) < 9 for a, b, c in [(7, 15, 15), (14, 48, 40), (9, 30, 80)]
    )
    paper = 1000 + {"across": 6 * x, "down": 8 * y, "fading": 40 * z}.get(light, 0)
    stack = np.random.default_rng(2).normal(paper + height * balls, 20).astype("u2")
    stack[0] *= light != "padded"
    tifffile.imwrite("balls.tif", stack)
    [found] = scanned("balls.tif", "--volume")
    assert (found["shape_count"], found["tunnel_count"], found["cavity_count"]) == (count, 0, 0)
