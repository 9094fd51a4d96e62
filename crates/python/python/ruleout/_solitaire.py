"""Solitaire Battleships, whose names are in `ruleout.ships`."""

from collections.abc import Iterable
from typing import Literal, TypeAlias

from . import _native
from ._arguments import Input, settings
from ._results import Result, parsed

_Level: TypeAlias = Literal["easy", "medium", "hard", "expert"]


class Marked(Result):
    """A cell, counted from 0, and its `mark`: "x" for a part of a ship, or "o" for water."""

    row: int
    col: int
    name: str
    mark: str


class Wrong(Marked):
    """A mark that stands in the way of every solution."""

    because: str


class Step(Result):
    """The `cells` that one rule settles, and why. A trial has the `failure` of the opposite."""

    rule: str
    cells: list[Marked]
    because: str
    failure: "Failure | None"


class Failure(Result):
    """What follows from `supposing` something, and what is `then` wrong, or else the `cases` that all fail."""

    supposing: str
    steps: list[Step]
    then: str
    cases: "list[Failure]"


class Solitaire(Result):
    """The answer to one puzzle. What was not asked for is None."""

    case: int
    verdict: Literal["none", "unique", "several"]
    grid: list[str] | None
    other: list[str] | None
    count: int | None
    steps: list[Step] | None
    level: _Level | None
    fault: str | None
    step: Step | None
    wrong: Wrong | None


class Composed(Result):
    """A `puzzle`, as `solitaire` reads it, and the rows of its only solution."""

    puzzle: str
    level: _Level
    solution: list[str]


def solitaire(
    puzzles: Input,
    *,
    count: bool = False,
    explain: bool = False,
    hint: bool = False,
    given: Input | None = None,
    encoding: str | None = None,
    effort: float | None = None,
    time_limit: float | None = None,
    threads: int | None = None,
) -> list[Solitaire]:
    r"""Solves each solitaire puzzle, and proves whether that is the only way.

    For a `hint`, `given` may have the puzzles as they were printed.

    >>> answer = solitaire("fleet 2\n.. 2\n.. 0\n1 1", explain=True)[0]
    >>> answer.verdict, answer.grid, answer.level
    ('unique', ['<>', 'oo'], 'easy')
    """
    job = settings(locals(), "puzzles", "given")
    return [parsed(Solitaire, answer) for answer in _native.ships_solitaire(puzzles, given, job)]


def compose(
    *,
    size: str | tuple[int, int] | None = None,
    fleet: str | Iterable[int] | None = None,
    level: _Level | None = None,
    count: int | None = None,
    seed: int | None = None,
    effort: float | None = None,
    time_limit: float | None = None,
    threads: int | None = None,
) -> list[Composed]:
    """Makes `count` solitaire puzzles, or one. Without a `seed` they are new each time.

    >>> solitaire(compose(size=(8, 8), level="hard")[0].puzzle, explain=True)[0].level
    'hard'
    """
    job = settings(locals())
    return [parsed(Composed, composed) for composed in _native.ships_compose(job)]
