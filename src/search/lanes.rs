//! Two threads on one hard search, with the same result as one: a deterministic form of chess programs' Lazy SMP.
//!
//! Two lanes run the same search for a fixed amount of work. One tries the probes in the usual order, and the other
//! from the far end, so they prove different things. Each reads the common cache but writes only to its own, and both
//! are merged into the common one before the next round. So nothing depends on timing.

use super::cache::{Bound, Cache};
use super::row::Class;
use super::sharing::Sharing;
use super::solver::Solver;
use crate::Exhausted;
use crate::budget::Meter;

type Search<'a, C, const G: usize> = dyn Fn(&mut Solver<C, G>) -> Result<Bound, Exhausted> + Sync + 'a;

impl<C: Class, const G: usize> Solver<'_, C, G> {
    /// Runs a `search` of this many `candidates`, which must try every probe.
    pub fn in_lanes(&mut self, candidates: usize, search: &Search<C, G>) -> Result<Bound, Exhausted> {
        let Sharing { work_alone, quick_search, round_per_candidate, .. } = self.sharing;
        let alone = self.meter.share(work_alone.saturating_sub(self.meter.spent()).max(quick_search));
        let whole = std::mem::replace(self.meter, alone);
        let mut result = search(self);
        let alone = std::mem::replace(self.meter, whole);
        self.meter.charge(alone.spent());

        let mut round = quick_search.max(round_per_candidate * candidates as u64);
        let mut lanes = [false, true].map(|is_backward| Lane { is_backward, cache: Cache::new() });
        while result.is_err() {
            self.meter.check()?;
            let share = || self.meter.share(round.min(self.meter.left().div_ceil(2)));
            let mut meters = [share(), share()];
            let ([forward, backward], [forward_meter, backward_meter]) = (&mut lanes, &mut meters);
            let results =
                rayon::join(|| forward.run(self, forward_meter, search), || backward.run(self, backward_meter, search));
            result = results.0.or(results.1);
            for (lane, meter) in lanes.iter_mut().zip(meters) {
                self.cache.absorb(&mut lane.cache);
                self.meter.charge(meter.spent());
            }
            // A full cache forgets, and then a round of any fixed length might be too short to get further.
            round += round.div_ceil(256);
        }
        result
    }
}

struct Lane<const G: usize> {
    is_backward: bool,
    cache: Cache<G>,
}

impl<const G: usize> Lane<G> {
    fn run<C: Class>(
        &mut self,
        parent: &Solver<C, G>,
        meter: &mut Meter,
        search: &Search<C, G>,
    ) -> Result<Bound, Exhausted> {
        let mut solver = Solver::new(parent.table, &mut self.cache, meter, parent.sharing);
        solver.common = Some(parent.cache);
        solver.is_backward = self.is_backward;
        search(&mut solver)
    }
}
