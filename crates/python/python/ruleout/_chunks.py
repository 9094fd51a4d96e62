"""Scans a Dask array as a graph of the library's steps.

Each chunk becomes a tile of runs where it lies. The tiles at one depth are a band, which is labelled as a slab. Only
the slabs come back, to be joined.
"""

import dataclasses
import importlib
import itertools
import math
import sys
from collections.abc import Sequence
from typing import Any

import numpy as np

from . import _native
from ._arrays import numbers
from ._pictures import stack, with_channels_last
from ._scan import Scan, assembled


def is_chunked(picture: object) -> bool:
    # Whoever has a Dask array has imported Dask.
    return "dask.array" in sys.modules and isinstance(picture, sys.modules["dask.array"].Array)


@dataclasses.dataclass(frozen=True)
class _Steps:
    """What a task needs to know, in a form that can be sent to a worker."""

    recipe: bytes
    job: tuple[tuple[str, str], ...]

    def native(self) -> _native.Chunks:
        return _native.Chunks(self.recipe, list(self.job))

    def run(self, step: str, *arguments: object) -> Any:
        # A chunk becomes bytes only here, since bytes that Dask has sent or spilled need not be aligned.
        return getattr(self.native(), step)(*(stack(*each) if isinstance(each, tuple) else each for each in arguments))

    def later(self, step: str, *arguments: object) -> Any:
        return _delayed(self.run)(step, *arguments)


@dataclasses.dataclass(frozen=True)
class _Volume:
    """A Dask array of slices, rows, columns and channels, of which each chunk has all."""

    array: Any
    has_colours: bool

    @classmethod
    def of(cls, name: str, given: Any, channel_axis: int | None) -> "_Volume":
        if not is_chunked(given):
            given = importlib.import_module("dask.array").from_array(numbers(name, given), name=False)
        numbers(name, np.empty(0, given.dtype))
        if math.isnan(given.size):
            given = given.copy().compute_chunk_sizes()
        if given.size == 0:
            raise ValueError(f"{name}: found the shape {given.shape}, expected at least one voxel")
        array, has_colours = with_channels_last(name, given, channel_axis, is_volume=True)
        sizes = [tuple(size for size in axis if size) for axis in array.chunks[:3]]
        return cls(array.rechunk((*sizes, -1)), has_colours)

    def in_chunks(self, chunks: object) -> "_Volume":
        return _Volume(self.array.rechunk(chunks), self.has_colours)

    def in_whole_slices(self) -> "_Volume":
        """In chunks of about the same size as before."""
        depth = math.prod(self.array.chunksize[:3]) // math.prod(self.array.shape[1:3])
        return self.in_chunks((max(depth, 1), -1, -1, -1))

    def fetch(self, slices: Sequence[int]) -> "_native._Stack":
        return stack(np.concatenate(_computed([self.array[z : z + 1] for z in slices])), self.has_colours)

    def chunks(self) -> Any:
        """Each lazy chunk with whether it has colours, in an array with the axes z, y and x."""
        return _each(lambda chunk: (chunk, self.has_colours), self.array.to_delayed()[..., 0])

    def layout(self) -> "_native._Layout":
        _, heights, widths, _ = self.array.chunks
        return [[[x, y, width, height] for x, width in _spans(widths)] for y, height in _spans(heights)]


def scan(image: Any, intensity: Any, channel_axis: int | None, with_labels: bool, job: "_native._Job") -> Scan:
    given = _Volume.of("image", image, channel_axis)
    partner = None if intensity is None else _Volume.of("intensity", intensity, channel_axis)
    if partner and partner.array.shape[:3] != given.array.shape[:3]:
        raise ValueError(f"intensity: found the shape {partner.array.shape[:3]}, expected {given.array.shape[:3]}")
    # Dask's own threads and processes share out the work.
    steps = _settled(given, dict(job) | {"threads": "1"} | ({"measure": "true"} if partner else {}))
    volume = given.in_whole_slices() if steps.native().needs_whole_slices else given

    chunks = volume.chunks()
    tiles = measured = _tiles(steps, chunks, volume.layout())
    if steps.native().samples:
        values = partner.in_chunks((*volume.array.chunks[:3], -1)).chunks() if partner else chunks
        measured = _each(lambda tile, chunk: steps.later("sampled", tile, chunk, not partner), tiles, values)
    tops = (z for z, _ in _spans(volume.array.chunks[0]))
    slabs = [steps.later("slab", z, *band) for z, band in zip(tops, _bands(measured), strict=True)]
    scanned, numberings = steps.native().joined(_computed(slabs))
    labels = _labels(steps, tiles, numberings, volume).rechunk(given.array.chunks[:3]) if with_labels else None
    return assembled((scanned[0], scanned[1], labels))


def with_labels_like(image: Any, flat: Scan, channel_axis: int | None) -> Scan:
    """A flat picture is scanned whole, since its holes, hulls and cut need that. Its labels get like chunks."""
    sides = with_channels_last("image", image, channel_axis, is_volume=False)[0].chunksize[:2]
    labels = importlib.import_module("dask.array").from_array(flat.labels, sides, name=False)
    return dataclasses.replace(flat, labels=labels)


def _settled(volume: _Volume, job: dict[str, str]) -> _Steps:
    steps = _Steps(_native.Chunks.start(volume.fetch([0]), list(job.items())), tuple(job.items()))
    if steps.native().is_settled:
        return steps
    interests = _computed([steps.later("interests", chunk) for chunk in volume.in_whole_slices().chunks().flat])
    chosen = _native.Chunks.chosen(list(itertools.chain(*interests)))
    return _Steps(steps.native().settled(volume.fetch(chosen)), steps.job)


def _tiles(steps: _Steps, chunks: Any, layout: "_native._Layout") -> Any:
    tiles = _each(lambda chunk: steps.later("cut", chunk), chunks)
    if steps.native().reshapes:
        bands = steps.later("reshaped", tiles.tolist(), layout)
        for z, y, x in np.ndindex(tiles.shape):
            tiles[z, y, x] = _delayed(_item)(bands, z, y, x)
    return tiles


def _bands(tiles: Any) -> list[tuple[Any, Any]]:
    """Each band, after the last slice of the one before it."""
    last_slices = _each(lambda tile: _delayed(_item)(tile, slice(-1, None)), tiles[:-1])
    return list(zip([None, *last_slices.tolist()], tiles.tolist(), strict=True))


def _labels(steps: _Steps, tiles: Any, numberings: list[bytes], volume: _Volume) -> Any:
    arrays, layout = importlib.import_module("dask.array"), volume.layout()
    numbered = [
        steps.later("numbered", own, *band, layout) for own, band in zip(numberings, _bands(tiles), strict=True)
    ]
    blocks = np.empty(tiles.shape, object)
    for z, y, x in np.ndindex(tiles.shape):
        shape = tuple(sizes[at] for sizes, at in zip(volume.array.chunks[:3], (z, y, x), strict=True))
        blocks[z, y, x] = arrays.from_delayed(_delayed(_paint)(_delayed(_item)(numbered[z], y, x), shape), shape, "i4")
    return arrays.block(blocks.tolist())


def _paint(tile: "_native._Tile", shape: tuple[int, ...]) -> Any:
    return _native.Chunks.paint(tile, shape)


def _item(nested: Any, *indexes: int | slice) -> Any:
    for index in indexes:
        nested = nested[index]
    return nested


def _spans(sizes: Sequence[int]) -> list[tuple[int, int]]:
    """Each one's start and size."""
    return list(zip(itertools.accumulate(sizes, initial=0), sizes, strict=False))


def _each(make: Any, *arrays: Any) -> Any:
    return np.frompyfunc(make, len(arrays), 1)(*arrays)


def _delayed(function: Any) -> Any:
    return importlib.import_module("dask").delayed(function)


def _computed(lazy: list[Any]) -> list[Any]:
    return list(importlib.import_module("dask").compute(*lazy))
