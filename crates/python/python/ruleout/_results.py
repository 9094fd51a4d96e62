"""From the library's JSON to results with typed attributes."""

import dataclasses
import functools
import json
import reprlib
import types
import typing
from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np

T = TypeVar("T")
Reader = Callable[[Any], Any]

_DECODER = json.JSONDecoder()
_BRIEF = reprlib.Repr()
_BRIEF.maxother = _BRIEF.maxstring = 200
_BRIEF.maxlist = 5

if typing.TYPE_CHECKING:
    from typing_extensions import dataclass_transform
else:
    # Only type checkers read it, and `typing` lacks it before Python 3.11.
    def dataclass_transform(**_):
        return lambda kind: kind


@dataclass_transform(frozen_default=True)
class Result:
    """Each subclass is a frozen dataclass. It prints the fields that it has, with long lists cut short."""

    def __init_subclass__(cls, eq: bool = True) -> None:
        dataclasses.dataclass(frozen=True, repr=False, eq=eq)(cls)

    def __repr__(self) -> str:
        fields = ((name, getattr(self, name)) for name in typing.cast(Any, self).__dataclass_fields__)
        shown = ", ".join(f"{name}={_brief(value)}" for name, value in fields if value is not None)
        return f"{type(self).__name__}({shown})"


def _brief(value: object) -> str:
    if isinstance(value, np.ndarray):
        return f"<{'x'.join(map(str, value.shape))} {value.dtype}>"
    return f"{value:.6g}" if isinstance(value, float) else _BRIEF.repr(value)


def parsed(kind: type[T], document: str, **more: object) -> T:
    return built(kind, _DECODER.raw_decode(document)[0] | more)


def built(kind: type[T], fields: dict[str, Any]) -> T:
    """A field that the JSON leaves out is None."""
    readers = _readers(typing.cast(Any, kind))
    # A frozen dataclass sets its fields one by one, which takes as long as a small scan.
    result = object.__new__(kind)
    values = vars(result)
    values.update(dict.fromkeys(readers))
    for name, value in fields.items():
        if value is not None and name in readers:
            values[name] = readers[name](value)
    return result


@functools.cache
def _readers(kind: type) -> dict[str, Reader]:
    return {name: _reader(hint) for name, hint in typing.get_type_hints(kind).items()}


def _reader(hint: Any) -> Reader:
    origin, parts = typing.get_origin(hint), typing.get_args(hint)
    if origin in (types.UnionType, typing.Union):
        return _reader(parts[0])
    if origin is list:
        item = _reader(parts[0])
        return lambda values: [item(value) for value in values]
    if origin is dict and parts[0] is int:
        return lambda counts: {int(key): count for key, count in counts.items()}
    if isinstance(hint, type) and dataclasses.is_dataclass(hint):
        return functools.partial(built, hint)
    # JSON has large counts as strings, and whole floats as integers.
    return hint if hint in (int, float) else lambda value: value
