"""Times the Python package beside OpenCV and DIPlib, array in and arrays out, on one thread.

Run it with the Python that the scan race installs, after `pip install .` there.
"""

import sys
import time
from collections.abc import Callable
from functools import partial
from importlib import import_module
from typing import Any

from measure import BASELINES, CACHE

sys.path.insert(0, str(BASELINES))
peers = import_module("measure_peers")
glyphs = import_module("ruleout.glyphs")


def milliseconds(jobs: list[Callable[[], object]], rounds: int) -> list[float]:
    """The best wall time of each. They take turns, since the machine's speed drifts."""
    best = [float("inf")] * len(jobs)
    for _ in range(rounds):
        for index, job in enumerate(jobs):
            start = time.perf_counter()
            job()
            best[index] = min(best[index], 1000 * (time.perf_counter() - start))
    return best


def race(name: str, ink: Any, rounds: int) -> None:
    scan = partial(glyphs.scan, ink, ink="nonzero", threads=1)
    assert scan().shape_count == peers.opencv(ink) == peers.dip(ink)
    ours, theirs = milliseconds(
        [partial(scan, labels=True), partial(peers.cv2.connectedComponentsWithStats, ink)], 3 * rounds
    )
    print(f"{name}: labels {ours:.2f} ms, OpenCV {theirs:.2f} ms, {theirs / ours:.1f}x")
    ours, opencv, dip = milliseconds(
        [partial(scan, measure=True), partial(peers.opencv, ink), partial(peers.dip, ink)], rounds
    )
    print(f"{name}: measures {ours:.2f} ms, OpenCV {opencv:.2f}, DIPlib {dip:.2f}, {min(opencv, dip) / ours:.1f}x")


def main() -> None:
    peers.cv2.setNumThreads(1)
    peers.diplib.SetNumberOfThreads(1)
    CACHE.mkdir(exist_ok=True)
    images = peers.glyph_peers
    for make in (images.text, images.blobs, images.noise):
        race(make.__name__, images.load(CACHE, make), 3)
    race("256x256 of text", images.load(CACHE, images.text)[:256, :256].copy(), 100)


if __name__ == "__main__":
    main()
