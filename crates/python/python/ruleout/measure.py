"""`label` and `regionprops_table`, with the arguments, columns and values of those in `skimage.measure`."""

from collections.abc import Iterable
from typing import Any, Literal, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arguments import settings
from ._arrays import block, numbers, stacked

__all__ = ["label", "regionprops_table"]


@overload
def label(
    label_image: ArrayLike,
    background: int | None = None,
    return_num: Literal[False] = False,
    connectivity: int | None = None,
    *,
    threads: int | None = None,
) -> NDArray[Any]: ...
@overload
def label(
    label_image: ArrayLike,
    background: int | None = None,
    return_num: Literal[True] = ...,
    connectivity: int | None = None,
    *,
    threads: int | None = None,
) -> tuple[NDArray[Any], int]: ...
def label(
    label_image: ArrayLike,
    background: int | None = None,
    return_num: bool = False,
    connectivity: int | None = None,
    *,
    threads: int | None = None,
) -> NDArray[Any] | tuple[NDArray[Any], int]:
    """Numbers the connected pieces of each value from 1, in reading order, and gives `background` the label 0.

    With a `connectivity` of 1, pixels join through sides only. With `return_num`, the number of pieces comes too.

    >>> label([[5, 5, 0, 5], [0, 7, 0, 0]]).tolist()
    [[1, 1, 0, 2], [0, 3, 0, 0]]
    """
    array = numbers("label_image", label_image)
    if array.ndim not in (1, 2, 3):
        raise ValueError(f"label_image: found the shape {array.shape}, expected one to three axes")
    if array.dtype.kind == "f":
        array = array.astype(np.int64)
    labels = np.zeros(array.shape, np.int32 if array.dtype.kind == "b" else np.int64)
    plane = block(stacked(array)[np.newaxis])
    count = _native.measure_label(plane, int(background or 0), connectivity, labels, settings({"threads": threads}))
    return (labels, count) if return_num else labels


def regionprops_table(
    label_image: ArrayLike,
    intensity_image: ArrayLike | None = None,
    properties: Iterable[str] = ("label", "bbox"),
    *,
    cache: bool = True,
    separator: str = "-",
    extra_properties: Iterable[object] | None = None,
    spacing: ArrayLike | None = None,
    threads: int | None = None,
) -> dict[str, NDArray[Any]]:
    """Measures the region of each label above 0, and gives a column for each number of each property.

    `intensity_image` has the labels' shape, and perhaps channels last. `spacing` is a pixel's length along each
    axis, or one number for all. `cache` changes nothing, and there can be no `extra_properties`.

    >>> table = regionprops_table([[7, 7, 0, 3]], [[10, 20, 0, 50]], ["label", "area", "intensity_mean"])
    >>> {name: column.tolist() for name, column in table.items()}
    {'label': [3, 7], 'area': [1.0, 2.0], 'intensity_mean': [50.0, 15.0]}
    """
    if extra_properties is not None and list(extra_properties):
        raise ValueError("extra_properties: functions of your own are not run here; use scikit-image for those")
    labels = numbers("label_image", label_image)
    if labels.dtype.kind not in "iu":
        raise TypeError(f"label_image: found an array of {labels.dtype}, expected integers; label() it first")
    if labels.ndim not in (2, 3):
        raise ValueError(f"label_image: found the shape {labels.shape}, expected two or three axes")
    intensity = None if intensity_image is None else _planes(numbers("intensity_image", intensity_image), labels)
    lengths = [1.0] if spacing is None else np.ravel(spacing).tolist()
    job = settings({"threads": threads})
    regions = block(stacked(labels)[np.newaxis]), (len(labels) if labels.ndim == 3 else None)
    return _native.measure_regions(regions, intensity, list(properties), separator, lengths, job)


def _planes(intensity: NDArray[Any], labels: NDArray[Any]) -> tuple["_native._Block", bool]:
    """With whether it has an axis of channels."""
    has_channels = intensity.ndim == labels.ndim + 1
    if intensity.shape[: labels.ndim + (not has_channels)] != labels.shape:
        raise ValueError(f"intensity_image: found the shape {intensity.shape}, expected that of label_image")
    return block(np.moveaxis(stacked(intensity, 2), -1, 0) if has_channels else stacked(intensity)[None]), has_channels
