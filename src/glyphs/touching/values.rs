//! Shapes by the values of a label picture.

use rustc_hash::FxHashMap;

use crate::glyphs::Shape;
use crate::glyphs::grid::Grid;
use crate::glyphs::runs::{Run, Runs};
use crate::glyphs::sample::Kind;
use crate::memory::{Memory, OutOfMemory};

/// What a value takes in a list and a map, which grow by doubling.
const VALUE_BYTES: u64 = 64;

/// One shape for each value but 0, in however many pieces, and the shapes' values.
pub(in crate::glyphs) fn by_value(grid: &Grid, kind: Kind, memory: &Memory) -> Result<(Runs, Vec<i64>), OutOfMemory> {
    let mut claim = memory.open_claim();
    let mut runs = Vec::new();
    let mut values = Vec::new();
    let mut shapes = FxHashMap::default();
    for (y, row) in (0..).zip(grid.rows()) {
        let (known_runs, known_values) = (runs.len(), values.len());
        claim.reserve(&mut runs, known_runs + grid.width)?;
        kind.for_each_run(row, 0, &mut |start, end, value| {
            let shape = *shapes.entry(value).or_insert_with(|| {
                values.push(value);
                values.len() as u32 - 1
            });
            runs.push(Run { y, start, end, shape });
        });
        if values.len() > known_values {
            claim.add((values.len() - known_values) as u64 * VALUE_BYTES)?;
        }
    }
    Ok((Runs::new((grid.width as u32, grid.height as u32), runs, claim), values))
}

/// Gives each shape its stored value as its label, unless one of those is no whole number of 64 bits with a sign.
pub(in crate::glyphs) fn name_by_value(shapes: &mut [Shape], runs: &Runs, grid: &Grid, kind: Kind) {
    let mut labels = vec![0; shapes.len()];
    for run in &runs.all {
        let label = &mut labels[run.shape as usize];
        let pixels = &grid.row(run.y as usize)[run.start as usize * kind.bytes()..run.end as usize * kind.bytes()];
        // A part of a split shape can start in a hole that was filled.
        for pixel in pixels.chunks_exact(kind.bytes()) {
            if *label != 0 {
                break;
            }
            let Some(value) = kind.whole(pixel) else { return };
            *label = value;
        }
    }
    shapes.iter_mut().zip(labels).for_each(|(shape, label)| shape.label = label);
}
