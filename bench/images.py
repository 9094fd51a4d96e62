#!/usr/bin/env python3
"""images.py RULEOUT: per-shape output from a PNG beside OpenCV and imageproc, and a 400-megapixel summary.

Run `race.py RULEOUT scan` first, and then this with the Python that it installs: CACHE/venv/bin/python.
"""

import importlib
import os
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

from measure import CACHE, cost

# Imported by name, since only the race's own environment has it.
cv2: Any = importlib.import_module("cv2")


def by_labels(ink: Any) -> tuple[int, int]:
    """Boxes, areas and centroids of shapes and of holes. Linking the two is left out, which flatters OpenCV."""
    ink = cv2.copyMakeBorder(ink, 1, 1, 1, 1, cv2.BORDER_CONSTANT, value=0)
    label = cv2.connectedComponentsWithStatsWithAlgorithm
    shapes = label(ink, 8, cv2.CV_32S, cv2.CCL_SPAGHETTI)[0]
    return shapes - 1, label(ink ^ 1, 4, cv2.CV_32S, cv2.CCL_SPAGHETTI)[0] - 2


def by_contours(ink: Any) -> tuple[int, int]:
    """The nesting, with each outline's box and moments. Its areas are of polygons, and not pixel counts."""
    contours, _ = cv2.findContours(ink, cv2.RETR_TREE, cv2.CHAIN_APPROX_SIMPLE)
    measures = [(cv2.boundingRect(contour), cv2.moments(contour)) for contour in contours]
    return len(measures), 0


def opencv(png: Path, skip_contours: bool) -> float:
    times = []
    for method in [by_labels] * 3 + [by_contours] * (0 if skip_contours else 3):
        start = time.perf_counter()
        method(cv2.threshold(cv2.imread(str(png), cv2.IMREAD_GRAYSCALE), 127, 1, cv2.THRESH_BINARY_INV)[1])
        times.append(time.perf_counter() - start)
    return min(times)


def main(ruleout: str) -> None:
    cv2.setNumThreads(1)
    manifest = Path(__file__).parent / "imageproc" / "Cargo.toml"
    subprocess.run(
        ["cargo", "build", "-q", "--release", "--manifest-path", manifest, "--target-dir", CACHE], check=True
    )
    scan = [ruleout, "--threads", "1", "glyphs", "scan", "--json"]
    for name in ("text", "blobs", "noise"):
        png = CACHE / f"{name}.png"
        cv2.imwrite(str(png), cv2.imread(str(CACHE / f"{name}.pbm"), cv2.IMREAD_GRAYSCALE))
        ours, theirs = cost([*scan, png]).seconds, opencv(png, skip_contours=name == "noise")
        runs = [subprocess.check_output([CACHE / "release" / "imageproc-peer", png]).split() for _ in range(3)]
        whole, labelling = (min(float(run[column]) for run in runs) for column in (0, 1))
        print(f"{name:6} ruleout {ours * 1000:.0f} ms, OpenCV {theirs * 1000:.0f} ms ({theirs / ours:.1f}x), ", end="")
        print(f"imageproc {whole * 1000:.0f} ms ({labelling * 1000:.0f} ms without decoding)")
    for height in (2_000, 20_000):
        pbm = CACHE / "large.pbm"
        pbm.write_bytes(b"P4 20000 %d\n" % height + os.urandom(2500 * height))
        seconds, mib = cost([*scan, "--summary", pbm], 3)
        print(f"{height // 50} megapixels of noise: {seconds * 1000:.0f} ms, {mib:.0f} MiB")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
