#!/usr/bin/env python3
"""stacks.py RULEOUT: time and memory for TIFF stacks of 100 and 1,000 pages, and for one page at three depths.

Run `race.py RULEOUT scan` first, and then this with the Python that it installs: CACHE/venv/bin/python.
"""

import importlib
import itertools
import sys
from typing import Any

from measure import CACHE, cost

# Imported by name, since only the race's own environment has them.
cv2: Any = importlib.import_module("cv2")
tifffile: Any = importlib.import_module("tifffile")


def main(ruleout: str) -> None:
    blobs = cv2.imread(str(CACHE / "blobs.pbm"), cv2.IMREAD_GRAYSCALE)
    file = CACHE / "stack.tif"
    scan = [ruleout, "--threads", "1", "glyphs", "scan", str(file), "--ink", "light", "--level", "100"]
    small = blobs[:512, :512]
    for name, page, options in (
        ("16 bits", small.astype("u2"), {}),
        ("palette", small, {"photometric": "palette", "colormap": [range(0, 65536, 257)] * 3}),
    ):
        for pages in (100, 1000):
            shape = (pages, *page.shape)
            tifffile.imwrite(file, itertools.repeat(page, pages), shape=shape, dtype=page.dtype, **options)
            seconds, mib = cost([*scan, "--fill-holes", "--exclude-edge", "--measure", "--csv"], 3)
            print(f"{name}, {pages} pages of 512x512: {seconds * 1000:.0f} ms, {mib:.0f} MiB")
    for kind in ("u1", "u2", "f4"):
        tifffile.imwrite(file, blobs.astype(kind))
        seconds, mib = cost([*scan, "--fill-holes", "--exclude-edge", "--summary"])
        print(f"4096x4096 of {kind}: {seconds * 1000:.0f} ms, {mib:.0f} MiB")
    file.unlink()


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
