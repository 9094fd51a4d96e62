use std::collections::BTreeMap;

use serde::Serialize;

use super::Measures;

/// Each sign's code, by its number of holes.
pub(super) const CODES: [char; 6] = ['W', 'A', 'K', 'J', 'S', 'D'];

/// Which neighbours of an ink pixel belong to its shape. Paper takes the other rule, so that every loop of ink
/// separates an inside from an outside.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Connectivity {
    /// Ink joins through sides and corners: in a volume, to 26 neighbours.
    #[default]
    Eight,
    /// Ink joins through sides only: in a volume, to 6 neighbours.
    Four,
}

/// One connected piece of ink, or with [`Options::by_label`](super::Options::by_label) all those of one label.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Shape {
    /// Its number from 1. In a picture of [labels](super::Ink::Labels) it is the stored value, if all those are whole.
    pub label: i64,
    /// The bounding box: x, y, width, height.
    #[serde(rename = "box")]
    pub bounds: [u32; 4],
    /// The number of ink pixels.
    pub area: u64,
    /// The mean x and y of the ink pixels. The top left pixel is at (0, 0).
    pub centroid: [f64; 2],
    /// The number of holes.
    pub holes: usize,
    /// The paper pixels in each hole, in reading order of the holes' first pixels.
    pub hole_areas: Vec<u64>,
    /// The index of the shape in whose hole this one lies.
    pub parent: Option<usize>,
    /// Whether it has a pixel in the picture's first or last row or column.
    pub touches_edge: bool,
    /// If [`Options::measure`](super::Options::measure) asked for them.
    #[serde(flatten)]
    pub measures: Option<Box<Measures>>,
    /// The x of its first pixel, which is in the box's top row.
    #[serde(skip)]
    pub(super) first_x: u32,
}

/// The memory that a list of shapes takes, with the areas of their holes.
pub(super) fn shape_bytes(shapes: usize, holes: usize) -> u64 {
    /// The smallest block that a list of hole areas takes from the allocator.
    const HOLE_BYTES: u64 = 48;
    shapes as u64 * size_of::<Shape>() as u64 + holes as u64 * HOLE_BYTES
}

impl Shape {
    /// The code of the contest's sign with as many holes, if there is one.
    pub fn code(&self) -> Option<char> {
        CODES.get(self.holes).copied()
    }
}

/// The sorted codes for a count of shapes by their holes. `None` if one is no sign.
pub(super) fn codes(histogram: &BTreeMap<usize, u64>) -> Option<String> {
    let mut signs = Vec::new();
    for (&holes, &count) in histogram {
        signs.push((*CODES.get(holes)?, count));
    }
    signs.sort_unstable();
    Some(signs.into_iter().flat_map(|(code, count)| std::iter::repeat_n(code, count as usize)).collect())
}
