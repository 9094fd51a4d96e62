"""Labels volumes on a local Dask cluster: one of four times the workers' memory, and one beside dask-image.

Run it after `pip install '.[dask]' distributed dask-image zarr`.
"""

import sys
import tempfile
import time
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Any

from volumes import pores

np, da, distributed = import_module("numpy"), import_module("dask.array"), import_module("distributed")
glyphs, ndmeasure = import_module("ruleout.glyphs"), import_module("dask_image.ndmeasure")

WORKERS = 2
WORKER_BYTES = 384 << 20
CHUNK = (64, 256, 256)
TARGET = 5


def stored(folder: Path, shape: tuple[int, int, int], dtype: str) -> Any:
    """Pores in a Zarr store."""
    cube = pores().astype(dtype)
    copies = [side // len(cube) for side in shape]
    da.tile(da.from_array(cube), copies).rechunk(CHUNK).to_zarr(folder, overwrite=True)
    return da.from_zarr(folder)


def ours(volume: Any) -> int:
    found = glyphs.scan(volume, volume=True, ink="nonzero", labels=True)
    assert found.labels.max().compute() == found.shape_count
    return int(found.shape_count)


def theirs(volume: Any) -> int:
    labels, _ = ndmeasure.label(volume, np.ones((3, 3, 3)))
    return int(labels.max().compute())


def timed(label: Callable[[Any], int], volume: Any) -> tuple[float, int]:
    """The time to compute every label, and their number."""
    start = time.perf_counter()
    count = label(volume)
    return time.perf_counter() - start, count


def cluster(memory_limit: int | None) -> Any:
    return distributed.Client(
        n_workers=WORKERS, threads_per_worker=1, memory_limit=memory_limit, host="127.0.0.1", dashboard_address=None
    )


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        small = stored(Path(folder, "small"), (128, 512, 512), "u1")
        with cluster(None):
            (our_time, count), (their_time, expected) = timed(ours, small), timed(theirs, small)
        assert count == expected
        print(f"512x512x128: {our_time:.1f} s, dask-image {their_time:.1f} s, {their_time / our_time:.1f}x", flush=True)

        large = stored(Path(folder, "large"), (1536, 1024, 1024), "u2")
        assert large.nbytes >= 4 * WORKERS * WORKER_BYTES
        with cluster(WORKER_BYTES):
            seconds, count = timed(ours, large)
        print(
            f"{large.nbytes >> 20} MiB on {WORKERS} workers of {WORKER_BYTES >> 20}: {count} objects in {seconds:.0f} s"
        )
    sys.exit(0 if their_time >= TARGET * our_time else f"below {TARGET}x")


if __name__ == "__main__":
    main()
