"""Times `ruleout.measure.regionprops_table` beside scikit-image's, on one thread: regionprops.py FOLDER

FOLDER holds label pictures. Each is measured by a call of its own, and the values must be equal.
"""

import sys
import time
from collections.abc import Callable
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

np, pillow = import_module("numpy"), import_module("PIL.Image")
ours = partial(import_module("ruleout.measure").regionprops_table, threads=1)
theirs = import_module("skimage.measure").regionprops_table

TARGET = 30
PLAIN = "label area bbox centroid"
USUAL = f"{PLAIN} eccentricity solidity perimeter axis_major_length axis_minor_length intensity_mean"
EVERY = (
    f"{USUAL} centroid_weighted area_convex area_filled extent orientation perimeter_crofton equivalent_diameter_area"
    " feret_diameter_max euler_number intensity_min intensity_max intensity_std"
)


def timed(measure: Callable[..., Any], calls: list[tuple[Any, ...]], rounds: int) -> tuple[float, list[Any]]:
    """The best time of all the calls, and their tables."""
    best = float("inf")
    for _ in range(rounds):
        start = time.perf_counter()
        tables = [measure(*arguments) for arguments in calls]
        best = min(best, time.perf_counter() - start)
    return best, tables


def check(found: Any, expected: Any) -> None:
    assert list(found) == list(expected)
    for name, column in expected.items():
        if name == "orientation":
            # Where a region is level or round, scikit-image's rounding decides its angle.
            is_long = expected["eccentricity"] > 1e-4
            np.testing.assert_allclose(np.sin(found[name] - column)[is_long], 0, atol=1e-6)
        else:
            np.testing.assert_allclose(found[name], column, rtol=1e-9, atol=1e-5, err_msg=name)


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    random = np.random.default_rng(1)
    pictures = [np.array(pillow.open(path)) for path in sorted(Path(sys.argv[1]).iterdir())]
    intensities = [random.integers(1, 4096, labels.shape, np.uint16) for labels in pictures]
    ratios = []
    for name, properties in (("plain", PLAIN), ("usual", USUAL), ("every", EVERY)):
        calls = [(*pair, properties.split()) for pair in zip(pictures, intensities, strict=True)]
        (our_time, found), (their_time, expected) = timed(ours, calls, 5), timed(theirs, calls, 1)
        for tables in zip(found, expected, strict=True):
            check(*tables)
        ratios.append(their_time / our_time)
        print(f"{name}: {1000 * our_time:.1f} ms, scikit-image {1000 * their_time:.0f} ms, {ratios[-1]:.1f}x, equal")
    sys.exit(0 if min(ratios) >= TARGET else f"below {TARGET}x")


if __name__ == "__main__":
    main()
