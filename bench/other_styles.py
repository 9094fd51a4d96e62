#!/usr/bin/env python3
"""other_styles.py RULEOUT [GAMES]: classic fleets in two styles that the model of a person was not made for.

diagonal   every ship has a cell on one of the two long diagonals
decoy      the four long ships lie in the left or the right half, and the short one on the border of the other half

Both opponents of `ships play` face the same fleets, in matches of 20.
"""

import json
import statistics
import subprocess
import sys
from collections.abc import Callable, Iterator

Ship = list[dict[str, int]]
MATCH = 20


def is_diagonal(ships: list[Ship]) -> bool:
    return all(any(cell["row"] in (cell["col"], 9 - cell["col"]) for cell in ship) for ship in ships)


def is_decoy(ships: list[Ship]) -> bool:
    *long, short = ({cell["col"] < 5 for cell in ship} for ship in ships)
    is_on_border = any({cell["row"], cell["col"]} & {0, 9} for cell in ships[-1])
    return is_on_border and len(short) == 1 and all(half.isdisjoint(short) for half in long)


def fleets(ruleout: str, holds: Callable[[list[Ship]], bool]) -> Iterator[str]:
    for seed in range(sys.maxsize):
        command = [ruleout, "ships", "place", "--count", "10000", "--seed", str(seed), "--json"]
        lines = subprocess.check_output(command, text=True).splitlines()
        yield from (line for line in lines if holds(json.loads(line)["ships"]))


def mean_shots(ruleout: str, match: list[str], opponent: str, seed: int) -> float:
    player = [ruleout, "ships", "play", "--opponent", opponent, "--seed", str(seed)]
    referee = [ruleout, "ships", "referee", "--fleets", "-", "--json", "--", *player]
    return float(json.loads(subprocess.check_output(referee, input="\n".join(match), text=True))["mean"])


def main(ruleout: str, games: int) -> None:
    for name, holds in (("diagonal", is_diagonal), ("decoy", is_decoy)):
        source = fleets(ruleout, holds)
        matches = [[next(source) for _ in range(MATCH)] for _ in range(games // MATCH)]
        for opponent in ("random", "person"):
            means = [mean_shots(ruleout, match, opponent, seed) for seed, match in enumerate(matches)]
            error = statistics.stdev(means) / len(means) ** 0.5
            print(f"{name}, --opponent {opponent}: {statistics.mean(means):.2f} +- {error:.2f} shots", flush=True)


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    main(sys.argv[1], int(sys.argv[2]) if len(sys.argv) == 3 else 400)
