"""From the forms that a picture takes in Python to a file or a block of pixels."""

import io
import operator
import os
import sys
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arguments import File, file
from ._arrays import block, numbers, stacked

Picture: TypeAlias = ArrayLike | File
"""An array, a Pillow image, or a file's path or bytes."""

_PNG_MODES = ("1", "L", "LA", "P", "RGB", "RGBA", "I;16")
# Formats that do not take these get them as the nearest plain mode.
_PLAINER_MODES = {"PA": "RGBA", "RGBa": "RGBA", "La": "LA", "RGBX": "RGB", "HSV": "RGB", "LAB": "RGB"}
_DESCRIPTION = 270
_RESOLUTION_TAGS = (282, 283, 296)


def prepared(name: str, picture: Picture, channel_axis: int | None, is_volume: bool) -> "_native._Picture":
    """Errors call it `name`."""
    if isinstance(picture, str | bytes | os.PathLike):
        return file(picture)
    # Whoever has a Pillow image has imported Pillow.
    if "PIL.Image" in sys.modules and isinstance(picture, sys.modules["PIL.Image"].Image):
        if is_volume:
            raise ValueError(f"{name}: found a Pillow image, which is one slice; give the file or an array")
        return _saved(picture)
    array, has_colours = with_channels_last(name, numbers(name, picture), channel_axis, is_volume)
    return stack(array if is_volume else array[np.newaxis], has_colours)


def with_channels_last(name: str, array: Any, channel_axis: int | None, is_volume: bool) -> tuple[Any, bool]:
    """Of an array of NumPy's or Dask's. Also says whether the channels may be colours."""
    axes, expected = (3, "slices, rows and columns") if is_volume else (2, "rows and columns")
    if array.ndim not in (axes, axes + 1):
        raise ValueError(f"{name}: found the shape {array.shape}, expected {expected}, and perhaps channels")
    if array.ndim == axes:
        return array[..., np.newaxis], False
    if channel_axis is None:
        if array.shape[-1] > 4:
            advice = "if one axis is of channels, set channel_axis" + ("" if is_volume else ", or of slices, volume")
            raise ValueError(f"{name}: found the shape {array.shape}; {advice}")
        return array, True
    if not -array.ndim <= operator.index(channel_axis) < array.ndim:
        raise ValueError(f"channel_axis: found {channel_axis}, expected {-array.ndim} to {axes}")
    return np.moveaxis(array, channel_axis, -1), False


def stack(array: NDArray[Any], has_colours: bool) -> "_native._Stack":
    """Of an array of slices, rows, columns and channels."""
    return block(stacked(array, 2)), has_colours, len(array)


def is_of_truths(picture: "_native._Picture") -> bool:
    if not isinstance(picture, tuple):
        return False
    (_, dtype, _), _, _ = picture
    return dtype == "b1"


def _saved(image: Any) -> bytes:
    """A Pillow image as a file, which keeps what an array would lose: its palette, its black and its calibration."""
    from PIL import ImageOps

    upright: Any = ImageOps.exif_transpose(image)
    if upright.mode in _PLAINER_MODES:
        upright = upright.convert(_PLAINER_MODES[upright.mode])
    saved = io.BytesIO()
    if image.format == "PPM" and image.mode == "1":
        upright.save(saved, "PPM")
    elif image.format != "TIFF" and upright.mode in _PNG_MODES:
        upright.save(saved, "PNG", compress_level=0)
    else:
        upright.save(saved, "TIFF", compression="raw", tiffinfo=_calibration(image))
    return saved.getvalue()


def _calibration(image: Any) -> dict[int, Any]:
    tags = getattr(image, "tag_v2", {})
    # A stack's description counts pages that this one frame lacks.
    kept = _RESOLUTION_TAGS if getattr(image, "is_animated", False) else (_DESCRIPTION, *_RESOLUTION_TAGS)
    return {tag: tags[tag] for tag in kept if tag in tags}
