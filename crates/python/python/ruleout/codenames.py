"""Codenames: `deal`, `clue` and `guess` play the party game, and `hint` and `solve` a contest's spelling code.

`vectors` is a `Meanings`, or a file that one is made from. The party game's chances are a model's.
"""

import functools
import os
from collections.abc import Iterable, Mapping
from dataclasses import asdict
from typing import Literal, overload

from . import _native
from ._arguments import File, Input, file, joined, settings
from ._results import Result, parsed
from ._words import Listed, Words, loaded

__all__ = [
    "Case",
    "Clue",
    "Clues",
    "Code",
    "Duet",
    "Game",
    "Guess",
    "Hint",
    "Key",
    "Meanings",
    "Pick",
    "RankedCode",
    "Side",
    "Step",
    "Unknown",
    "Walk",
    "clue",
    "deal",
    "guess",
    "hint",
    "solve",
]


class Key(Result):
    """The cards of each colour that are still in play."""

    red: list[str]
    blue: list[str]
    neutral: list[str]
    assassin: list[str]


class Side(Result):
    """What one player of Codenames Duet sees."""

    green: list[str]
    neutral: list[str]
    assassin: list[str]


class Duet(Result):
    """Both sides of a Duet key."""

    sides: list[Side]


class Unknown(Result):
    """A card whose meaning is not known, and known words that are spelled or sound much like it."""

    word: str
    near: list[str]


class Clue(Result):
    """What to say, the cards that it is for, and how many of the team's it is `expected` to find.

    `loose` has those targets that are not plainly linked with the word.
    """

    word: str
    number: int
    targets: list[str]
    loose: list[str]
    expected: float
    assassin_chance: float


class Clues(Result):
    """The best first."""

    clues: list[Clue]
    unknown: list[Unknown]
    exact: bool


class Pick(Result):
    """A card, and the chance that it is picked first."""

    word: str
    chance: float


class Guess(Result):
    """The likeliest card first."""

    cards: list[Pick]
    unknown: list[Unknown]
    exact: bool


class Step(Result):
    """A letter of the spelling code, and the cell that it names, as a board writes it."""

    letter: str
    cell: str | None


class Code(Result):
    """A clue of the spelling code."""

    word: str
    guesses: int


class RankedCode(Code):
    """A clue of the spelling code, and how the team reads it."""

    wins: bool
    steps: list[Step]


class Hint(Result):
    """The best first."""

    clues: list[RankedCode]


class Walk(Result):
    """How the team reads the winning word, or the one that gets furthest."""

    word: str
    revealed: int
    end: str
    steps: list[Step]


class Case(Result):
    """The `clue` that wins one board of the contest at once, if there is one."""

    case: int
    clue: Code | None
    walk: Walk | None


class Meanings:
    r"""A table of meanings that is loaded once: a file of word vectors, or else the built-in English one.

    >>> mine = Meanings(b"sea 1 0\nwave 1 0.1\nsand 0 1\n")
    >>> guess("sea", ["sand", "wave"], vectors=mine).cards[0].word
    'wave'
    """

    def __init__(self, vectors: File | None = None, *, encoding: str | None = None) -> None:
        self._native = _native.Meanings(file(vectors), settings({"encoding": encoding}))


_english = functools.cache(Meanings)


def _meanings(vectors: Meanings | File | None, encoding: str | None) -> _native.Meanings:
    if vectors is None:
        return _english()._native
    return (vectors if isinstance(vectors, Meanings) else Meanings(vectors, encoding=encoding))._native


def _written(key: Key | Side | Mapping[str, Iterable[str]]) -> str:
    colours = asdict(key) if isinstance(key, Key | Side) else key
    return "\n".join(f"{colour}: {joined('key', cards)}" for colour, cards in colours.items())


@overload
def deal(
    *,
    words: Words | Listed | None = None,
    seed: int | None = None,
    duet: Literal[False] = False,
    encoding: str | None = None,
) -> Key: ...
@overload
def deal(
    *, words: Words | Listed | None = None, seed: int | None = None, duet: Literal[True], encoding: str | None = None
) -> Duet: ...
def deal(
    *, words: Words | Listed | None = None, seed: int | None = None, duet: bool = False, encoding: str | None = None
) -> Key | Duet:
    """The key of a new game, from `words` or the built-in cards. Without a `seed` it is new each time.

    >>> len(deal().red)
    9
    >>> [len(side.green) for side in deal(duet=True).sides]
    [9, 9]
    """
    listed, job = None if words is None else loaded(locals()), settings(locals(), "words")
    dealt = _native.codenames_deal(listed, job)
    return parsed(Duet, dealt) if duet else parsed(Key, dealt)


def clue(
    key: Key | Side | Mapping[str, Iterable[str]] | Input,
    *,
    team: Literal["red", "blue"] | None = None,
    used: str | Iterable[str] | None = None,
    number: int | None = None,
    top: int | None = None,
    vectors: Meanings | File | None = None,
    encoding: str | None = None,
    threads: int | None = None,
) -> Clues:
    """The spymaster's best clues for the cards that are still in play. None of the `used` ones is given again.

    >>> sorted(clue({"red": ["harp", "trumpet"], "blue": ["crab"], "assassin": ["owl"]}).clues[0].targets)
    ['harp', 'trumpet']
    """
    job = settings(locals(), "key", "vectors")
    if isinstance(key, Key | Side | Mapping):
        key = _written(key)
    return parsed(Clues, _native.codenames_clue(key, _meanings(vectors, encoding), job))


def guess(
    clue: str,
    table: Key | Side | Mapping[str, Iterable[str]] | Input | Iterable[str],
    *,
    vectors: Meanings | File | None = None,
    encoding: str | None = None,
    threads: int | None = None,
) -> Guess:
    """What a clue points at among the cards in play, which may be given as a key.

    >>> guess("kingdom", ["pepper", "throne", "owl"]).cards[0].word
    'throne'
    """
    job = settings(locals(), "table", "vectors")
    if isinstance(table, Key | Side | Mapping):
        table = _written(table)
    cards = table if isinstance(table, bytes | os.PathLike) else joined("table", table)
    return parsed(Guess, _native.codenames_guess(cards, _meanings(vectors, encoding), job))


class Game:
    """A party game of two teams, with a `key` of your own or else one that is dealt.

    A turn is a clue, and then picks until a wrong card, one more than its number, or `end_turn`. An illegal move is a
    ValueError, and changes nothing.

    >>> game = Game({"red": ["harp"], "blue": ["owl"], "assassin": ["sock"]})
    >>> game.give_clue("music", 1)
    >>> game.pick("harp"), game.winner
    ('red', 'red')
    """

    def __init__(
        self,
        key: Key | Mapping[str, Iterable[str]] | Input | None = None,
        *,
        words: Words | Listed | None = None,
        seed: int | None = None,
        encoding: str | None = None,
    ) -> None:
        if key is None:
            key = deal(words=words, seed=seed, encoding=encoding)
        elif words is not None or seed is not None:
            raise ValueError("key: found words or a seed as well, which are for dealing one")
        written = _written(key) if isinstance(key, Key | Mapping) else key
        self._native = _native.CodenamesGame(written, settings({"encoding": encoding}))

    def give_clue(self, word: str, number: int) -> None:
        """One word that is no card in play, nor a form or a part of one. A clue for 0 allows any number of picks."""
        if number < 0:
            raise ValueError(f"number: found {number}, expected 0 or more")
        self._native.give_clue(word, number)

    def pick(self, card: str) -> Literal["red", "blue", "neutral", "assassin"]:
        """Uncovers a card, and returns its colour."""
        return self._native.pick(card)

    def end_turn(self) -> None:
        """Picks no more, after at least one pick."""
        self._native.end_turn()

    @property
    def key(self) -> Key:
        """The secret, less the cards that are picked."""
        return parsed(Key, self._native.key)

    @property
    def table(self) -> list[str]:
        """The cards in play, in alphabetical order."""
        return sorted(card for cards in asdict(self.key).values() for card in cards)

    @property
    def turn(self) -> Literal["red", "blue"]:
        """Whose turn it is."""
        return self._native.turn

    @property
    def clue(self) -> tuple[str, int] | None:
        """This turn's word and number, once they are given."""
        return self._native.clue

    @property
    def used(self) -> list[str]:
        """Every clue so far, of both teams."""
        return self._native.used

    @property
    def winner(self) -> Literal["red", "blue"] | None:
        """None while the game goes on."""
        return self._native.winner

    @property
    def over(self) -> bool:
        """Whether a team has won."""
        return self.winner is not None

    def __repr__(self) -> str:
        return f"<ruleout.codenames.Game: {f'{self.winner} won' if self.over else f'{self.turn} to play'}>"


def hint(
    board: Input,
    *,
    words: Words | Listed | None = None,
    top: int | None = None,
    encoding: str | None = None,
    threads: int | None = None,
) -> Hint:
    r"""The best clues of the spelling code for one board.

    >>> hint("rrnnn\n" + "nnnnn\n" * 4, words=["cab", "bad"]).clues[0].word
    'bad'
    """
    listed, job = loaded(locals()), settings(locals(), "board", "words")
    return parsed(Hint, _native.codenames_hint(board, listed, job))


def solve(input: Input, *, encoding: str | None = None, threads: int | None = None) -> list[Case]:
    r"""For each board of a contest's input, a listed word that reveals every red cell.

    >>> solve("1\nbad\n1\nrrnnn\n" + "nnnnn\n" * 4)[0].clue
    Code(word='bad', guesses=2)
    """
    job = settings(locals(), "input")
    return [parsed(Case, case) for case in _native.solve("codenames", input, job)]
