//! What a scan finds.

use std::collections::BTreeMap;

use serde::Serialize;

use super::measures::whole_if_possible;
use super::{Ink, Scale, Shape, Sizes, shape};

/// What a picture holds. Serialises as `glyphs scan --json`, less the file's name.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Scan {
    /// In pixels.
    pub width: usize,
    /// In pixels.
    pub height: usize,
    /// The number of shapes.
    pub shape_count: u64,
    /// The number of holes in them all.
    pub hole_count: u64,
    /// The number of shapes for each number of holes.
    pub histogram: BTreeMap<usize, u64>,
    /// The first value above the threshold, in the picture's own units. `None` if there is no single one.
    #[serde(serialize_with = "whole_if_possible")]
    pub level: Option<f64>,
    /// What the shapes' [`measures`](Shape::measures) are given in, if they have any.
    #[serde(rename = "unit", skip_serializing_if = "Option::is_none", serialize_with = "Scale::serialize_unit")]
    pub scale: Option<Scale>,
    /// Of all the shapes together, if they were measured.
    #[serde(flatten)]
    pub sizes: Option<Sizes>,
    /// In reading order of their first pixels. `None` for a summary.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shapes: Option<Vec<Shape>>,
    /// The share of the picture's border that is ink. Much ink there suggests that ink and paper are swapped.
    #[serde(skip)]
    pub border_ink: f64,
    /// Whether any pixel was ink before the picture was cleaned.
    #[serde(skip)]
    pub(crate) has_ink: bool,
    #[serde(skip)]
    pub(crate) has_paper: bool,
    /// Dark or light, if it was cut as a photo.
    #[serde(skip)]
    pub(crate) photo_ink: Option<Ink>,
}

impl Scan {
    /// A summary.
    pub(super) fn new(
        (width, height): (usize, usize),
        level: Option<f64>,
        coverage: Coverage,
        histogram: BTreeMap<usize, u64>,
    ) -> Self {
        let Coverage { top, sides, bottom, has_ink, has_paper } = coverage;
        Self {
            width,
            height,
            shape_count: histogram.values().sum(),
            hole_count: histogram.iter().map(|(&holes, shapes)| holes as u64 * shapes).sum(),
            histogram,
            level,
            scale: None,
            sizes: None,
            shapes: None,
            border_ink: (top.unwrap_or(0) + sides + bottom) as f64 / (2.0 * (width as f64 + height as f64)).max(1.0),
            has_ink,
            has_paper,
            photo_ink: None,
        }
    }

    /// The contest's codes for the shapes, sorted. `None` if one has more than five holes.
    pub fn codes(&self) -> Option<String> {
        shape::codes(&self.histogram)
    }
}

pub(super) fn histogram(shapes: &[Shape]) -> BTreeMap<usize, u64> {
    let mut histogram = BTreeMap::new();
    for shape in shapes {
        *histogram.entry(shape.holes).or_default() += 1;
    }
    histogram
}

/// Where some rows have ink, which tells whether it was chosen well.
#[derive(Clone, Copy, Default)]
pub(super) struct Coverage {
    /// The ink pixels on each part of the border.
    top: Option<u64>,
    sides: u64,
    bottom: u64,
    has_ink: bool,
    has_paper: bool,
}

impl Coverage {
    /// A photo's background is found with its objects, so its border casts no doubt on them.
    pub fn of_photo(has_ink: bool) -> Self {
        Self { has_ink, has_paper: true, ..Self::default() }
    }

    /// Takes a row in the labeller's form.
    #[inline]
    pub fn add_row(&mut self, words: &[u64], width: usize, may_be_last: bool) {
        self.sides += (words[0] & 1) + (words[(width - 1) / 64] >> ((width - 1) % 64) & 1);
        if may_be_last || !(self.has_ink && self.has_paper) {
            self.bottom = words.iter().map(|word| u64::from(word.count_ones())).sum();
            self.top.get_or_insert(self.bottom);
            self.has_ink |= self.bottom > 0;
            self.has_paper |= self.bottom < width as u64;
        }
    }

    pub fn append(&mut self, below: Self) {
        self.sides += below.sides;
        self.bottom = below.bottom;
        self.has_ink |= below.has_ink;
        self.has_paper |= below.has_paper;
    }
}
