import functools
import os
from collections.abc import Iterable, Mapping
from typing import Literal, TypeAlias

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
        if words is not None and builtin is not None:
            raise ValueError("builtin: found words as well, expected only one of the two")
        job = settings(builtin=builtin, language=language, ignore_accents=ignore_accents, encoding=encoding)
        if words is None or isinstance(words, str | bytes | os.PathLike):
            self._native = _native.Words(file(words), None, job)
        elif isinstance(words, Mapping):
            self._native = _native.Words(None, list(words.items()), job)
        else:
            self._native = _native.Words(None, [(word, None) for word in words], job)

    def __len__(self) -> int:
        return len(self._native)

    def __repr__(self) -> str:
        return f"<ruleout.Words: {len(self):,} words>"


_built_in = functools.cache(Words)


def loaded(
    words: Words | Listed | None,
    usual: Builtin,
    builtin: Builtin | None = None,
    language: str | None = None,
    ignore_accents: bool = False,
    encoding: str | None = None,
) -> _native.Words:
    if words is None and builtin is None:
        words = os.environ.get("RULEOUT_WORDS") or None
    if words is None:
        return _built_in(builtin=builtin or usual, language=language, ignore_accents=ignore_accents)._native
    if not isinstance(words, Words):
        given = Words(words, builtin=builtin, language=language, ignore_accents=ignore_accents, encoding=encoding)
        return given._native
    if builtin or language or ignore_accents:
        raise ValueError("words: found a loaded list; give builtin, language and ignore_accents to Words instead")
    return words._native
