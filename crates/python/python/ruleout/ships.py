"""Battleship: the odds and the best shot, reviews, a game and a player for bots, solitaire and a contest.

`fleet` is a preset's name, some lengths, or a `pathlib.Path` of drawn ships. `size` is a width and a height. `history`
is a file of an opponent's earlier games, who is then taken for a person. `effort` is a multiple of the usual work, and
`time_limit` is in seconds.
"""

import json
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arguments import File, Input, file, settings
from ._results import Result, built, parsed
from ._solitaire import Composed, Failure, Marked, Solitaire, Step, Wrong, compose, solitaire

__all__ = [
    "Case",
    "Cell",
    "Composed",
    "Failure",
    "Fleet",
    "Game",
    "Hint",
    "Marked",
    "Plan",
    "Player",
    "Review",
    "Reviewed",
    "Solitaire",
    "Step",
    "Style",
    "Wrong",
    "compose",
    "hint",
    "place",
    "review",
    "solitaire",
    "solve",
]

_Ships: TypeAlias = Input | Iterable[int]
_Size: TypeAlias = str | tuple[int, int]
_Sinks: TypeAlias = Literal["announced", "silent", "named"]
_Policy: TypeAlias = Literal["best", "greedy"]
_Opponent: TypeAlias = Literal["random", "person"]


@dataclass(frozen=True)
class Cell:
    """Counted from 0. As a string it is its name, such as B7."""

    row: int
    col: int
    name: str

    def __str__(self) -> str:
        return self.name


class Style(Result):
    """A way of hiding ships, and the model's chance that the opponent has it."""

    name: str
    chance: float


class Hint(Result, eq=False):
    """The odds, by row and column. Unless `exact`, they are estimates; with `styles`, the chances are a model's."""

    shot: Cell | None
    arrangements: int
    exact: bool
    probabilities: NDArray[np.float64]
    certain: list[Cell]
    relative_error: float | None
    probability_error: float | None
    styles: list[Style] | None
    counts: list[list[int]]


class Fleet(Result):
    """Each ship's cells."""

    ships: list[list[Cell]]


class Reviewed(Result):
    """A shot, its `chance` of a hit, and the hint's shot with its own. Unless `exact`, those are estimates."""

    row: int
    col: int
    name: str
    report: str
    chance: float
    best: str
    best_chance: float
    impossible: bool
    exact: bool


class Review(Result):
    """How a game was played. `costliest` has shots' numbers from 1. `hits` beyond `expected_hits` are luck."""

    shots: list[Reviewed]
    costliest: list[int]
    impossible: int
    hits: int
    expected_hits: float
    best_expected_hits: float
    exact: bool


class Plan(Result):
    """Either the `cell` to shoot, with what follows a `hit` and a `miss`, or the index of the one `layout` left."""

    cell: Cell | None
    hit: "Plan | None"
    miss: "Plan | None"
    layout: int | None


class Case(Result):
    """Whether one board of the contest can be won, with the `shots` that win it or the `layouts` that prevent it."""

    case: int
    winnable: bool
    fleet_fits: bool
    layouts: list[list[Cell]]
    shots: Plan | None


def _rules(arguments: Mapping[str, Any], *others: str) -> tuple[Input | None, list[tuple[str, str]]]:
    """Any drawn ships, and the settings."""
    if isinstance(arguments["fleet"], bytes | os.PathLike):
        return arguments["fleet"], settings(arguments, "fleet", *others)
    return None, settings(arguments, *others)


def _hint(document: str) -> Hint:
    fields = json.loads(document)
    return built(Hint, fields | {"probabilities": np.array(fields["probabilities"], dtype=np.float64)})


def hint(
    position: Input = "",
    *,
    fleet: _Ships | None = None,
    size: _Size | None = None,
    no_touch: bool = False,
    sinks: _Sinks | None = None,
    policy: _Policy | None = None,
    opponent: _Opponent | None = None,
    history: File | None = None,
    seed: int | None = None,
    encoding: str | None = None,
    effort: float | None = None,
    time_limit: float | None = None,
    threads: int | None = None,
) -> Hint:
    """The odds after a log of shots, one a line, or in a picture of the board.

    >>> odds = hint("A1 miss", fleet="classic")
    >>> odds.arrangements, odds.probabilities.shape
    (13843245836, (10, 10))
    """
    drawn, job = _rules(locals(), "position", "history")
    return _hint(_native.ships_hint(position, drawn, file(history), job))


def review(
    log: Input,
    *,
    fleet: _Ships | None = None,
    size: _Size | None = None,
    no_touch: bool = False,
    sinks: _Sinks | None = None,
    policy: _Policy | None = None,
    opponent: _Opponent | None = None,
    history: File | None = None,
    seed: int | None = None,
    encoding: str | None = None,
    effort: float | None = None,
    time_limit: float | None = None,
    threads: int | None = None,
) -> Review:
    r"""Goes through the log of one game, and compares each shot with the hint for its position.

    >>> [shot.chance for shot in review("B1 miss\nA1 miss", fleet=[2], size=(4, 1)).shots]
    [0.6666666666666666, 0.0]
    """
    drawn, job = _rules(locals(), "log", "history")
    reviews = _native.ships_review(log, drawn, file(history), job)
    if len(reviews) != 1:
        raise ValueError(f"log: found {len(reviews)} games, expected one; review each line of a referee's log")
    return parsed(Review, reviews[0])


def place(
    *,
    count: int | None = None,
    style: Literal["uniform", "evasive"] | None = None,
    seed: int | None = None,
    fleet: _Ships | None = None,
    size: _Size | None = None,
    no_touch: bool = False,
    sinks: _Sinks | None = None,
    encoding: str | None = None,
    effort: float | None = None,
    time_limit: float | None = None,
    threads: int | None = None,
) -> list[Fleet]:
    """Hides `count` fleets, or one. Without a `seed` they are new each time.

    >>> [len(ship) for ship in place(fleet=[3, 2], size=(5, 5))[0].ships]
    [3, 2]
    """
    drawn, job = _rules(locals())
    return [parsed(Fleet, placed) for placed in _native.ships_place(drawn, job)]


def solve(
    input: Input,
    *,
    misses: int | None = None,
    encoding: str | None = None,
    effort: float | None = None,
    time_limit: float | None = None,
    threads: int | None = None,
) -> list[Case]:
    r"""For each board of a contest's input: can its seven tetrominoes be found with at most one more miss?

    >>> solve("10 10\n" + "..........\n" * 10)[0].winnable
    False
    """
    job = settings(locals(), "input")
    return [parsed(Case, case) for case in _native.solve("ships", input, job)]


class Game:
    """A hidden fleet that answers shots. A `seed` hides the fleet that `place` gives for it.

    >>> game = Game(fleet=[2], size=(2, 1))
    >>> game.shoot("A1"), game.shoot("B1"), game.over
    ('hit', 'sunk 2', True)
    """

    def __init__(
        self,
        *,
        style: Literal["uniform", "evasive"] | None = None,
        seed: int | None = None,
        fleet: _Ships | None = None,
        size: _Size | None = None,
        no_touch: bool = False,
        sinks: _Sinks | None = None,
        encoding: str | None = None,
        effort: float | None = None,
        time_limit: float | None = None,
        threads: int | None = None,
    ) -> None:
        self._native = _native.ShipsGame(*_rules(locals(), "self"))

    def shoot(self, cell: Cell | str) -> str:
        """Returns "miss", "hit" or such as "sunk 3". An illegal shot is a ValueError, and changes nothing."""
        return self._native.shoot(str(cell))

    def undo(self) -> bool:
        """Takes back the last shot, if there is one."""
        return self._native.undo()

    @property
    def over(self) -> bool:
        """Whether every ship cell is hit."""
        return self._native.over

    @property
    def size(self) -> tuple[int, int]:
        """The board's width and height."""
        return self._native.size

    @property
    def shots(self) -> list[tuple[str, str]]:
        """Each cell that was shot, with its report."""
        return self._native.shots

    @property
    def log(self) -> str:
        """The shots, as `hint` and `review` read them."""
        return "".join(f"{cell} {report}\n" for cell, report in self.shots)

    @property
    def fleet(self) -> Fleet:
        """The secret."""
        return parsed(Fleet, self._native.fleet)

    def __repr__(self) -> str:
        return f"<ruleout.ships.Game: {len(self.shots)} shots{', over' if self.over else ''}>"


class Player:
    """Plays game after game. With `opponent="person"` it learns from each.

    >>> player = Player(fleet=[2], size=(3, 1))
    >>> player.shot.name
    'B1'
    >>> player.report("hit")
    >>> player.report("sunk", cell="C1")
    >>> player.shot is None
    True
    """

    def __init__(
        self,
        *,
        fleet: _Ships | None = None,
        size: _Size | None = None,
        no_touch: bool = False,
        sinks: _Sinks | None = None,
        policy: _Policy | None = None,
        opponent: _Opponent | None = None,
        history: File | None = None,
        seed: int | None = None,
        encoding: str | None = None,
        effort: float | None = None,
        time_limit: float | None = None,
        threads: int | None = None,
    ) -> None:
        drawn, job = _rules(locals(), "self", "history")
        self._native = _native.ShipsPlayer(drawn, file(history), job)

    @property
    def shot(self) -> Cell | None:
        """The cell to shoot now, or None once the game is over."""
        cell = json.loads(self._native.shot())
        return built(Cell, cell) if cell else None

    @property
    def history(self) -> bytes:
        """Every finished game, as a history file holds it. The player itself writes no file."""
        return self._native.history().encode()

    def report(self, report: str, cell: Cell | str | None = None) -> None:
        """Takes "miss", "hit", "sunk" or such as "sunk 3", for `shot` or another `cell`. An error changes nothing."""
        self._native.report(report, None if cell is None else str(cell))

    def hint(self) -> Hint:
        """The odds now."""
        return _hint(self._native.hint())

    def undo(self) -> bool:
        """Takes back the last report, if there is one."""
        return self._native.undo()

    def restart(self) -> None:
        """Starts the next game."""
        self._native.restart()

    def __repr__(self) -> str:
        return f"<ruleout.ships.Player: {f'shoot {self.shot}' if self.shot else 'the game is over'}>"
