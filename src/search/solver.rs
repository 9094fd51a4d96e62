//! What the searches for fewest losses and fewest misses share.

use super::cache::{Bound, Cache, Key, Question};
use super::ranking::{Ranking, Survey};
use super::row::{Class, Probes};
use super::sharing::Sharing;
use super::split::{NO_PART, Split};
use super::table::Table;
use super::turns::{Turn, Turns};
use crate::Exhausted;
use crate::budget::Meter;

/// The work of visiting a set, apart from the passes over its candidates.
pub(super) const VISIT_WORK: usize = 24;

pub(super) struct Solver<'a, C, const G: usize> {
    pub table: &'a Table<C, G>,
    pub cache: &'a mut Cache<G>,
    pub meter: &'a mut Meter,
    pub sharing: Sharing,
    /// For one of two [lanes](super::lanes): what was known before `cache`.
    pub common: Option<&'a Cache<G>>,
    pub is_backward: bool,
    #[expect(clippy::vec_box, reason = "a frame is taken and returned at every node, and a box moves faster")]
    frames: Vec<Box<Frame<G>>>,
    parts_by_class: Vec<u32>,
}

/// One node's buffers, reused so that the search does not allocate.
#[derive(Default)]
pub(super) struct Frame<const G: usize> {
    pub ranking: Ranking,
    pub split: Split<G>,
    /// A lower bound for each part of `split`.
    pub floors: Vec<u64>,
    /// The parts of `split` whose loss is not known, by index, each with a lower bound.
    pub open: Vec<(u32, u64)>,
}

/// The best probe so far at a node. While none beats the caller's limit, it holds the least of their lower bounds.
pub(super) struct Incumbent {
    bound: Bound,
    limit: u64,
}

impl Incumbent {
    #[inline(always)]
    pub fn new(limit: u64) -> Self {
        Self { bound: Bound { cost: u64::MAX, best: None }, limit }
    }

    /// A probe is of interest only if it costs less than this.
    #[inline(always)]
    pub fn cutoff(&self) -> u64 {
        self.bound.cost.min(self.limit)
    }

    /// Takes a probe's cost: the true one if that is below the cutoff, and otherwise a lower bound.
    #[inline(always)]
    pub fn update(&mut self, probe: u8, cost: u64) {
        if cost < self.bound.cost {
            self.bound = Bound { cost, best: (cost < self.limit).then_some(probe) };
        }
    }

    /// Whether it is down to the node's lower bound, so that no probe can do better.
    #[inline(always)]
    pub fn meets(&self, floor: u64) -> bool {
        self.bound.cost <= floor
    }

    /// The node's result, given its lower bound.
    #[inline(always)]
    pub fn finish(self, floor: u64) -> Bound {
        if self.bound.best.is_some() { self.bound } else { Bound { cost: self.bound.cost.max(floor), best: None } }
    }
}

impl<'a, C: Class, const G: usize> Solver<'a, C, G> {
    pub fn new(table: &'a Table<C, G>, cache: &'a mut Cache<G>, meter: &'a mut Meter, sharing: Sharing) -> Self {
        Self {
            table,
            cache,
            meter,
            sharing,
            common: None,
            is_backward: false,
            frames: Vec::new(),
            parts_by_class: vec![NO_PART; table.most_classes()],
        }
    }

    #[inline(always)]
    pub fn survey(&mut self, set: &[u32], lives: u8, question: Question) -> Result<(Survey<C, G>, Key<G>), Exhausted> {
        debug_assert!(!set.is_empty());
        self.meter.spend(VISIT_WORK + G * set.len())?;
        let survey = self.table.survey(set);
        let key = Key { first: set[0], live: survey.live, lives, question: question as u8 };
        Ok((survey, key))
    }

    #[inline(always)]
    pub fn known(&self, key: &Key<G>) -> Bound {
        self.cache.get(key, self.common)
    }

    #[inline(always)]
    pub fn turns<'r>(&self, set: &[u32], ranking: &'r Ranking) -> Turns<'r, G> {
        Turns::new(ranking, self.is_backward && set.len() >= self.sharing.large_set)
    }

    #[inline(always)]
    pub fn with_frame<T>(&mut self, work: impl FnOnce(&mut Self, &mut Frame<G>) -> T) -> T {
        let mut frame = self.frames.pop().unwrap_or_default();
        let result = work(self, &mut frame);
        self.frames.push(frame);
        result
    }

    pub fn split(&mut self, set: &[u32], probe: u8, split: &mut Split<G>) {
        self.table.find_hits(set, probe, split);
        self.table.sort_hits(probe, split, &mut self.parts_by_class);
        split.list_hits();
        self.table.list_misses(set, probe, split);
    }

    /// Finds the parts that a probe hits, unless its lower bound `floor` or a likelier probe rules it out.
    #[inline(always)]
    pub fn split_unless_ruled_out(
        &mut self,
        set: &[u32],
        &Turn { probe, likelier, .. }: &Turn<G>,
        floor: u64,
        best: &mut Incumbent,
        turns: &mut Turns<G>,
        split: &mut Split<G>,
    ) -> Result<bool, Exhausted> {
        if floor >= best.cutoff() {
            // Probes that hit less fail this test too.
            best.update(probe, floor);
            turns.skip_rarer();
            return Ok(false);
        }
        // A likelier probe that hits wherever this one does is at least as good: if it misses, so would this one, and
        // if it hits, it was free.
        self.meter.spend(set.len())?;
        if self.table.find_hits(set, probe, split).and(likelier) != Probes::NONE {
            return Ok(false);
        }
        self.table.sort_hits(probe, split, &mut self.parts_by_class);
        Ok(true)
    }

    pub fn likeliest(&mut self, set: &[u32]) -> u8 {
        self.with_frame(|solver, frame| {
            solver.table.rank(set, &solver.table.survey(set), &mut frame.ranking);
            frame.ranking.get(0).0
        })
    }
}
