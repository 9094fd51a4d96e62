#!/usr/bin/env python3
"""games.py RULEOUT: times a review beside its hints, and a Python loop over `ships.Game`. Needs the package installed.

Exits with 1 unless the review is no slower than the hints, and the loop makes 100,000 moves a second.
"""

import importlib
import random
import subprocess
import sys
import time
from typing import Any

ships: Any = importlib.import_module("ruleout.ships")
GAMES = 2_000
LEAST_MOVES_A_SECOND = 100_000


def seconds(ruleout: str, verb: str, log: list[str]) -> float:
    start = time.perf_counter()
    subprocess.run([ruleout, "ships", verb, "--json"], input="".join(log), text=True, check=True, capture_output=True)
    return time.perf_counter() - start


def review_and_hints(ruleout: str) -> tuple[float, float]:
    game, player = ships.Game(seed=1), ships.Player()
    while not game.over:
        player.report(game.shoot(player.shot))
    log = game.log.splitlines(keepends=True)
    return seconds(ruleout, "review", log), sum(seconds(ruleout, "hint", log[:shots]) for shots in range(len(log)))


def moves_a_second() -> float:
    """Shots in a random order, with the making of each game included."""
    cells = [f"{column}{row}" for column in "ABCDEFGHIJ" for row in range(1, 11)]
    random.Random(1).shuffle(cells)
    moves, start = 0, time.perf_counter()
    for seed in range(GAMES):
        game = ships.Game(seed=seed)
        for cell in cells:
            game.shoot(cell)
            moves += 1
            if game.over:
                break
    return moves / (time.perf_counter() - start)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    (review, hints), rate = review_and_hints(sys.argv[1]), moves_a_second()
    print(f"review {1000 * review:.0f} ms, hints {1000 * hints:.0f} ms; {rate:,.0f} moves a second")
    sys.exit(review > hints or rate < LEAST_MOVES_A_SECOND)
