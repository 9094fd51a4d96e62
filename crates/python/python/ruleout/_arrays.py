"""From NumPy's arrays to blocks of memory that the library reads."""

import functools
import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native


def numbers(name: str, given: ArrayLike) -> NDArray[Any]:
    """Errors call it `name`."""
    if isinstance(given, np.ma.MaskedArray):
        raise ValueError(f"{name}: found a masked array, expected a plain one; use its filled()")
    array = np.asarray(given)
    if array.dtype.kind not in "buif":
        raise ValueError(f"{name}: found an array of {array.dtype}, expected bool, integers or floats")
    return array


def stacked(array: NDArray[Any], kept_axes: int = 1) -> NDArray[Any]:
    """With the axes before the last `kept_axes` as one, so that each slice stands below the last."""
    return array.reshape(math.prod(array.shape[:-kept_axes]), *array.shape[-kept_axes:])


def block(array: NDArray[Any]) -> "_native._Block":
    """Of an array of numbers with three axes. It is the same memory if that is in order."""
    kind, size = array.dtype.kind, array.itemsize
    if kind == "f":
        size = 4 if size <= 4 else 8
    dtype = f"{kind}{size}"
    array = np.ascontiguousarray(array, dtype)
    if not array.flags.aligned:
        array = array.copy()
    return array.reshape(-1).view(np.uint8), dtype, array.shape


def repeated(text: str, rows: int) -> NDArray[np.str_]:
    """A column of one text, which takes the memory of one row."""
    one = _fixed(text)
    return np.ndarray(rows, one.dtype, one, 0, (0,))


@functools.lru_cache(maxsize=8)
def _fixed(text: str) -> NDArray[np.str_]:
    one = np.array(text)
    one.setflags(write=False)
    return one
