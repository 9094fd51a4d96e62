use serde::{Serialize, Serializer};

/// A shape's size, form and brightness. Lengths and areas are in the unit of [`Scan::scale`](super::Scan::scale).
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Measures {
    /// The area of its pixels.
    pub scaled_area: f64,
    /// By Crofton's formula in four directions, holes included.
    pub perimeter: f64,
    /// 4π × area / perimeter². It is near 1 for a disc, and can pass 1 for a few pixels.
    pub circularity: f64,
    /// The length of the ellipse with the second moments of its pixels' centres.
    pub major_axis: f64,
    /// That ellipse's width.
    pub minor_axis: f64,
    /// The major axis in degrees from the x axis, anticlockwise as seen: above -90, and at most 90.
    pub orientation: f64,
    /// The area of the convex hull of its pixels' corners.
    pub convex_area: f64,
    /// Its area over that of the hull.
    pub solidity: f64,
    /// The hull's greatest width.
    pub feret_max: f64,
    /// The hull's least width.
    pub feret_min: f64,
    /// Of its pixels' finite values, in the picture's own units. Not a number if none is finite.
    pub intensity_mean: f64,
    /// The least of those values.
    #[serde(serialize_with = "whole_if_possible")]
    pub intensity_min: f64,
    /// The greatest of those values.
    #[serde(serialize_with = "whole_if_possible")]
    pub intensity_max: f64,
}

impl Measures {
    /// The fields' names, as the columns of a table.
    pub const NAMES: &[&str] = &[
        "scaled_area",
        "perimeter",
        "circularity",
        "major_axis",
        "minor_axis",
        "orientation",
        "convex_area",
        "solidity",
        "feret_max",
        "feret_min",
        "intensity_mean",
        "intensity_min",
        "intensity_max",
    ];

    /// The fields, in the order of [`NAMES`](Self::NAMES).
    pub fn values(&self) -> impl Iterator<Item = f64> + Clone + use<> {
        [
            self.scaled_area,
            self.perimeter,
            self.circularity,
            self.major_axis,
            self.minor_axis,
            self.orientation,
            self.convex_area,
            self.solidity,
            self.feret_max,
            self.feret_min,
            self.intensity_mean,
            self.intensity_min,
            self.intensity_max,
        ]
        .into_iter()
    }

    pub(super) fn enlarge(&mut self, times: f64) {
        for area in [&mut self.scaled_area, &mut self.convex_area] {
            *area *= times * times;
        }
        let Self { perimeter, major_axis, minor_axis, feret_max, feret_min, .. } = self;
        for length in [perimeter, major_axis, minor_axis, feret_max, feret_min] {
            *length *= times;
        }
    }
}

/// Writes a pixel's value as 128 and not as 128.0.
pub(super) fn whole_if_possible<S: Serializer>(
    value: &(impl Copy + Into<Option<f64>>),
    serializer: S,
) -> Result<S::Ok, S::Error> {
    match (*value).into() {
        Some(value) if value as i64 as f64 == value => serializer.serialize_i64(value as i64),
        value => value.serialize(serializer),
    }
}
