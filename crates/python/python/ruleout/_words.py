import functools
import os
from collections.abc import Iterable, Mapping
from typing import Any, Literal, TypeAlias

from . import _native
from ._arguments import File, file, settings

Builtin: TypeAlias = Literal["wide", "familiar"]
Listed: TypeAlias = File | Iterable[str] | Mapping[str, float]


class Words:
    """A word list that is loaded once, for any number of calls of Hangman or Codenames.

    `words` is a file, some words, or a weight for each word. Without it, the list is the `builtin` one. `language` is
    "tr" or "az", where I is not the capital of i.

    >>> Words({"cat": 3, "dog": 1})
    <ruleout.Words: 2 words>
    """

    __module__ = "ruleout"

    def __init__(
        self,
        words: Listed | None = None,
        *,
        builtin: Builtin | None = None,
        language: str | None = None,
        ignore_accents: bool = False,
        encoding: str | None = None,
    ) -> None:
        self._native = _read(words, settings(locals(), "self", "words"))

    def __len__(self) -> int:
        return len(self._native)

    def __repr__(self) -> str:
        return f"<ruleout.Words: {len(self):,} words>"


# The options that say how a list is read.
LISTING = ("words", "builtin", "language", "ignore_accents")


def _read(words: Listed | None, job: Iterable[tuple[str, str]], is_against_person: bool = False) -> _native.Words:
    job = list(job)
    if words is not None and "builtin" in dict(job):
        raise ValueError("builtin: found words as well, expected only one of the two")
    if words is None or isinstance(words, str | bytes | os.PathLike):
        return _native.Words(file(words), None, is_against_person, job)
    entries = words.items() if isinstance(words, Mapping) else ((word, None) for word in words)
    return _native.Words(None, list(entries), is_against_person, job)


_read_once = functools.cache(_read)


def loaded(arguments: Mapping[str, Any], is_against_person: bool = False) -> _native.Words:
    """The list that a function's arguments choose."""
    words = arguments["words"]
    job = settings({name: arguments.get(name) for name in LISTING}, "words")
    if isinstance(words, Words):
        if job:
            raise ValueError("words: found a loaded list; give builtin, language and ignore_accents to Words instead")
        return words._native
    if words is None and arguments.get("builtin") is None:
        words = os.environ.get("RULEOUT_WORDS") or None
    if words is None:
        return _read_once(None, tuple(job), is_against_person)
    return _read(words, job + settings({"encoding": arguments["encoding"]}))
