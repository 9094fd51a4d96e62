#!/usr/bin/env python3
"""scaling.py RULEOUT: what ten times the input costs each batch solver, on one thread. Exit 1 past 12 times."""

import random
import subprocess
import sys
from collections.abc import Callable

from measure import BASELINES, CACHE, cost

MOST = 12


def generated(script: str, *arguments: object) -> str:
    return subprocess.check_output([sys.executable, BASELINES / script, *map(str, arguments)], text=True)


def ships(scale: int) -> str:
    return generated("ships_gen.py", 1, "small", 500 * scale)


def codenames(scale: int) -> str:
    return generated("codenames_gen.py", 1, 100_000 * scale, 100_000 * scale, "random")


def glyphs(scale: int) -> str:
    """One picture, 4,000 pixels wide, tiled with signs of up to three holes."""
    rng = random.Random(1)
    middles = ["".join(rng.choices(["fe", "82", "92", "aa"], k=500)) for _ in range(50)]
    rows = [row for _ in range(1000 * scale) for row in ("fe" * 500, rng.choice(middles), "fe" * 500, "00" * 500)]
    return f"{len(rows)} 1000\n" + "\n".join(rows)


def chat(scale: int) -> str:
    """Ten times the users as well as ten times the messages."""
    rng, users, messages = random.Random(1), 10_000 * scale, 300_000 * scale
    lines = (f"?:has u{rng.randrange(users)} seen u{rng.randrange(3)}?" for _ in range(messages))
    return f"1\n{users}\n{' '.join(f'u{user}' for user in range(users))}\n{messages}\n" + "\n".join(lines)


def growth(ruleout: str, make: Callable[[int], str]) -> float:
    costs = []
    for scale in (1, 10):
        path = CACHE / f"scaling-{make.__name__}-{scale}"
        if not path.exists():
            path.write_text(make(scale))
        costs.append(cost([ruleout, "--threads", "1", make.__name__, "solve", path]))
    small, large = costs
    time, memory = large.seconds / small.seconds, large.mib / small.mib
    print(f"{make.__name__:10} {small.seconds:.3f} s, {small.mib:3.0f} MiB: time {time:.1f}x, memory {memory:.1f}x")
    return max(time, memory)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    CACHE.mkdir(exist_ok=True)
    sys.exit(max(growth(sys.argv[1], make) for make in (ships, codenames, glyphs, chat)) > MOST)
