//! Every run of ink, where a tracer is to keep those.

use super::regions::{Colour, OUTSIDE};
use crate::glyphs::forest::Label;
use crate::glyphs::labelling::Labelling;
use crate::glyphs::packed_runs::PackedRuns;
use crate::glyphs::runs::{Run, Runs};
use crate::memory::{Claim, OutOfMemory};

pub(super) struct Kept {
    pub rows: Vec<u64>,
    /// Each run's, after [`PackedRuns::LEAD`].
    pub labels: Vec<Label>,
    /// If holes may be filled: the label of the paper to the right of each run.
    pub gaps: Option<Vec<Label>>,
}

impl Kept {
    pub fn new(with_gaps: bool) -> Self {
        Self { rows: Vec::new(), labels: vec![0; PackedRuns::LEAD], gaps: with_gaps.then(Vec::new) }
    }

    /// The labels `below` were moved up by these amounts.
    pub fn append(&mut self, below: Self, ink_base: Label, paper_base: Label) {
        self.rows.extend(below.rows);
        self.labels.extend(below.labels[PackedRuns::LEAD..].iter().map(|label| label + ink_base));
        if let (Some(gaps), Some(more)) = (&mut self.gaps, below.gaps) {
            gaps.extend(more.into_iter().map(|gap| gap + paper_base));
        }
    }

    /// The runs of the cleaned picture. `numbers` has 0 or 1 more than its shape's index for each label of ink.
    pub fn cleaned(
        self,
        size: (u32, u32),
        [ink, paper]: [&mut Colour; 2],
        numbers: &[u32],
        claim: Claim,
    ) -> Result<Labelling, OutOfMemory> {
        let Self { rows, mut labels, gaps } = self;
        let Some(gaps) = gaps else {
            labels[PackedRuns::LEAD..].iter_mut().for_each(|label| *label = numbers[*label as usize]);
            return Ok(Labelling::Packed(PackedRuns::new(size, rows, labels, claim)));
        };

        let ink_roots = ink.forest.flatten();
        let paper_roots = paper.forest.flatten();
        let filler = |gap: Label| {
            let root = paper_roots[gap as usize];
            let hole = &paper.regions[root as usize];
            if root != OUTSIDE && hole.area == 0 { numbers[hole.around as usize] } else { 0 }
        };
        let (mut runs, mut listed) = (Vec::<Run>::new(), claim.memory().open_claim());
        listed.reserve(&mut runs, gaps.len())?;
        // The paper after a row's last run is outside, and so is that before the next row's first.
        let mut gaps_before = [OUTSIDE].into_iter().chain(gaps);
        PackedRuns::new(size, rows, labels, claim).for_each(|run| {
            let number = match numbers[run.shape as usize] {
                // An erased speck's pixels went to the paper around it, which may since have been filled.
                0 => filler(ink.regions[ink_roots[run.shape as usize] as usize].around),
                number => number,
            };
            match (gaps_before.next().map_or(0, filler), runs.last_mut()) {
                (1.., Some(before)) => before.end = run.end,
                _ => runs.extend(number.checked_sub(1).map(|shape| Run { shape, ..run })),
            }
        });
        Ok(Labelling::Listed(Runs::new(size, runs, listed)))
    }
}
