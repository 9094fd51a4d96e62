use crate::glyphs::Connectivity;
use crate::glyphs::forest::{Forest, Label};
use crate::glyphs::grid::Grid;
use crate::glyphs::runs::{Run, Runs};
use crate::glyphs::sample::Kind;
use crate::memory::{Memory, OutOfMemory};

/// What a run takes beside itself: its entry in the forest, which grows by doubling, and its shape's totals.
const RUN_BYTES: u64 = 16;

/// The connected pieces of each value but `paper`, in a grid of samples of this kind.
pub(in crate::glyphs) fn connect(
    grid: &Grid,
    kind: Kind,
    paper: i64,
    connectivity: Connectivity,
    memory: &Memory,
) -> Result<Runs, OutOfMemory> {
    let reach = u32::from(connectivity == Connectivity::Eight);
    let mut claim = memory.claim(2 * (grid.width * size_of::<u64>()) as u64)?;
    let mut runs: Vec<Run> = Vec::new();
    let mut forest = Forest::default();
    let mut values_above: Vec<i64> = Vec::new();
    let mut values: Vec<i64> = Vec::new();
    for (y, row) in (0..).zip(grid.rows()) {
        let row_start = runs.len();
        claim.reserve(&mut runs, row_start + grid.width)?;
        kind.for_each_run(row, paper, &mut |start, end, value| {
            runs.push(Run { y, start, end, shape: 0 });
            values.push(value);
        });
        claim.add(values.len() as u64 * RUN_BYTES)?;
        forest.grow_to(runs.len());

        let above_start = row_start - values_above.len();
        let mut first_near = above_start;
        for (index, value) in (row_start..).zip(&values) {
            while first_near < row_start && runs[first_near].end + reach <= runs[index].start {
                first_near += 1;
            }
            for above in (first_near..row_start).take_while(|&above| runs[above].start < runs[index].end + reach) {
                if values_above[above - above_start] == *value {
                    forest.join(above as Label, index as Label);
                }
            }
        }
        std::mem::swap(&mut values, &mut values_above);
        values.clear();
    }

    runs.iter_mut().zip(forest.numbered().0).for_each(|(run, shape)| run.shape = shape);
    Ok(Runs::new((grid.width as u32, grid.height as u32), runs, claim))
}
