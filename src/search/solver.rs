//! What the searches for fewest losses and fewest misses share.

use super::cache::{Cache, Key};
use super::table::{Class, Probes, Ranking, Split, Survey, Table};
use crate::Exhausted;
use crate::budget::Meter;

/// The work of visiting a set, apart from the passes over its candidates.
const VISIT_WORK: usize = 24;

pub(super) struct Solver<'a, C, const G: usize> {
    pub table: &'a Table<C, G>,
    pub cache: &'a mut Cache<G>,
    pub meter: &'a mut Meter,
    #[expect(clippy::vec_box, reason = "a frame is taken and returned at every node, and a box moves faster")]
    frames: Vec<Box<Frame>>,
    tally: Vec<u32>,
}

/// One node's buffers, reused so that the search does not allocate.
#[derive(Default)]
pub(super) struct Frame {
    pub ranking: Ranking,
    pub split: Split,
    /// A lower bound for each part of `split`.
    pub floors: Vec<u64>,
}

impl<'a, C: Class, const G: usize> Solver<'a, C, G> {
    pub fn new(table: &'a Table<C, G>, cache: &'a mut Cache<G>, meter: &'a mut Meter) -> Self {
        Self { table, cache, meter, frames: Vec::new(), tally: vec![0; table.most_classes()] }
    }

    #[inline(always)]
    pub fn survey(&mut self, set: &[u32], lives: u8, question: u8) -> Result<(Survey<C, G>, Key<G>), Exhausted> {
        debug_assert!(!set.is_empty());
        self.meter.spend(VISIT_WORK + G * set.len())?;
        let survey = self.table.survey(set);
        let key = Key { first: set[0], live: survey.live, lives, question };
        Ok((survey, key))
    }

    #[inline(always)]
    pub fn with_frame<T>(&mut self, work: impl FnOnce(&mut Self, &mut Frame) -> T) -> T {
        let mut frame = self.frames.pop().unwrap_or_default();
        let result = work(self, &mut frame);
        self.frames.push(frame);
        result
    }

    pub fn split(&mut self, set: &[u32], probe: u8, split: &mut Split) {
        self.table.separate(set, probe, split);
        self.table.group(probe, split, &mut self.tally);
    }

    /// Splits `set` by `probe` and notes it as `tried`, unless a probe already tried hits wherever this one does.
    /// That one is then at least as good: if it misses, so would this one, and if it hits, it was free.
    #[inline(always)]
    pub fn split_unless_dominated(
        &mut self,
        set: &[u32],
        probe: u8,
        tried: &mut Probes<G>,
        split: &mut Split,
    ) -> Result<bool, Exhausted> {
        self.meter.spend(set.len())?;
        self.table.separate(set, probe, split);
        if self.table.sure_hits(split.hit()).and(*tried) != Probes::NONE {
            return Ok(false);
        }
        tried.insert(probe);
        self.table.group(probe, split, &mut self.tally);
        Ok(true)
    }

    pub fn likeliest(&mut self, set: &[u32]) -> u8 {
        self.with_frame(|solver, frame| {
            solver.table.rank(set, &solver.table.survey(set), &mut frame.ranking);
            frame.ranking.likeliest()
        })
    }
}
