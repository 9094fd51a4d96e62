"""Hangman: the best letter, the best strategy for a list, and a game and a player for bots.

`words` is a `ruleout.Words`, or anything that one is made from. `effort` is a multiple of the usual work, and
`time_limit` is in seconds.
"""

import os
from collections.abc import Iterable

from . import _native
from ._arguments import File, file, settings
from ._results import Result, parsed
from ._words import LISTING, Builtin, Listed, Words, loaded

__all__ = ["Game", "Guarantee", "Hint", "Length", "Letter", "Part", "Player", "Solution", "hint", "solve", "words"]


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


def words(
    words: Words | Listed | None = None,
    *,
    builtin: Builtin | None = None,
    language: str | None = None,
    ignore_accents: bool = False,
    encoding: str | None = None,
    threads: int | None = None,
) -> list[str]:
    r"""A list as it was read.

    >>> words(b"word,count\nCat,3\ndog,1\n")
    ['cat', 'dog']
    """
    listed, job = loaded(locals()), settings(locals(), *LISTING)
    return _native.hangman_words(listed, job)


class Game:
    """A secret word that answers letters. A `shifty` host never settles on one, and answers so that you do worst.

    >>> game = Game(["cat", "hat"], shifty=True)
    >>> game.guess("a"), game.guess("c"), game.pattern, game.lives_left
    (True, False, '_a_', 5)
    """

    def __init__(
        self,
        words: Words | Listed | None = None,
        *,
        shifty: bool = False,
        lives: int | None = None,
        seed: int | None = None,
        builtin: Builtin | None = None,
        language: str | None = None,
        ignore_accents: bool = False,
        encoding: str | None = None,
        effort: float | None = None,
        time_limit: float | None = None,
        threads: int | None = None,
    ) -> None:
        listed, job = loaded(locals()), settings(locals(), "self", *LISTING)
        self._native = _native.HangmanGame(listed, job)

    def guess(self, letter: str) -> bool:
        """Whether the word has it. Anything but one new letter is a ValueError, and changes nothing."""
        return self._native.guess(letter)

    @property
    def pattern(self) -> str:
        """The word so far, with `_` for each blank."""
        return self._native.pattern

    @property
    def missed(self) -> str:
        """The letters that missed."""
        return self._native.missed

    @property
    def lives_left(self) -> int:
        """The misses that it now takes to lose."""
        return self._native.lives_left

    @property
    def over(self) -> bool:
        """Whether it is won, or no life is left."""
        return self._native.over

    @property
    def won(self) -> bool:
        """Whether every letter is shown."""
        return self._native.won

    @property
    def word(self) -> str:
        """The secret. For a shifty host it is a listed word that fits every answer so far."""
        return self._native.word

    def __repr__(self) -> str:
        return f"<ruleout.hangman.Game: {self.pattern}, {self.lives_left} lives left>"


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
