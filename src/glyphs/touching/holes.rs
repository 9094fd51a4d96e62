//! Finds each shape's holes from its own runs, and then what lies in them.
//!
//! A *gap* lies between two runs of one shape in one row. A shape's gaps join from row to row like runs of paper, and
//! those that never meet the outside are its holes.

use crate::glyphs::Connectivity;
use crate::glyphs::forest::{Forest, Label};
use crate::glyphs::runs::{Groups, Run, Runs};
use crate::memory::{Claim, OutOfMemory};

/// The gap after run i has the label i + 1.
const OUTSIDE: Label = 0;
/// All that is held for a run while its gap is worked out.
const RUN_BYTES: usize = 56;

pub(super) struct Hole {
    pub shape: u32,
    /// The paper in it, less that in any hole further in.
    pub area: u32,
}

pub(super) struct Nesting {
    pub groups: Groups,
    /// In reading order of their first pixels.
    pub holes: Vec<Hole>,
    /// For each shape, the innermost one in whose hole its first pixel lies.
    pub parents: Vec<Option<u32>>,
    /// For each run, the innermost hole around the paper that follows it.
    paper_holes: Vec<Option<u32>>,
    _claim: Claim,
}

impl Nesting {
    pub fn new(runs: &Runs, connectivity: Connectivity) -> Result<Self, OutOfMemory> {
        let claim = runs.claim_each(RUN_BYTES)?;
        let groups = runs.grouped();
        let (mut forest, gap_ends) = join_gaps(&runs.all, &groups, connectivity);
        let roots = forest.flatten();

        let mut holes: Vec<Hole> = Vec::new();
        let mut parents = Vec::new();
        let mut paper_holes = vec![None; runs.all.len()];
        let mut hole_of_gap = vec![0; roots.len()];
        // The gaps that have begun in this row, as their ends and their holes. The innermost hole comes last.
        let mut open: Vec<(u32, u32)> = Vec::new();
        for (index, run) in runs.all.iter().enumerate() {
            while open.pop_if(|(end, _)| *end <= run.start).is_some() {}
            if run.shape as usize == parents.len() {
                parents.push(open.last().map(|&(_, hole)| holes[hole as usize].shape));
            }
            let Some(next) = runs.all.get(index + 1).filter(|next| next.y == run.y) else {
                open.clear();
                continue;
            };
            let root = roots[index + 1];
            if gap_ends[index] > 0 && root != OUTSIDE {
                if root as usize == index + 1 {
                    hole_of_gap[index + 1] = holes.len() as u32;
                    holes.push(Hole { shape: run.shape, area: 0 });
                }
                // A shape in pieces can have a gap that starts within another shape's hole, which lies inside its own.
                let hole = hole_of_gap[root as usize];
                open.insert(open.partition_point(|&(_, other)| other <= hole), (gap_ends[index], hole));
            }
            if let Some(&(_, hole)) = open.last().filter(|_| next.start > run.end) {
                holes[hole as usize].area += next.start - run.end;
                paper_holes[index] = Some(hole);
            }
        }
        Ok(Self { groups, holes, parents, paper_holes, _claim: claim })
    }

    /// The hole of the paper that follows a run, if there is both.
    pub fn hole_after(&self, run: usize) -> Option<&Hole> {
        self.paper_holes[run].map(|hole| &self.holes[hole as usize])
    }
}

/// For each shape, the pixels in its holes, whether they are paper or of other shapes.
pub(in crate::glyphs) fn enclosed(
    runs: &Runs,
    groups: &Groups,
    connectivity: Connectivity,
) -> Result<Vec<u32>, OutOfMemory> {
    let _claim = runs.claim_each(RUN_BYTES)?;
    let (mut forest, gap_ends) = join_gaps(&runs.all, groups, connectivity);
    let mut areas = vec![0; runs.shape_count()];
    for ((run, end), &root) in runs.all.iter().zip(gap_ends).zip(&forest.flatten()[1..]) {
        if end > 0 && root != OUTSIDE {
            areas[run.shape as usize] += end - run.end;
        }
    }
    Ok(areas)
}

/// A stretch of a row that is not part of some shape.
#[derive(Clone, Copy)]
struct Gap {
    start: i64,
    end: i64,
    label: Label,
}

const EMPTY_ROW: [Gap; 1] = [Gap { start: i64::MIN / 2, end: i64::MAX / 2, label: OUTSIDE }];

/// The sets of gaps, and for each run the end of the gap after it, or 0.
fn join_gaps(runs: &[Run], groups: &Groups, connectivity: Connectivity) -> (Forest, Vec<u32>) {
    let reach = i64::from(connectivity == Connectivity::Four);
    let mut forest = Forest::default();
    forest.grow_to(runs.len() + 1);
    let mut gap_ends = vec![0; runs.len()];
    let mut above = Vec::new();
    let mut gaps = Vec::new();
    for indexes in groups.iter() {
        above.clear();
        above.extend(EMPTY_ROW);
        let mut next_y = runs[indexes[0] as usize].y;
        for row in indexes.chunk_by(|&a, &b| runs[a as usize].y == runs[b as usize].y) {
            let y = runs[row[0] as usize].y;
            // A shape in pieces may skip rows.
            if y != next_y {
                join_rows(&above, &EMPTY_ROW, reach, &mut forest);
                above.clear();
                above.extend(EMPTY_ROW);
            }
            next_y = y + 1;
            gaps.clear();
            let mut gap = EMPTY_ROW[0];
            for &index in row {
                let run = runs[index as usize];
                if gap.label != OUTSIDE {
                    gap_ends[gap.label as usize - 1] = run.start;
                }
                gaps.push(Gap { end: run.start.into(), ..gap });
                gap = Gap { start: run.end.into(), label: index + 1, ..gap };
            }
            gaps.push(Gap { label: OUTSIDE, ..gap });
            join_rows(&above, &gaps, reach, &mut forest);
            std::mem::swap(&mut above, &mut gaps);
        }
        join_rows(&above, &EMPTY_ROW, reach, &mut forest);
    }
    (forest, gap_ends)
}

fn join_rows(mut above: &[Gap], mut below: &[Gap], reach: i64, forest: &mut Forest) {
    while let ([upper, rest_above @ ..], [lower, rest_below @ ..]) = (above, below) {
        if upper.start < lower.end + reach && lower.start < upper.end + reach {
            forest.join(upper.label, lower.label);
        }
        if upper.end < lower.end {
            above = rest_above;
        } else {
            below = rest_below;
        }
    }
}
