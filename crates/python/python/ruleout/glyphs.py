"""Glyphs: labels, counts and measures the shapes of an array or an image file."""

from collections.abc import Iterable
from typing import Any, Literal, TypeAlias

from . import _chunks, _native
from ._arguments import Input, settings
from ._pictures import Picture, is_of_truths, prepared
from ._results import Result, parsed
from ._scan import Scan, Shape, assembled

__all__ = ["Case", "Scan", "Shape", "scan", "scan_pages", "solve"]

_Ink: TypeAlias = Literal["auto", "dark", "light", "alpha", "nonzero", "labels"]


class Case(Result):
    """The signs in one picture of the contest."""

    case: int
    codes: str
    names: list[str]
    shapes: list[Shape]


def scan(
    image: Picture,
    *,
    ink: _Ink | None = None,
    threshold: int | Literal["auto", "otsu", "adaptive"] | None = None,
    level: float | None = None,
    channel: int | str | None = None,
    channel_axis: int | None = None,
    volume: bool = False,
    connectivity: Literal[4, 8, 6, 26] | None = None,
    by_label: bool = False,
    fill_holes: bool = False,
    min_area: int | None = None,
    max_area: int | None = None,
    min_hole: int | None = None,
    split: bool = False,
    exclude_edge: bool = False,
    crop: str | Iterable[int] | None = None,
    page: int | None = None,
    measure: bool = False,
    intensity: Picture | None = None,
    scale: str | float | Iterable[float] | None = None,
    labels: bool = False,
    summary: bool = False,
    codes: bool = False,
    threads: int | None = None,
) -> Scan:
    """Finds every shape, with its box, area, centroid, holes and nesting.

    `image` is an array of rows and columns, perhaps with 3 or 4 channels last, a Pillow image or a file.
    The shapes are what is true in an array of bool, and otherwise chosen from the picture, unless `ink` is given.
    `threshold` is out of 255 of the type's range, which for floats is 0 to 1; `level` is in the picture's own values.
    `crop` is x, y, width, height.

    `channel_axis` says which axis of an array has channels that are no colours, and `channel` counts from 1.
    `intensity` is another picture, in which the intensities are measured. A number as `scale` is a pixel's side.

    With `volume`, an array has slices, rows and columns, and a file's pages are slices. A Dask array is then scanned
    where its chunks lie.

    >>> found = scan([[1, 1, 0, 1], [0, 0, 0, 1]], ink="nonzero", labels=True)
    >>> found.labels.tolist(), found.table["area"].tolist()
    ([[1, 1, 0, 2], [0, 0, 0, 2]], [2, 2])
    """
    return _scanned(image, locals(), is_single=True)[0]


def scan_pages(image: Picture, **options: Any) -> list[Scan]:
    """Scans each page of a stack, or with `volume` each time point, with the options of `scan`.

    >>> [page.shape_count for page in scan_pages(b"P1 3 1  1 0 1  P1 3 1  0 1 0", ink="nonzero")]
    [2, 1]
    """
    return _scanned(image, options, is_single=False)


def solve(input: Input, *, encoding: str | None = None, threads: int | None = None) -> list[Case]:
    r"""Names the hieroglyphs in each picture of a contest's input.

    >>> solve("3 2\ne8\na8\ne8\n0 0\n")[0].codes
    'AW'
    """
    job = settings(locals(), "input")
    return [parsed(Case, case) for case in _native.solve("glyphs", input, job)]


def _scanned(image: Picture, options: dict[str, Any], *, is_single: bool) -> list[Scan]:
    job = settings(options, "image", "intensity", "channel_axis", "labels")
    channel_axis, intensity = options.get("channel_axis"), options.get("intensity")
    is_volume, with_labels = bool(options.get("volume")), bool(options.get("labels"))
    of_truths = [("ink", "nonzero")] if options.get("ink") is None and not options.get("by_label") else []
    if _chunks.is_chunked(image) and is_volume:
        job += of_truths if getattr(image, "dtype", None) == "bool" else []
        return [_chunks.scan(image, intensity, channel_axis, with_labels, job)]
    picture = prepared("image", image, channel_axis, is_volume)
    partner = None if intensity is None else prepared("intensity", intensity, channel_axis, is_volume)
    job += of_truths if is_of_truths(picture) else []
    pages = [assembled(page) for page in _native.scan(picture, partner, is_single, with_labels, job)]
    if _chunks.is_chunked(image) and with_labels:
        return [_chunks.with_labels_like(image, page, channel_axis) for page in pages]
    return pages
