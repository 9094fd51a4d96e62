#!/usr/bin/env python3
"""Score a Battleship player against classic fleets that are hidden in different styles.

usage: fleets.py STYLE GAMES [--seed N] [--match N] -- PLAYER...
       fleets.py STYLE GAMES [--seed N] --print        (one fleet a line, as cell numbers)

Styles:
  uniform       every arrangement equally likely
  people        each cell as often a ship as in people's games, and otherwise as random as can be
  apart         no two ships touch, even at a corner
  people-apart  both of those
  edges         every ship has a cell on the border
  huddle        every ship lies side by side with another
  repeat        one uniform fleet for the whole match
  hider         of 200 uniform fleets, the one that the player's earlier games in this match would have found last

The player speaks the protocol of `ships play`, and is started anew for each match (by default, once).
`{seed}` in its arguments becomes the match's number.

The two people styles need PEOPLE_CELLS, the path of 100 numbers: in how many games each cell held a ship, row by row.
The 59,708 games of cliambrown/battleship-data give such counts.
"""
import argparse
import os
import random
import statistics
import subprocess
import sys
from functools import cache
from itertools import accumulate
from math import prod
from pathlib import Path
from typing import Callable, Iterator

Ship = frozenset[int]
Fleet = list[Ship]
LENGTHS = (5, 4, 3, 3, 2)
BORDER = {cell for cell in range(100) if {0, 9} & set(divmod(cell, 10))}


@cache
def places(length: int) -> list[Ship]:
    starts = [(line, at) for line in range(10) for at in range(11 - length)]
    across = [frozenset(10 * line + at + i for i in range(length)) for line, at in starts]
    return across + [frozenset(10 * (at + i) + line for i in range(length)) for line, at in starts]


@cache
def around(ship: Ship, corners: bool) -> Ship:
    def is_near(a: int, b: int) -> bool:
        rows, columns = abs(a // 10 - b // 10), abs(a % 10 - b % 10)
        return (max(rows, columns) if corners else rows + columns) <= 1

    return frozenset(cell for cell in range(100) if any(is_near(cell, other) for other in ship))


def pairs(fleet: Fleet) -> Iterator[tuple[Ship, Ship]]:
    return ((a, b) for i, a in enumerate(fleet) for b in fleet[:i])


def is_legal(fleet: Fleet) -> bool:
    return all(a.isdisjoint(b) for a, b in pairs(fleet))


def is_apart(fleet: Fleet) -> bool:
    return all(around(a, True).isdisjoint(b) for a, b in pairs(fleet))


def is_huddled(fleet: Fleet) -> bool:
    return is_legal(fleet) and all(any(a is not b and around(a, False) & b for b in fleet) for a in fleet)


def drawn(rng: random.Random, weight: Callable[[Ship], float], allowed: Callable[[Fleet], bool]) -> Iterator[Fleet]:
    """Each allowed fleet comes in proportion to the product of its ships' weights."""
    totals = {length: list(accumulate(map(weight, places(length)))) for length in set(LENGTHS)}
    while True:
        fleet = [rng.choices(places(length), cum_weights=totals[length])[0] for length in LENGTHS]
        if allowed(fleet):
            yield fleet


def like_people(rng: random.Random, allowed: Callable[[Fleet], bool]) -> Iterator[Fleet]:
    """Fits one weight for each cell, up to symmetry, until the cells are as full as people's."""
    def orbit(cell: int) -> tuple[int, ...]:
        return tuple(sorted(min(at, 9 - at) for at in divmod(cell, 10)))

    path = os.environ.get("PEOPLE_CELLS") or sys.exit("set PEOPLE_CELLS to the path of the 100 counts")
    counts = [int(count) for count in Path(path).read_text().split()]
    orbits = [orbit(cell) for cell in range(100)]
    wanted = {o: sum(n for n, other in zip(counts, orbits) if other == o) / sum(counts) for o in orbits}
    tilt, fitting = dict.fromkeys(orbits, 1.0), random.Random(0)

    def weight(ship: Ship) -> float:
        return prod(tilt[orbits[cell]] for cell in ship)

    for step in range(60):
        fleets = drawn(fitting, weight, allowed)
        seen = [orbits[cell] for _ in range(200 if step < 50 else 1500) for ship in next(fleets) for cell in ship]
        for o in tilt:
            tilt[o] *= (wanted[o] * len(seen) / (seen.count(o) + 1)) ** 0.4
    return drawn(rng, weight, allowed)


def chooser(style: str, rng: random.Random) -> Callable[[list[tuple[Fleet, list[int]]]], Fleet]:
    """Picks the next fleet, given the fleets and shots of this match so far."""
    uniform = drawn(rng, lambda _: 1.0, is_legal)
    if style == "repeat":
        return lambda past: past[0][0] if past else next(uniform)
    if style == "hider":
        def hide(past: list[tuple[Fleet, list[int]]]) -> Fleet:
            times = [[shots.index(cell) if cell in shots else 70 for cell in range(100)] for _, shots in past[-20:]]

            def lasts(fleet: Fleet) -> int:
                return sum(max(min(time[cell] for cell in ship) for ship in fleet) for time in times)

            return max((next(uniform) for _ in range(200 if past else 1)), key=lasts)

        return hide
    fleets = {
        "uniform": lambda: uniform,
        "people": lambda: like_people(rng, is_legal),
        "apart": lambda: drawn(rng, lambda _: 1.0, is_apart),
        "people-apart": lambda: like_people(rng, is_apart),
        "edges": lambda: drawn(rng, lambda ship: float(bool(ship & BORDER)), is_legal),
        "huddle": lambda: drawn(rng, lambda _: 1.0, is_huddled),
    }[style]()
    return lambda _: next(fleets)


def game(player: subprocess.Popen[str], fleet: Fleet) -> list[int]:
    """The player's shots, in order."""
    assert player.stdin and player.stdout
    names = {f"{chr(65 + cell % 10)}{cell // 10 + 1}": cell for cell in range(100)}
    shots: list[int] = []
    while any(ship.difference(shots) for ship in fleet):
        name = player.stdout.readline().strip()
        if names.get(name) in (None, *shots):
            sys.exit(f"illegal shot {name!r}")
        shots.append(names[name])
        struck = next((ship for ship in fleet if shots[-1] in ship), None)
        report = "miss" if struck is None else "hit" if struck.difference(shots) else f"sunk {len(struck)}"
        print(report, file=player.stdin, flush=True)
    return shots


def match(command: list[str], games: int, choose: Callable[[list[tuple[Fleet, list[int]]]], Fleet]) -> list[int]:
    past: list[tuple[Fleet, list[int]]] = []
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as player:
        for _ in range(games):
            fleet = choose(past)
            past.append((fleet, game(player, fleet)))
        player.communicate("END\n")
    return [len(shots) for _, shots in past]


def score(style: str, games: int, seed: int, size: int, command: list[str]) -> tuple[float, float]:
    """The mean number of shots and its standard error, which is taken over matches where there are several."""
    choose = chooser(style, random.Random(seed))
    matches = [match([word.replace("{seed}", str(n)) for word in command], size, choose) for n in range(games // size)]
    samples = matches[0] if len(matches) == 1 else list(map(statistics.mean, matches))
    return statistics.mean(samples), statistics.stdev(samples) / len(samples) ** 0.5


def main() -> None:
    split = sys.argv.index("--") if "--" in sys.argv else len(sys.argv)
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("style")
    parser.add_argument("games", type=int)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--match", type=int)
    parser.add_argument("--print", action="store_true")
    options = parser.parse_args(sys.argv[1:split])
    if options.print:
        choose = chooser(options.style, random.Random(options.seed))
        for _ in range(options.games):
            print(*(cell for ship in choose([]) for cell in sorted(ship)))
        return
    mean, error = score(options.style, options.games, options.seed, options.match or options.games, sys.argv[split + 1:])
    print(f"{options.style}: {mean:.2f} +- {error:.2f} shots")


if __name__ == "__main__":
    main()
