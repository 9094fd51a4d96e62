//! What a scan of a volume finds.

use std::f64::consts::PI;

use serde::Serialize;

use super::sums::{Measured, Sums};
use super::surface::Crofton;
use crate::glyphs::measures::{by_channel, fields, whole_if_possible};
use crate::glyphs::{Field, Intensity, Options, Scale};

/// What a volume holds. Serialises as `glyphs scan --volume --json`, less the file's name.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Volume {
    /// In voxels.
    pub width: usize,
    /// In voxels.
    pub height: usize,
    /// The number of slices.
    pub depth: usize,
    /// The number of shapes.
    pub shape_count: u64,
    /// The number of tunnels in them all.
    pub tunnel_count: u64,
    /// The number of cavities in them all.
    pub cavity_count: u64,
    /// What the shapes' [`measures`](Solid::measures) are given in, if they have any.
    #[serde(rename = "unit", skip_serializing_if = "Option::is_none", serialize_with = "Scale::serialize_unit")]
    pub scale: Option<Scale>,
    /// In the order of their first voxels.
    #[serde(skip)]
    pub shapes: Vec<Solid>,
}

/// One connected piece of a volume's ink, or with [`Options::by_label`] all those of one label.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Solid {
    /// Its number from 1, or in a volume of labels its stored value.
    pub label: i64,
    /// The bounding box: x, y, z, width, height, depth.
    #[serde(rename = "box")]
    pub bounds: [u32; 6],
    /// The number of voxels.
    pub volume: u64,
    /// Their mean x, y and z.
    pub centroid: [f64; 3],
    /// The first Betti number of the shape alone: 1 for a ring.
    pub tunnels: u64,
    /// The second: 1 for a shell.
    pub cavities: u64,
    /// Its pieces, less its tunnels, plus its cavities.
    #[serde(skip)]
    pub euler_number: i64,
    /// Whether it has a voxel on a face of the volume.
    pub touches_edge: bool,
    /// If [`Options::measure`] asked for them.
    #[serde(flatten)]
    pub measures: Option<Box<SolidMeasures>>,
}

/// A solid's size, form and brightness, in the unit of [`Volume::scale`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SolidMeasures {
    /// The volume of its voxels.
    pub scaled_volume: f64,
    /// By Crofton's formula in 13 directions, cavities included.
    pub surface_area: f64,
    /// The surface of a ball of its volume, over its own. It can pass 1 for a few voxels.
    pub sphericity: f64,
    /// That of a ball of its volume.
    pub equivalent_diameter: f64,
    /// The length of the ellipsoid with the second moments of its voxels' centres.
    pub major_axis: f64,
    /// That ellipsoid's width.
    pub middle_axis: f64,
    /// Its thickness.
    pub minor_axis: f64,
    /// Of its voxels' finite values, as for a flat shape.
    pub intensity_mean: f64,
    /// The least.
    #[serde(serialize_with = "whole_if_possible")]
    pub intensity_min: f64,
    /// The greatest.
    #[serde(serialize_with = "whole_if_possible")]
    pub intensity_max: f64,
    /// Their sum.
    pub intensity_sum: f64,
    /// Their standard deviation.
    pub intensity_std: f64,
    /// Their median.
    pub intensity_median: f64,
    /// For each channel, if there are several.
    #[serde(flatten, serialize_with = "by_channel")]
    pub channels: Vec<Intensity>,
}

impl SolidMeasures {
    /// All but the channels.
    pub const FIELDS: &[Field<Self>] = fields!(
        scaled_volume,
        surface_area,
        sphericity,
        equivalent_diameter,
        major_axis,
        middle_axis,
        minor_axis,
        intensity_mean,
        intensity_min,
        intensity_max,
        intensity_sum,
        intensity_std,
        intensity_median
    );
}

/// Turns a shape's sums into what is told of it.
pub(super) struct Maker<'a> {
    size: [usize; 3],
    options: &'a Options,
    scale: &'a Scale,
    sides: [f64; 3],
    crofton: Option<Crofton>,
}

/// A voxel's x, y and z. With no depth given, it is as deep as it is wide.
pub(super) fn voxel_sides(scale: &Scale) -> [f64; 3] {
    let [width, height] = scale.sides();
    [width, height, scale.depth().unwrap_or(width)]
}

impl<'a> Maker<'a> {
    pub fn new(size: [usize; 3], options: &'a Options, scale: &'a Scale) -> Self {
        let sides = voxel_sides(scale);
        Self { size, options, scale, sides, crofton: options.measure.then(|| Crofton::new(sides)) }
    }

    /// `None` if the options erase it.
    pub fn solid(&self, label: i64, mut sums: Sums, pieces: u64) -> Option<Solid> {
        let Sums { low, high, volume, euler, cavities, .. } = sums;
        let touches_edge = (0..3).any(|axis| low[axis] == 0 || high[axis] as usize == self.size[axis]);
        if volume < self.options.min_area || self.options.rejects(volume, touches_edge) {
            return None;
        }
        let [twice_x, y, z] = sums.coordinates.map(|sum| sum as f64 / volume as f64);
        let measured = sums.measured.take().zip(self.crofton.as_ref());
        Some(Solid {
            label,
            bounds: [low[0], low[1], low[2], high[0] - low[0], high[1] - low[1], high[2] - low[2]],
            volume,
            centroid: [twice_x / 2.0, y, z],
            tunnels: (pieces + cavities).saturating_add_signed(-euler),
            cavities,
            euler_number: euler,
            touches_edge,
            measures: measured.map(|(measured, crofton)| Box::new(self.measures(&sums, *measured, crofton))),
        })
    }

    fn measures(&self, sums: &Sums, measured: Measured, crofton: &Crofton) -> SolidMeasures {
        let scaled_volume = sums.volume as f64 * self.sides.iter().product::<f64>();
        let equivalent_diameter = (6.0 * scaled_volume / PI).cbrt();
        let surface_area = crofton.surface(sums.volume, &measured.neighbours);
        // A solid ellipsoid's variance along an axis is a fifth of the square of half its length.
        let [major_axis, middle_axis, minor_axis] =
            eigenvalues(self.covariance(sums, &measured)).map(|variance| (20.0 * variance.max(0.0)).sqrt());
        let mut channels = measured.channels.into_iter().map(|histogram| histogram.intensity());
        // With none sampled, its voxels have the value that made them ink.
        let own = channels.next().unwrap_or_else(|| Intensity::even(sums.value as f64, sums.volume as f64));
        SolidMeasures {
            scaled_volume,
            surface_area,
            sphericity: PI * equivalent_diameter.powi(2) / surface_area,
            equivalent_diameter,
            major_axis,
            middle_axis,
            minor_axis,
            intensity_mean: own.mean,
            intensity_min: own.min,
            intensity_max: own.max,
            intensity_sum: own.sum,
            intensity_std: own.std,
            intensity_median: own.median,
            channels: channels.collect(),
        }
    }

    /// Of xx, yy, zz, xy, xz and yz. It is taken about the box's corner in whole numbers, so no digits cancel.
    fn covariance(&self, sums: &Sums, measured: &Measured) -> [f64; 6] {
        const AXES: [(usize, usize); 6] = [(0, 0), (1, 1), (2, 2), (0, 1), (0, 2), (1, 2)];
        let (count, corner) = (i128::from(sums.volume), sums.low.map(i128::from));
        let [twice_x, y, z] = sums.coordinates.map(i128::from);
        let totals = [twice_x / 2, y, z];
        let mean = |axis: usize| (totals[axis] - count * corner[axis]) as i64 as f64 / sums.volume as f64;
        std::array::from_fn(|index| {
            let (a, b) = AXES[index];
            let about_corner = measured.products[index] as i128 - corner[a] * totals[b] - corner[b] * totals[a]
                + count * corner[a] * corner[b];
            (about_corner as f64 / sums.volume as f64 - mean(a) * mean(b)) * self.sides[a] * self.sides[b]
        })
    }

    pub fn volume(&self, shapes: Vec<Solid>) -> Volume {
        let [width, height, depth] = self.size;
        Volume {
            width,
            height,
            depth,
            shape_count: shapes.len() as u64,
            tunnel_count: shapes.iter().map(|shape| shape.tunnels).sum(),
            cavity_count: shapes.iter().map(|shape| shape.cavities).sum(),
            scale: self.options.measure.then(|| self.scale.clone()),
            shapes,
        }
    }
}

/// Of a symmetric matrix, from the greatest down, by the trigonometric solution of its cubic.
fn eigenvalues([xx, yy, zz, xy, xz, yz]: [f64; 6]) -> [f64; 3] {
    if [xy, xz, yz] == [0.0; 3] {
        let mut diagonal = [xx, yy, zz];
        diagonal.sort_by(|a, b| b.total_cmp(a));
        return diagonal;
    }
    let mean = (xx + yy + zz) / 3.0;
    let [a, b, c, d, e, f] = [xx - mean, yy - mean, zz - mean, xy, xz, yz].map(|entry| entry / mean);
    let spread = ((a * a + b * b + c * c + 2.0 * (d * d + e * e + f * f)) / 6.0).sqrt();
    let determinant = a * (b * c - f * f) - d * (d * c - f * e) + e * (d * f - b * e);
    let angle = (determinant / (2.0 * spread.powi(3))).clamp(-1.0, 1.0).acos() / 3.0;
    [0.0, 2.0, 1.0].map(|third| mean * (1.0 + 2.0 * spread * (angle + third * 2.0 * PI / 3.0).cos()))
}
