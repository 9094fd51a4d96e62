"""From Python's values to what the library reads."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, TypeAlias, overload

import numpy as np

Input: TypeAlias = str | bytes | os.PathLike[str]
"""A text itself, the bytes of a file, or a `pathlib.Path`."""
File: TypeAlias = str | bytes | os.PathLike[str]
"""A file's path, or its bytes."""

# What stands between the items of an option, where it is no comma.
_SEPARATORS = {"size": "x", "scale": "x", "missed": ""}


def settings(arguments: Mapping[str, Any], *others: str) -> list[tuple[str, str]]:
    """Each option that is given, written as its flag's value is.

    A function passes its `locals()` before it has any of its own, and names the `others` that are no options. So an
    option stands only in the signature.
    """
    given = ((name, value) for name, value in arguments.items() if value is not None and value is not False)
    return [(name, _written(name, value)) for name, value in given if name not in others]


def _written(name: str, value: object) -> str:
    if isinstance(value, (bool, np.bool_)):
        return str(value).lower()
    if isinstance(value, (str, int)):
        return str(value)
    if isinstance(value, Iterable) and getattr(value, "ndim", None) != 0:
        return joined(name, value, _SEPARATORS.get(name, ","))
    return str(value)


def joined(name: str, items: str | Iterable[object], separator: str = ",") -> str:
    if isinstance(items, str):
        return items
    texts = [str(item) for item in items]
    for text in texts:
        if (separator and separator in text) or "\n" in text:
            raise ValueError(f"{name}: found {text!r}, expected an item with no {separator!r} or line break")
    return separator.join(texts)


@overload
def file(given: File) -> Input: ...
@overload
def file(given: None) -> None: ...
def file(given: File | None) -> Input | None:
    return Path(given) if isinstance(given, str) else given
