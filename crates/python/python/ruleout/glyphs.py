"""Glyphs: labels, counts and measures the shapes of an array or an image file."""

import os
from collections.abc import Iterable
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arguments import File, Input, file, settings
from ._results import Result, parsed
from ._scan import Scan, Shape, assembled

__all__ = ["Case", "Scan", "Shape", "scan", "scan_pages", "solve"]

_Ink: TypeAlias = Literal["dark", "light", "alpha", "nonzero", "labels"]


class Case(Result):
    """The signs in one picture of the contest."""

    case: int
    codes: str
    names: list[str]
    shapes: list[Shape]


def scan(
    image: ArrayLike | File,
    *,
    ink: _Ink | None = None,
    threshold: int | Literal["otsu", "adaptive"] | None = None,
    level: float | None = None,
    connectivity: Literal[4, 8] | None = None,
    fill_holes: bool = False,
    min_area: int | None = None,
    max_area: int | None = None,
    min_hole: int | None = None,
    split: bool = False,
    exclude_edge: bool = False,
    crop: str | Iterable[int] | None = None,
    page: int | None = None,
    measure: bool = False,
    scale: str | None = None,
    labels: bool = False,
    summary: bool = False,
    codes: bool = False,
    threads: int | None = None,
) -> Scan:
    """Finds every shape, with its box, area, centroid, holes and nesting.

    `image` is an array of rows and columns, perhaps with 3 or 4 channels last, or a file. The shapes are what is true
    in an array of bool, and otherwise what is dark, unless `ink` says otherwise. `threshold` is out of 255 of the
    type's range, which for floats is 0 to 1; `level` is in the picture's own values. `crop` is x, y, width, height.

    >>> found = scan([[1, 1, 0, 1], [0, 0, 0, 1]], ink="nonzero", labels=True)
    >>> found.labels.tolist(), found.table["area"].tolist()
    ([[1, 1, 0, 2], [0, 0, 0, 2]], [2, 2])
    """
    job = settings(locals(), "image", "labels")
    if isinstance(image, str | bytes | os.PathLike):
        return assembled(_native.scan_file(file(image), True, bool(labels), job)[0])
    array = _pixels(image)
    if ink is None and array.dtype == np.bool_:
        job.append(("ink", "nonzero"))
    samples = array.reshape(-1).view(np.uint8)
    return assembled(_native.scan_array(samples, array.dtype.name, array.shape, bool(labels), job))


def scan_pages(image: File, **options: Any) -> list[Scan]:
    """Scans each page of a stack, with the options of `scan`.

    >>> [page.shape_count for page in scan_pages(b"P1 3 1  1 0 1  P1 3 1  0 1 0", ink="nonzero")]
    [2, 1]
    """
    pages = _native.scan_file(file(image), False, bool(options.get("labels")), settings(options, "labels"))
    return [assembled(page) for page in pages]


def solve(input: Input, *, encoding: str | None = None, threads: int | None = None) -> list[Case]:
    r"""Names the hieroglyphs in each picture of a contest's input.

    >>> solve("3 2\ne8\na8\ne8\n0 0\n")[0].codes
    'AW'
    """
    job = settings(locals(), "input")
    return [parsed(Case, case) for case in _native.solve("glyphs", input, job)]


def _pixels(image: ArrayLike) -> NDArray[Any]:
    """Rows, columns and channels in one block. It is the same memory if that already is so."""
    if isinstance(image, np.ma.MaskedArray):
        raise ValueError("image: found a masked array, expected a plain one; use its filled()")
    # A palette's indexes are no brightness.
    if getattr(image, "mode", None) in ("P", "PA", "CMYK", "YCbCr", "HSV", "LAB"):
        raise ValueError("image: found a Pillow image that is neither grey nor RGB; convert() it, or pass its file")
    array = np.asarray(image)
    if array.ndim not in (2, 3):
        raise ValueError(f"image: found the shape {array.shape}, expected rows and columns, and perhaps channels")
    if array.dtype.kind not in "buif":
        raise ValueError(f"image: found an array of {array.dtype}, expected bool, integers or floats")
    dtype = array.dtype.newbyteorder("=")
    if dtype.kind == "f" and dtype.itemsize not in (4, 8):
        dtype = np.dtype(np.float32 if dtype.itemsize < 4 else np.float64)
    array = np.require(array, dtype, ["C", "A"])
    return array if array.ndim == 3 else array[:, :, np.newaxis]
