"""Hangman: the best letter, the best strategy for a list, and a player for bots.

`words` is a `ruleout.Words`, or anything that one is made from. `effort` is a multiple of the usual work, and
`time_limit` is in seconds.
"""

import os
from collections.abc import Iterable

from . import _native
from ._arguments import File, file, settings
from ._results import Result, parsed
from ._words import LISTING, Builtin, Listed, Words, loaded

__all__ = ["Guarantee", "Hint", "Length", "Letter", "Part", "Player", "Solution", "hint", "solve"]


class Letter(Result):
    """A letter's chance of being in the word, and that of winning after it."""

    letter: str
    hit_chance: float
    win_chance: float | None


class Part(Result):
    """What fits one word of a phrase."""

    pattern: str
    candidates: int
    words: list[str]
    word_chances: list[float] | None


class Hint(Result):
    """The letter to guess, or None at the end. If there is an `unlisted_chance`, the chances are a model's."""

    guess: str | None
    win_chance: float
    proven: bool
    lives_left: int
    candidates: int
    words: list[str]
    word_chances: list[float] | None
    letters: list[Letter]
    unlisted_chance: float | None
    unlisted_words: list[str] | None
    parts: list[Part] | None


class _Score(Result):
    words: int
    wins: int
    errors: int
    proven: bool
    upper_bound: int
    win_chance: float
    win_chance_bound: float
    greedy_wins: int
    greedy_errors: int
    greedy_win_chance: float


class Length(_Score):
    """How the strategy does on the words of one length."""

    length: int
    lost: list[str]


class Guarantee(Result):
    """The fewest lives that were found to win every word."""

    lives: int
    at_least: int
    proven: bool


class Solution(_Score):
    """How the strategy does on the whole list, and whether it is `proven` the best."""

    lives: int
    lengths: list[Length]
    guarantee: Guarantee | None


def hint(
    pattern: str,
    *,
    missed: str | Iterable[str] | None = None,
    words: Words | Listed | None = None,
    lives: int | None = None,
    unlisted: float | None = None,
    builtin: Builtin | None = None,
    language: str | None = None,
    ignore_accents: bool = False,
    encoding: str | None = None,
    effort: float | None = None,
    time_limit: float | None = None,
    threads: int | None = None,
) -> Hint:
    """The best letter for a word or a phrase with `_` for each blank. `unlisted` is the chance that it is on no list.

    >>> found = hint("_a_", missed="cm", words=["bat", "hat", "cat"])
    >>> found.guess, found.words
    ('t', ['bat', 'hat'])
    """
    listed, job = loaded(locals(), is_against_person=True), settings(locals(), "pattern", *LISTING)
    return parsed(Hint, _native.hangman_hint(pattern, listed, job))


def solve(
    words: Words | Listed | None = None,
    *,
    lives: int | None = None,
    guarantee: bool = False,
    out: str | os.PathLike[str] | None = None,
    builtin: Builtin | None = None,
    language: str | None = None,
    ignore_accents: bool = False,
    encoding: str | None = None,
    effort: float | None = None,
    time_limit: float | None = None,
    threads: int | None = None,
) -> Solution:
    """The strategy that wins most of a list. It is saved to `out`, for a `Player` to follow.

    >>> best = solve(["bat", "cat", "hat"], lives=2)
    >>> best.wins, best.proven
    (2, True)
    """
    listed, job = loaded(locals()), settings(locals(), "out", *LISTING)
    return parsed(Solution, _native.hangman_solve(listed, out, job))


class Player:
    """Plays word after word, and remembers its searches. With a `strategy` from `solve`, it follows that instead.

    >>> player = Player(["cat", "cot"])
    >>> player.guess("___"), player.guess("___")
    ('a', 'c')
    """

    def __init__(
        self,
        words: Words | Listed | None = None,
        *,
        lives: int | None = None,
        unlisted: float | None = None,
        strategy: File | None = None,
        builtin: Builtin | None = None,
        language: str | None = None,
        ignore_accents: bool = False,
        encoding: str | None = None,
        effort: float | None = None,
        time_limit: float | None = None,
        threads: int | None = None,
    ) -> None:
        listed, job = loaded(locals()), settings(locals(), "self", "strategy", *LISTING)
        self._native = _native.HangmanPlayer(listed, file(strategy), job)

    def guess(self, pattern: str) -> str | None:
        """The next letter, given the word as the last guess left it; after a miss that is unchanged.

        It is None once the word is won or lost. The next pattern then starts a new word, as it does after an error.
        """
        return self._native.guess(pattern)

    def restart(self) -> None:
        """Gives up the word in hand."""
        self._native.restart()
