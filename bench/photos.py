#!/usr/bin/env python3
"""photos.py RULEOUT NUCLEI: photos with no flags. NUCLEI is a folder as baselines/nuclei.py takes it.

Scores the half of the pictures that the method was tuned on, and the other half. Then times a photo of 12 megapixels
beside OpenCV. Run it with the Python that `race.py RULEOUT scan` installs.
"""

import importlib
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

from measure import BASELINES, CACHE, cost

sys.path.append(str(BASELINES))
# Imported by name, since only the race's own environment has them.
cv2: Any = importlib.import_module("cv2")
np: Any = importlib.import_module("numpy")
nuclei: Any = importlib.import_module("nuclei")

HEIGHT, WIDTH = 3000, 4000
# Six radii of a nucleus in the larger pictures.
OPENING = 91


def score_halves(ruleout: str, folder: Path) -> None:
    pictures = sorted((folder / "pictures").iterdir())
    for name, half in (("tuned on", pictures[::2]), ("held out", pictures[1::2])):
        with tempfile.TemporaryDirectory() as scratch:
            Path(scratch, "truth").symlink_to(folder.resolve() / "truth")
            Path(scratch, "pictures").mkdir()
            for picture in half:
                Path(scratch, "pictures", picture.name).symlink_to(picture.resolve())
            scores = nuclei.scores(ruleout, Path(scratch), ["--split"])
        print(f"{name}:", ", ".join(f"{kind} F1 {f1:.3f}" for kind, (f1, _) in scores.items()))


def mosaic(folder: Path) -> Any:
    """The fluorescent pictures of 696x520, side by side."""
    read = (cv2.imread(str(path), cv2.IMREAD_GRAYSCALE) for path in sorted(folder.glob("pictures/fluorescent-*")))
    tiles = [tile for tile in read if tile.shape == (520, 696)]
    rows = [np.hstack([tiles[(6 * row + column) % len(tiles)] for column in range(6)]) for row in range(6)]
    return np.vstack(rows)[:HEIGHT, :WIDTH]


def opencv(path: Path) -> float:
    start = time.perf_counter()
    blurred = cv2.GaussianBlur(cv2.imread(str(path), cv2.IMREAD_GRAYSCALE), (0, 0), 1)
    even = cv2.morphologyEx(blurred, cv2.MORPH_TOPHAT, np.ones((OPENING, OPENING), np.uint8))
    cv2.connectedComponentsWithStats(cv2.threshold(even, 0, 255, cv2.THRESH_OTSU)[1])
    return time.perf_counter() - start


def main(ruleout: str, folder: Path) -> None:
    score_halves(ruleout, folder)
    cv2.setNumThreads(1)
    CACHE.mkdir(exist_ok=True)
    photo = CACHE / "photo.pgm"
    cv2.imwrite(str(photo), mosaic(folder))
    ours = cost([ruleout, "--threads", "1", "glyphs", "scan", "--json", photo])
    theirs = min(opencv(photo) for _ in range(5))
    print(f"12 megapixels: ruleout {ours.seconds * 1000:.0f} ms in {ours.mib:.0f} MiB, OpenCV {theirs * 1000:.0f} ms")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(sys.argv[1], Path(sys.argv[2]))
