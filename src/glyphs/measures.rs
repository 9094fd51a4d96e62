use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

/// The name of a number of `T`, as a table's column has it, and the way to get it. One that is missing is not a number.
pub type Field<T> = (&'static str, fn(&T) -> f64);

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
    /// Their sum.
    pub intensity_sum: f64,
    /// Their standard deviation, with their number as the divisor.
    pub intensity_std: f64,
    /// Their median.
    pub intensity_median: f64,
    /// That of a circle of its area.
    pub equivalent_diameter: f64,
    /// The distance between the ellipse's foci, over its length: 0 for a circle, and 1 for a line.
    pub eccentricity: f64,
    /// For each channel, if there are several. They serialise as `intensity_mean_c1` and so on.
    #[serde(flatten, serialize_with = "by_channel")]
    pub channels: Vec<Intensity>,
}

/// Of the finite values under a shape in one channel. All but the sum are not a number if none is finite.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Intensity {
    /// Their mean.
    pub mean: f64,
    /// The least.
    pub min: f64,
    /// The greatest.
    pub max: f64,
    /// Their sum.
    pub sum: f64,
    /// Their standard deviation, with their number as the divisor.
    pub std: f64,
    /// Their median.
    pub median: f64,
}

/// The sizes of a picture's shapes, in the unit of its scale. With no shapes, there are no percentiles.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Sizes {
    /// The area of them all.
    pub total_area: f64,
    /// The 10th percentile of [`Measures::equivalent_diameter`], in proportion between the two nearest shapes.
    pub equivalent_diameter_p10: Option<f64>,
    /// The median.
    pub equivalent_diameter_p50: Option<f64>,
    /// The 90th percentile.
    pub equivalent_diameter_p90: Option<f64>,
}

macro_rules! fields {
    ($($field:ident),*) => {
        &[$((stringify!($field), |all| Option::from(all.$field).unwrap_or(f64::NAN))),*]
    };
}
pub(super) use fields;

impl Measures {
    /// All but the channels.
    pub const FIELDS: &[Field<Self>] = fields!(
        scaled_area,
        perimeter,
        circularity,
        major_axis,
        minor_axis,
        orientation,
        convex_area,
        solidity,
        feret_max,
        feret_min,
        intensity_mean,
        intensity_min,
        intensity_max,
        intensity_sum,
        intensity_std,
        intensity_median,
        equivalent_diameter,
        eccentricity
    );
}

impl Intensity {
    /// All of them.
    pub const FIELDS: &[Field<Self>] = fields!(mean, min, max, sum, std, median);

    /// Of so many pixels of one value.
    pub(super) fn even(value: f64, pixels: f64) -> Self {
        let std = if value.is_nan() { value } else { 0.0 };
        Self { mean: value, min: value, max: value, sum: value * pixels, std, median: value }
    }

    /// The name of a field for the channel at this index from 0, such as `intensity_mean_c1`.
    pub fn name(field: &str, channel: usize) -> String {
        format!("intensity_{field}_c{}", channel + 1)
    }
}

impl Sizes {
    /// All of them.
    pub const FIELDS: &[Field<Self>] =
        fields!(total_area, equivalent_diameter_p10, equivalent_diameter_p50, equivalent_diameter_p90);
}

pub(super) fn by_channel<S: Serializer>(channels: &[Intensity], serializer: S) -> Result<S::Ok, S::Error> {
    let mut map = serializer.serialize_map(None)?;
    for (channel, intensity) in channels.iter().enumerate() {
        for (field, value) in Intensity::FIELDS {
            map.serialize_entry(&Intensity::name(field, channel), &value(intensity))?;
        }
    }
    map.end()
}

/// Writes a pixel's value as 128 and not as 128.0.
pub(crate) fn whole_if_possible<S: Serializer>(
    value: &(impl Copy + Into<Option<f64>>),
    serializer: S,
) -> Result<S::Ok, S::Error> {
    match (*value).into() {
        Some(value) if value as i64 as f64 == value => serializer.serialize_i64(value as i64),
        value => value.serialize(serializer),
    }
}
