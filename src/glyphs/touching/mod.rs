//! Shapes that may touch each other, as those of a label image or a split picture do.
//!
//! A hole is then whatever one shape encloses, and may hold other shapes and no paper at all.

mod connect;
mod holes;
mod values;

pub(super) use connect::connect;
use holes::Nesting;
pub(super) use holes::enclosed;
pub(super) use values::{by_value, name_by_value};

use super::runs::{Run, Runs};
use super::shape::shape_bytes;
use super::{Connectivity, Shape};
use crate::memory::{Claim, OutOfMemory};

fn touches_edge(run: &Run, (width, height): (u32, u32)) -> bool {
    run.start == 0 || run.y == 0 || run.end == width || run.y + 1 == height
}

/// Erases each shape that `is_unwanted`, by its area and whether it touches the edge.
pub(super) fn erase(runs: &mut Runs, is_unwanted: impl Fn(u64, bool) -> bool) {
    let mut traits = vec![(0u32, false); runs.shape_count()];
    for run in &runs.all {
        let (area, at_edge) = &mut traits[run.shape as usize];
        *area += run.len();
        *at_edge |= touches_edge(run, runs.size);
    }
    let mut kept = 0..;
    let new_index = |(area, at_edge): (u32, bool)| if is_unwanted(area.into(), at_edge) { None } else { kept.next() };
    let indexes: Vec<Option<u32>> = traits.into_iter().map(new_index).collect();
    runs.all.retain_mut(|run| indexes[run.shape as usize].map(|index| run.shape = index).is_some());
}

/// Gives the paper of each hole that has less of it than `least` to the shape around it. Shapes in the hole stay.
pub(super) fn fill(runs: &mut Runs, connectivity: Connectivity, least: u64) -> Result<(), OutOfMemory> {
    let nesting = Nesting::new(runs, connectivity)?;
    let mut filled: Vec<Run> = Vec::new();
    runs.claim.reserve(&mut filled, 2 * runs.all.len())?;
    let mut push = |run: Run| match filled.last_mut() {
        Some(last) if (last.y, last.end, last.shape) == (run.y, run.start, run.shape) => last.end = run.end,
        _ => filled.push(run),
    };
    for (index, &run) in runs.all.iter().enumerate() {
        push(run);
        if let Some(hole) = nesting.hole_after(index).filter(|hole| u64::from(hole.area) < least) {
            push(Run { y: run.y, start: run.end, end: runs.all[index + 1].start, shape: hole.shape });
        }
    }
    runs.all = filled;
    Ok(())
}

/// The memory of the shapes is added to `result`.
pub(super) fn shapes(runs: &Runs, connectivity: Connectivity, result: &mut Claim) -> Result<Vec<Shape>, OutOfMemory> {
    let nesting = Nesting::new(runs, connectivity)?;
    result.add(shape_bytes(nesting.parents.len(), nesting.holes.len()))?;
    let shape = |(indexes, parent): (&[u32], &Option<u32>)| {
        let first = runs.all[indexes[0] as usize];
        let (mut left, mut right, mut bottom) = (first.start, first.end, first.y);
        let (mut area, mut twice_sum_x, mut sum_y) = (0, 0, 0);
        let mut at_edge = false;
        for run in indexes.iter().map(|&index| &runs.all[index as usize]) {
            left = left.min(run.start);
            right = right.max(run.end);
            bottom = run.y + 1;
            area += u64::from(run.len());
            twice_sum_x += u64::from(run.len()) * u64::from(run.start + (run.end - 1));
            sum_y += u64::from(run.len()) * u64::from(run.y);
            at_edge |= touches_edge(run, runs.size);
        }
        Shape {
            label: i64::from(first.shape) + 1,
            bounds: [left, first.y, right - left, bottom - first.y],
            area,
            centroid: [twice_sum_x as f64 / 2.0 / area as f64, sum_y as f64 / area as f64],
            holes: 0,
            hole_areas: Vec::new(),
            parent: parent.map(|parent| parent as usize),
            touches_edge: at_edge,
            measures: None,
            first_x: first.start,
        }
    };
    let mut shapes: Vec<Shape> = nesting.groups.iter().zip(&nesting.parents).map(shape).collect();
    for hole in &nesting.holes {
        let shape = &mut shapes[hole.shape as usize];
        shape.holes += 1;
        shape.hole_areas.push(hole.area.into());
    }
    Ok(shapes)
}
