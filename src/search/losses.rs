//! The search for the least weight lost.

use super::cache::{Bound, Key};
use super::solver::{Frame, Solver};
use super::table::{Class, Probes};
use crate::Exhausted;

/// A probe that hits over this many times the loss to beat is seldom ruled out by the game with a life less.
const RARE: u64 = 4;
/// Where under one part in this many is lost, the side that misses is the likelier to rule a probe out.
const FEW: u64 = 6;

/// How many of the likeliest probes a search tries at each turn. Only [`Width::ALL`] proves anything.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Width {
    probes: usize,
    /// Keeps this width's bounds apart in the cache. The search for misses has 1.
    question: u8,
}

impl Width {
    pub const ALL: Self = Self { probes: usize::MAX, question: 0 };
    pub const LADDER: [Self; 3] = [Self { probes: 2, question: 2 }, Self { probes: 4, question: 3 }, Self::ALL];
}

impl<C: Class, const G: usize> Solver<'_, C, G> {
    /// The least weight lost if that is below `limit`, or else a lower bound that is at least `limit`.
    #[inline(always)]
    pub fn losses(&mut self, set: &[u32], lives: u8, limit: u64, width: Width) -> Result<Bound, Exhausted> {
        if lives == 0 {
            return Ok(Bound { cost: self.table.weight(set), best: None });
        }
        // Every miss rules out a candidate, so any live probe will do.
        if set.len() <= usize::from(lives) {
            return Ok(Bound::default());
        }
        self.search_losses(set, lives, limit, width)
    }

    fn search_losses(&mut self, set: &[u32], lives: u8, limit: u64, width: Width) -> Result<Bound, Exhausted> {
        let (survey, key) = self.survey(set, lives, width.question)?;
        let known = self.cache.get(&key);
        if known.best.is_some() || known.cost >= limit {
            return Ok(known);
        }
        let started = self.meter.spent();
        let bound = self.with_frame(|solver, frame| {
            solver.table.rank(set, &survey, &mut frame.ranking);
            solver.try_probes(set, &key, known.cost, limit, width, frame)
        })?;
        self.cache.put(&key, bound, self.meter.spent() - started);
        Ok(bound)
    }

    #[inline(always)]
    fn try_probes(
        &mut self,
        set: &[u32],
        &Key { lives, .. }: &Key<G>,
        known: u64,
        limit: u64,
        width: Width,
        Frame { ranking, split, .. }: &mut Frame,
    ) -> Result<Bound, Exhausted> {
        let mut floor = known.max(ranking.total.saturating_sub(ranking.reach(lives)));
        let reach_after_miss = ranking.reach(lives - 1);
        let mut best = Bound { cost: u64::MAX, best: None };
        // The bound below needs a lone candidate to be confirmed by hits, at no cost, among those that were set aside.
        let mut with_a_life_less = (lives == 1 || !self.table.hits_identify).then_some(0);
        let mut tried = Probes::NONE;
        let mut tries = 0;
        for (probe, hit) in ranking.iter() {
            if floor >= limit {
                return Ok(Bound { cost: floor, best: None });
            }
            if best.cost <= floor || tries == width.probes {
                break;
            }
            let cut = best.cost.min(limit);
            // Missing this probe is like starting with a life less, except that the weight it hits is not at stake.
            // One search of that smaller game therefore rules out every rare probe.
            let mut missed_floor = (ranking.total - hit).saturating_sub(reach_after_miss);
            if with_a_life_less.is_none() && tries > 0 && missed_floor < cut && hit / RARE < cut {
                with_a_life_less = Some(self.losses(set, lives - 1, cut.saturating_add(hit), width)?.cost);
            }
            missed_floor = missed_floor.max(with_a_life_less.unwrap_or(0).saturating_sub(hit));
            if missed_floor >= cut {
                // The probes that follow hit less, so they fail this test too.
                best.cost = best.cost.min(missed_floor);
                break;
            }
            if !self.split_unless_dominated(set, probe, &mut tried, split)? {
                continue;
            }
            tries += 1;

            if tries > 1 && cut < ranking.total / FEW {
                missed_floor = missed_floor.max(self.losses(split.missed(), lives - 1, cut, width)?.cost);
            }
            let mut cost = missed_floor;
            for part in split.hit_parts() {
                if cost < cut {
                    cost += self.losses(part, lives, cut - cost, width)?.cost;
                }
            }
            let hit_cost = cost - missed_floor;
            // Disjoint parts of a set lose no more apart than they do together.
            floor = floor.max(hit_cost);
            if cost < cut {
                cost = hit_cost + self.losses(split.missed(), lives - 1, cut - hit_cost, width)?.cost;
            }
            if cost < best.cost {
                best = Bound { cost, best: (cost < limit).then_some(probe) };
            }
            if split.missed().is_empty() {
                // A sure hit dominates every other probe.
                break;
            }
        }
        if best.best.is_none() {
            best.cost = best.cost.max(floor);
        }
        Ok(best)
    }
}
