#!/usr/bin/env python3
"""compose.py RULEOUT: composes 100 solitaire puzzles of each level on one thread, and has them checked.

CP-SAT must find each unique, and `--explain` must give each its level. Needs ortools. Exits with 1 if a check fails,
or if fewer than 20 puzzles are made a second, or 2 expert ones.
"""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from measure import BASELINES

COUNT = 100
LEAST_RATES = {"easy": 20, "medium": 20, "hard": 20, "expert": 2}


def output(*command: str | Path) -> str:
    return subprocess.check_output(command, text=True)


def holds(ruleout: str, level: str, file: Path) -> bool:
    start = time.perf_counter()
    puzzles = output(ruleout, "--threads=1", "ships", "compose", f"--level={level}", f"--count={COUNT}", "--seed=1")
    rate = COUNT / (time.perf_counter() - start)
    file.write_text(puzzles)
    unique = output(sys.executable, BASELINES / "solitaire.py", file).count("unique")
    explained = output(ruleout, "ships", "solitaire", file, "--explain", "--json").splitlines()
    graded = sum(json.loads(line)["level"] == level for line in explained)
    print(f"{level:7}{rate:6.0f} a second; of {COUNT}, CP-SAT finds {unique} unique, and {graded} have the level")
    return unique == graded == COUNT and rate >= LEAST_RATES[level]


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as folder:
        results = [holds(sys.argv[1], level, Path(folder) / "puzzles.txt") for level in LEAST_RATES]
    sys.exit(not all(results))
