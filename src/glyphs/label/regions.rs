//! From labelled regions to shapes: erases specks, fills pinholes, and works out holes and nesting.
//!
//! The pixel to the left of a region's first pixel belongs to the region of the other colour that surrounds it.
//! That gives each hole its shape and each shape its hole.

use crate::glyphs::forest::{Forest, Label};
use crate::glyphs::{Options, Shape};

pub(super) const OUTSIDE: Label = 0;

/// The pixels under one label, of either colour.
#[derive(Clone, Copy, Default)]
pub(super) struct Region {
    pub area: u32,
    /// The label of the other colour to the left of the first pixel.
    pub around: Label,
}

/// What a centroid follows from.
#[derive(Clone, Copy, Default)]
pub(super) struct Sums {
    twice_x: u64,
    y: u64,
}

impl Sums {
    #[inline(always)]
    pub fn add_run(&mut self, start: u32, end: u32, y: u32) {
        let length = u64::from(end - start);
        self.twice_x += length * (u64::from(start) + u64::from(end) - 1);
        self.y += length * u64::from(y);
    }
}

/// Where the ink under one label lies. Right and bottom are exclusive.
#[derive(Clone, Copy)]
pub(super) struct Extent {
    pub first_x: u32,
    pub left: u32,
    pub top: u32,
    pub right: u32,
    pub bottom: u32,
}

impl Extent {
    pub const NONE: Self = Self { first_x: 0, left: u32::MAX, top: u32::MAX, right: 0, bottom: 0 };

    fn touches_edge(&self, (width, height): (u32, u32)) -> bool {
        self.left == 0 || self.top == 0 || self.right == width || self.bottom == height
    }
}

/// The labels of one colour. Once gathered, only a root has pixels, and an erased or filled one has none.
pub(super) struct Colour {
    pub forest: Forest,
    pub regions: Vec<Region>,
    /// One for each region. Paper that cannot become ink has none.
    pub sums: Vec<Sums>,
    /// The labels below this lie inside nothing.
    pub first_inner: usize,
}

impl Colour {
    pub fn count(&self) -> usize {
        self.regions.iter().filter(|region| region.area > 0).count()
    }

    /// Leaves no pixels under a label.
    fn take(&mut self, label: usize) -> (u32, Sums) {
        (
            std::mem::take(&mut self.regions[label].area),
            self.sums.get_mut(label).map(std::mem::take).unwrap_or_default(),
        )
    }

    fn give(&mut self, label: Label, (area, more): (u32, Sums)) {
        self.regions[label as usize].area += area;
        if let Some(sums) = self.sums.get_mut(label as usize) {
            (sums.twice_x, sums.y) = (sums.twice_x + more.twice_x, sums.y + more.y);
        }
    }

    fn gather(&mut self) {
        // A root takes its own pixels back, which is quicker than a branch that cannot be predicted.
        for label in 0..self.regions.len() {
            let (root, part) = (self.forest.root_in_order(label as Label), self.take(label));
            self.give(root, part);
        }
    }

    /// Gives the pixels of each region that `is_unwanted`, by its label and area, to the region of `other` around it,
    /// which so joins up with those inside it.
    fn dissolve(&mut self, other: &mut Self, is_unwanted: &dyn Fn(Label, u64) -> bool) {
        let goes = |label: Label, region: &Region| region.area > 0 && is_unwanted(label, region.area.into());
        for (label, inner) in (0..).zip(&other.regions).skip(other.first_inner).filter(|(_, inner)| inner.area > 0) {
            let root = self.forest.root(inner.around);
            if root as usize >= self.first_inner && goes(root, &self.regions[root as usize]) {
                other.forest.join(label, self.regions[root as usize].around);
            }
        }
        for label in self.first_inner..self.regions.len() {
            if goes(label as Label, &self.regions[label]) {
                other.give(self.regions[label].around, self.take(label));
            }
        }
        other.gather();
    }
}

/// Gathers both colours under their roots, then erases and fills what `options` say.
pub(super) fn clean(ink: &mut Colour, paper: &mut Colour, extents: &mut [Extent], size: (u32, u32), options: &Options) {
    ink.gather();
    paper.gather();
    if options.fill_holes {
        paper.dissolve(ink, &|_, _| true);
    }
    if options.min_area > 1 {
        ink.dissolve(paper, &|_, area| area < options.min_area);
    }
    if options.min_hole > 1 {
        paper.dissolve(ink, &|_, area| area < options.min_hole);
    }
    for (label, &root) in ink.forest.flatten().iter().enumerate() {
        let part = extents[label];
        let whole = &mut extents[root as usize];
        whole.left = whole.left.min(part.left);
        whole.right = whole.right.max(part.right);
        whole.bottom = whole.bottom.max(part.bottom);
    }
    if options.rejects_any() {
        ink.dissolve(paper, &|label, area| options.rejects(area, extents[label as usize].touches_edge(size)));
    }
}

/// The shapes, and for each ink label 0 or 1 more than its shape's index.
pub(super) fn shapes(
    ink: &mut Colour,
    paper: &mut Colour,
    extents: &[Extent],
    size: (u32, u32),
) -> (Vec<Shape>, Vec<u32>) {
    let mut shapes = Vec::with_capacity(ink.count());
    let (ink_roots, paper_roots) = (ink.forest.flatten(), paper.forest.flatten());
    let mut numbers = vec![0u32; ink_roots.len()];
    for (label, (&root, region)) in ink_roots.iter().zip(&ink.regions).enumerate() {
        if region.area == 0 {
            numbers[label] = numbers[root as usize];
            continue;
        }
        let hole = paper_roots[region.around as usize];
        let (Extent { first_x, left, top, right, bottom }, area) = (extents[label], f64::from(region.area));
        shapes.push(Shape {
            label: shapes.len() as i64 + 1,
            bounds: [left, top, right - left, bottom - top],
            area: region.area.into(),
            centroid: [ink.sums[label].twice_x as f64 / 2.0 / area, ink.sums[label].y as f64 / area],
            holes: 0,
            hole_areas: Vec::new(),
            parent: (hole != OUTSIDE).then(|| numbers[paper.regions[hole as usize].around as usize] as usize - 1),
            touches_edge: extents[label].touches_edge(size),
            measures: None,
            first_x,
        });
        numbers[label] = shapes.len() as u32;
    }
    // They are counted first, since one shape of a speckled picture may have millions.
    let holes = &paper.regions[paper.first_inner..];
    let mut counts = vec![0u32; shapes.len() + 1];
    let number_around = |hole: &Region| numbers.get(hole.around as usize).map_or(0, |&number| number as usize);
    holes.iter().for_each(|hole| counts[number_around(hole)] += u32::from(hole.area > 0));
    for (shape, &count) in shapes.iter_mut().zip(&counts[1..]) {
        shape.holes = count as usize;
        shape.hole_areas.reserve_exact(shape.holes);
    }
    for hole in holes.iter().filter(|hole| hole.area > 0) {
        shapes[number_around(hole) - 1].hole_areas.push(hole.area.into());
    }
    (shapes, numbers)
}
