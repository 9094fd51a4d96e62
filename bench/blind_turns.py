#!/usr/bin/env python3
"""blind_turns.py RULEOUT CARDS [PICKS]: the top clue of 40 keys, for a guesser who must not see the keys.

CARDS has one card a line. Without PICKS it prints each clue with its table. PICKS has the guesser's answers, in lines
such as `1. owl, moon`; with it, the share of them that are the team's own is printed.
"""

import json
import random
import subprocess
import sys
from pathlib import Path

KEYS, SEED = 40, 3213
COLOURS = {"red": slice(9), "blue": slice(9, 17), "neutral": slice(17, 24), "assassin": slice(24, 25)}


def main(ruleout: str, cards: str, picks: str | None = None) -> None:
    pool, rng = Path(cards).read_text().split(), random.Random(SEED)
    tables = [rng.sample(pool, 25) for _ in range(KEYS)]
    if picks:
        turns = [line.split(". ")[1].split(", ") for line in Path(picks).read_text().splitlines()]
        own = [card in table[COLOURS["red"]] for table, turn in zip(tables, turns, strict=True) for card in turn]
        print(f"{sum(own)} of {len(own)} picks are the team's own, at {len(own) / KEYS:.2f} cards a clue")
        return
    for number, table in enumerate(tables, 1):
        key = "\n".join(f"{colour}: {', '.join(table[part])}" for colour, part in COLOURS.items())
        clue = json.loads(subprocess.check_output([ruleout, "codenames", "clue", "--json"], input=key, text=True))
        print(f"{number}. CLUE {clue['clues'][0]['word']} {clue['clues'][0]['number']} | {', '.join(sorted(table))}")


if __name__ == "__main__":
    if len(sys.argv) not in (3, 4):
        sys.exit(__doc__)
    main(*sys.argv[1:])
