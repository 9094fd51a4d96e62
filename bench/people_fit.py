#!/usr/bin/env python3
"""people_fit.py TURNS: fits the three weights of `ENGLISH_PEOPLE` to people's turns, and cross-validates them.

TURNS is as for baselines/people.py. The built-in table is read from the source tree, with numpy. A clue that is none of
its spellings counts as a random pick.
"""

import re
import sys
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

TABLE = Path(__file__).resolve().parent.parent / "src" / "codenames" / "meaning" / "english.bin"
FOLDS = 10
BANDS = [0, 0.05, 0.2, 0.4, 0.6, 0.8, 1]


class Table:
    """`english.rs` has the format."""

    def __init__(self) -> None:
        self.rest = TABLE.read_bytes()
        count, clue_count = self.take("<u2", 2)
        self.take("<u2", clue_count + count)
        nibbles = self.take("u1", 128 * count)
        views = 2.0 * np.stack([nibbles & 15, nibbles >> 4], axis=1).reshape(count, 2, 128) - 15
        self.views = views / np.linalg.norm(views, axis=2, keepdims=True)
        link_counts = self.take("<u2", count)
        low, high, weaknesses = self.take("u1", 3 * link_counts.sum()).reshape(3, -1)
        steps = np.split(low + 256 * high, link_counts.cumsum()[:-1])
        ends = [np.repeat(np.arange(count), link_counts), np.concatenate([own.cumsum() for own in steps])]
        self.starts, self.ends = np.concatenate(ends), np.concatenate(ends[::-1])
        self.weights = np.tile(0.5 ** (weaknesses / 2), 2)
        lines = enumerate(self.rest.decode().splitlines())
        self.words = {lookup_form(word): place for place, line in lines for word in line.split(",")}

    def take(self, kind: str, count: int) -> NDArray[np.int64]:
        numbers = np.frombuffer(self.rest, kind, count)
        self.rest = self.rest[numbers.nbytes :]
        return numbers.astype(np.int64)

    def features(self, clue: int, cards: list[int]) -> Floats:
        """Each card's likeness and link."""
        near = np.zeros(len(self.views))
        near[self.ends[self.starts == clue]] = self.weights[self.starts == clue]
        reach = near + np.bincount(self.ends, near[self.starts] * self.weights, len(near))
        likeness = (self.views[cards] * self.views[clue]).sum(axis=2) @ [2 / 3, 1 / 3]
        return np.stack([likeness, np.log1p(1000 * reach[cards])], axis=1)


class Turn(NamedTuple):
    source: str
    features: Floats
    picks: list[int]

    def chances(self, weights: Floats) -> Floats:
        ceiling = weights[2]
        cards: Floats = np.exp(ceiling * np.tanh(self.features @ weights[:2] / ceiling))
        return cards / float(cards.sum())

    def log_chance(self, weights: Floats) -> float:
        """Of the first two picks, in either order."""
        picked = self.chances(weights)[self.picks[:2]]
        return float(np.log(picked[0] if len(picked) == 1 else picked.prod() * (1 / (1 - picked)).sum()))

    def chances_of_being_picked(self, weights: Floats) -> Floats:
        """In a turn of one pick or two."""
        first = self.chances(weights)
        odds = first / (1 - first)
        return first if len(self.picks) == 1 else first + first * (odds.sum() - odds)


def lookup_form(word: str) -> str:
    return re.sub("[ _.'-]", "", word)


def read(path: Path) -> list[Turn]:
    table, turns = Table(), []
    for line in path.read_text().splitlines():
        source, clue, picks, listed = line.split("\t")
        cards = listed.split(",")
        word, *places = (table.words.get(lookup_form(word), -1) for word in [clue, *cards])
        features = (
            table.features(word, places) * (np.array(places)[:, None] >= 0) if word >= 0 else np.zeros((len(cards), 2))
        )
        turns.append(Turn(source, features, [at for at, card in enumerate(cards) if card in picks.split(",")]))
    return turns


def fit(turns: list[Turn], start: Floats) -> Floats:
    """Maximum likelihood, by a compass search."""

    def likelihood(weights: Floats) -> float:
        return sum(turn.log_chance(weights) for turn in turns if turn.picks)

    weights, steps = start, np.diag([1.0, 0.1, 1.0])
    while steps[0, 0] > 0.05:
        best = max([weights, *(weights + steps), *(weights - steps)], key=likelihood)
        weights, steps = best, steps / 2 if best is weights else steps
    return weights


def agreement(turn: Turn, weights: Floats) -> float:
    if not turn.features.any():
        return len(turn.picks) / len(turn.features)
    return turn.chances(weights).argmax() in turn.picks


def main(path: Path) -> None:
    turns = read(path)
    overall = fit(turns, np.array([8.0, 0.5, 8.0]))
    print("likeness {:.1f}, link {:.2f}, ceiling {:.1f}".format(*overall))
    # The turns of a game lie together, so a fold is a stretch of each source's turns.
    sources = {source: [turn for turn in turns if turn.source == source] for source in {turn.source for turn in turns}}
    folds = [(at * FOLDS // len(own), turn) for own in sources.values() for at, turn in enumerate(own)]
    fitted = [fit([turn for own, turn in folds if own != fold], overall) for fold in range(FOLDS)]
    for source in sorted(sources):
        held_out = [(turn, fitted[fold]) for fold, turn in folds if turn.source == source]
        print(f"{source}: cross-validated agreement {np.mean([agreement(*each) for each in held_out]):.1%}")
        short = [(turn, weights) for turn, weights in held_out if 1 <= len(turn.picks) <= 2]
        stated = np.concatenate([turn.chances_of_being_picked(weights) for turn, weights in short])
        picked = np.concatenate([np.isin(np.arange(len(turn.features)), turn.picks) for turn, _ in short])
        for band in range(1, len(BANDS)):
            inside = np.digitize(stated, BANDS, right=True) == band
            print(f"  {inside.sum():5} cards: stated {stated[inside].mean():.1%}, picked {picked[inside].mean():.1%}")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
