#!/usr/bin/env python3
"""volumes.py RULEOUT: time and memory for TIFF stacks of 1024x1024 pixels and up to 1,024 slices, as one volume.

Run `race.py RULEOUT scan` first, and then this with the Python that it installs: CACHE/venv/bin/python.
"""

import importlib
import sys
from typing import Any

from measure import CACHE, cost

# Imported by name, since only the race's own environment has them.
np: Any = importlib.import_module("numpy")
ndimage: Any = importlib.import_module("scipy.ndimage")
tifffile: Any = importlib.import_module("tifffile")

SIDE = 1024
MOST_MIB = 512


def pores() -> Any:
    """A cube of 128 voxels a side that fits its own copies, with 12% of ink."""
    smooth = ndimage.gaussian_filter(np.random.default_rng(1).standard_normal((128,) * 3), 3, mode="wrap")
    return (smooth > np.quantile(smooth, 0.88)).astype("u1") * 255


def main(ruleout: str) -> None:
    file, cube, peak = CACHE / "volume.tif", pores(), 0.0
    for depth in (256, 512, 1024):
        slices = (np.tile(cube[z % len(cube)], (SIDE // len(cube),) * 2) for z in range(depth))
        tifffile.imwrite(file, slices, shape=(depth, SIDE, SIDE), dtype="u1")
        for flags in (["--csv"], ["--csv", "--measure"]):
            seconds, mib = cost([ruleout, "glyphs", "scan", str(file), "--volume", *flags], 1)
            each = f"{1000 * seconds / depth:.1f} ms a slice"
            print(f"{depth} slices, {' '.join(flags)}: {seconds:.2f} s, {each}, {mib:.0f} MiB")
            peak = max(peak, mib)
    file.unlink()
    sys.exit(0 if peak <= MOST_MIB else f"above {MOST_MIB} MiB")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
