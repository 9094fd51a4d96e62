"""Times a whole process and finds its peak memory."""

import subprocess
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

BASELINES = Path(__file__).resolve().parent / "baselines"
CACHE = Path(tempfile.gettempdir()) / "ruleout-race"

Command = Sequence[str | Path]


class Cost(NamedTuple):
    seconds: float
    mib: float


def built(name: str) -> Path:
    """Compiles one of the C++ baselines."""
    CACHE.mkdir(exist_ok=True)
    binary = CACHE / name
    if not binary.exists():
        subprocess.run(
            ["g++", "-std=c++17", "-O3", "-march=native", BASELINES / f"{name}.cpp", "-o", binary], check=True
        )
    return binary


def cost(command: Command, runs: int = 5) -> Cost:
    """The best wall time of a few runs, with the output discarded."""
    peak, costs = built("peak"), []
    for _ in range(runs):
        start = time.perf_counter()
        mib = subprocess.run([peak, *command], check=True, capture_output=True).stdout
        costs.append(Cost(time.perf_counter() - start, float(mib)))
    return min(costs)
