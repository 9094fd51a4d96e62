"""What a scan finds."""

import functools
import re
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._results import Result, built, parsed


class Shape(Result):
    """One connected piece of ink. The fields from `scaled_area` on are None unless it was measured.

    A picture of several channels adds `intensity_mean_c1` and the like. The fields from `volume` on are those of a
    volume's shapes, which have None for an area, holes and the other measures of flat ones.
    """

    label: int
    box: list[int]
    area: int
    centroid: list[float]
    holes: int
    hole_areas: list[int]
    parent: int | None
    touches_edge: bool
    scaled_area: float | None
    perimeter: float | None
    circularity: float | None
    major_axis: float | None
    minor_axis: float | None
    orientation: float | None
    convex_area: float | None
    solidity: float | None
    feret_max: float | None
    feret_min: float | None
    intensity_mean: float | None
    intensity_min: float | None
    intensity_max: float | None
    intensity_sum: float | None
    intensity_std: float | None
    intensity_median: float | None
    equivalent_diameter: float | None
    eccentricity: float | None
    volume: int | None
    tunnels: int | None
    cavities: int | None
    scaled_volume: float | None
    surface_area: float | None
    sphericity: float | None
    middle_axis: float | None


class Scan(Result, eq=False):
    """The shapes of one picture or volume.

    `table` has a column for each of the CSV's but `hole_areas`, and a `parent` of -1 where there is none. `hole_areas`
    has those of every shape in turn. In `labels` paper is 0, and shape `i` is `i + 1`.

    The fields from `depth` on are those of a volume, which has None for `hole_count` and `histogram`.
    """

    file: str
    page: int | None
    width: int
    height: int
    shape_count: int
    hole_count: int
    histogram: dict[int, int]
    ink: str
    photo: bool
    level: float | None
    unit: str | None
    codes: str | None
    channel: str | int | None
    channel_name: str | None
    total_area: float | None
    equivalent_diameter_p10: float | None
    equivalent_diameter_p50: float | None
    equivalent_diameter_p90: float | None
    table: dict[str, NDArray[Any]]
    hole_areas: NDArray[np.int64] | None
    labels: NDArray[np.int32] | None
    depth: int | None
    tunnel_count: int | None
    cavity_count: int | None
    total_volume: float | None
    series: int | None
    time_point: int | None

    @functools.cached_property
    def shapes(self) -> list[Shape] | None:
        """An object for each shape, made when first asked for. A summary has none."""
        if "shape" not in self.table:
            return None
        rows = zip(*(column.tolist() for column in self.table.values()), strict=True)
        hole_areas = iter([] if self.hole_areas is None else self.hole_areas.tolist())
        of_channels = [name for name in self.table if re.fullmatch(r"intensity_\w+_c\d+", name)]
        shapes = []
        for row in (dict(zip(self.table, values, strict=True)) for values in rows):
            row["box"] = [row[side] for side in ("x", "y", "z", "width", "height", "depth") if side in row]
            row["centroid"] = [row[mean] for mean in ("centroid_x", "centroid_y", "centroid_z") if mean in row]
            if self.depth is None:
                row["hole_areas"] = [next(hole_areas) for _ in range(row["holes"])]
                row["parent"] = None if row["parent"] < 0 else row["parent"]
            shapes.append(built(Shape, row))
            vars(shapes[-1]).update((name, row[name]) for name in of_channels)
        return shapes

    def __repr__(self) -> str:
        if self.depth is not None:
            time_point = f", time point {self.time_point}" if self.time_point else ""
            counts = f"shapes {self.shape_count}, tunnels {self.tunnel_count}, cavities {self.cavity_count}"
            return f"<Scan of {self.file}{time_point}: {self.width}x{self.height}x{self.depth}, {counts}>"
        page = f", page {self.page}" if self.page else ""
        counts = f"{self.width}x{self.height}, shapes {self.shape_count}, holes {self.hole_count}"
        return f"<Scan of {self.file}{page}: {counts}>"


def assembled(scanned: "_native._Scanned") -> Scan:
    document, table, labels = scanned
    hole_areas = table.pop("hole_areas", None)
    return parsed(Scan, document, table=table, hole_areas=hole_areas, labels=labels)
