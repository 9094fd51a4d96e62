"""From Python's values to what the library reads."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import TypeAlias, TypeVar

import numpy as np

Input: TypeAlias = str | bytes | os.PathLike[str]
"""A text itself, the bytes of a file, or a `pathlib.Path`."""
File: TypeAlias = str | bytes | os.PathLike[str]
"""A file's path, or its bytes."""
Missing = TypeVar("Missing", bound=None)


def settings(**options: object) -> list[tuple[str, str]]:
    """Each option that is given, written as its flag's value is."""
    return [
        (name, str(value).lower() if isinstance(value, bool | np.bool_) else str(value))
        for name, value in options.items()
        if value is not None
    ]


def joined(name: str, items: str | Iterable[object] | None, separator: str = ",") -> str | None:
    if items is None or isinstance(items, str):
        return items
    texts = [str(item) for item in items]
    for text in texts:
        if (separator and separator in text) or "\n" in text:
            raise ValueError(f"{name}: found {text!r}, expected an item with no {separator!r} or line break")
    return separator.join(texts)


def file(given: File | Missing) -> Input | Missing:
    return Path(given) if isinstance(given, str) else given
