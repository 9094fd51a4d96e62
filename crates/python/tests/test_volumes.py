"""Volumes as arrays of NumPy's and Dask's."""

import dask.array as da
import numpy as np
import pytest
from conftest import documents
from distributed import Client
from scipy import ndimage

from ruleout import _chunks
from ruleout.glyphs import scan

RANDOM = np.random.default_rng(5)
SMOOTH = ndimage.gaussian_filter(RANDOM.standard_normal((13, 30, 37)), 1.2)
MASK = SMOOTH > -0.02
LABELS = np.digitize(SMOOTH, [0, 0.08]).astype("u2") * 7
NOISY = RANDOM.normal(200 + 800 * (SMOOTH > 0.15), 20).astype("u2")
CHANNELS = np.stack([NOISY, LABELS])
CASES = [
    (MASK, {}),
    (~MASK, {"connectivity": 6, "min_area": 3, "exclude_edge": True, "intensity": NOISY}),
    (LABELS, {"by_label": True, "measure": True}),
    (LABELS, {"ink": "labels", "fill_holes": True, "scale": (0.5, 0.5, 2)}),
    (NOISY, {"measure": True}),
    (NOISY, {"ink": "light", "level": 600, "split": True, "measure": True}),
    (CHANNELS, {"channel_axis": 0, "threshold": "otsu", "measure": True}),
    (MASK, {"summary": True, "measure": True}),
]


def assert_same(found, expected):
    assert (repr(found), found.ink, found.level) == (repr(expected), expected.ink, expected.level)
    assert expected.shape_count > 0
    np.testing.assert_equal(found.table, expected.table)
    np.testing.assert_array_equal(np.asarray(found.labels), expected.labels, strict=True)


def test_a_file_gives_the_commands_result():
    [expected] = documents("glyphs", "scan", "examples/solids.tif", "--volume", "--measure")
    found = scan("examples/solids.tif", volume=True, measure=True)
    assert [{name: getattr(shape, name) for name in expected["shapes"][0]} for shape in found.shapes] == expected[
        "shapes"
    ]
    assert (found.depth, found.tunnel_count, found.cavity_count, found.unit) == (16, 1, 1, "um")


def test_the_order_in_memory_changes_nothing():
    expected = scan(MASK, volume=True, labels=True)
    np.testing.assert_array_equal(expected.labels, ndimage.label(MASK, np.ones((3, 3, 3)))[0])
    assert_same(scan(np.asfortranarray(MASK), volume=True, labels=True), expected)


@pytest.mark.parametrize(("volume", "options"), CASES)
@pytest.mark.parametrize("chunks", [(-1, -1, -1), (1, -1, 20), (5, 11, (1, 0, 36))])
def test_any_chunks_give_the_result_of_the_whole_array(volume, options, chunks):
    chunked = da.from_array(volume, chunks=(1,) * (volume.ndim - 3) + chunks)
    found = scan(chunked, volume=True, labels=True, **options)
    assert isinstance(found.labels, da.Array)
    assert_same(found, scan(volume, volume=True, labels=True, **options))


def test_a_flat_dask_array_gives_the_result_of_its_values():
    found = scan(da.from_array(MASK[3], chunks=(7, 20)), measure=True, labels=True)
    assert found.labels.chunksize == (7, 20)
    assert_same(found, scan(MASK[3], measure=True, labels=True))


def test_whatever_passes_between_tasks_may_lose_its_alignment(monkeypatch):
    def shifted(value):
        if isinstance(value, np.ndarray):
            return np.frombuffer(b"-" + value.tobytes(), value.dtype, offset=1).reshape(value.shape)
        return tuple(map(shifted, value)) if isinstance(value, tuple) else value

    run = _chunks._Steps.run
    monkeypatch.setattr(_chunks._Steps, "run", lambda *arguments: run(*shifted(arguments)))
    found = scan(da.from_array(NOISY, chunks=16), volume=True, labels=True, measure=True)
    assert_same(found, scan(NOISY, volume=True, labels=True, measure=True))


def test_a_cluster_of_processes_scans_a_zarr_store_and_writes_its_labels():
    da.from_array(NOISY, chunks=(4, 16, 16)).to_zarr("noisy.zarr")
    with Client(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None):
        found = scan(da.from_zarr("noisy.zarr"), volume=True, measure=True, labels=True)
        found.labels.to_zarr("labels.zarr")
    expected = scan(NOISY, volume=True, measure=True, labels=True)
    np.testing.assert_equal(found.table, expected.table)
    np.testing.assert_array_equal(da.from_zarr("labels.zarr").compute(), expected.labels)


@pytest.mark.parametrize("kind", [np.asarray, da.from_array])
@pytest.mark.parametrize(
    ("volume", "options", "message"),
    [
        (MASK[0], {}, "expected slices, rows and columns"),
        (MASK[:0], {}, "image: "),
        (MASK, {"connectivity": 8}, "a voxel has 26 or 6"),
        (MASK, {"intensity": NOISY[1:]}, "intensity: found"),
        (MASK.astype(complex), {}, "expected bool, integers or floats"),
    ],
)
def test_a_refusal_names_its_cause(kind, volume, options, message):
    with pytest.raises(ValueError, match=message):
        scan(kind(volume), volume=True, **options)
