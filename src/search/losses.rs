//! The search for the least weight lost.

use std::cmp::Reverse;

use super::cache::{Bound, Key};
use super::ranking::Survey;
use super::row::Class;
use super::solver::{Frame, Solver, VISIT_WORK};
use super::split::Split;
use super::turns::Turn;
use crate::Exhausted;

/// A probe that hits over this many times the loss to beat is seldom ruled out by the game with a life less.
const RARE: u64 = 4;
/// Where under one part in this many is lost, the side that misses is the likelier to rule a probe out.
const FEW: u64 = 6;

/// How many of the likeliest probes a search tries at each turn. Only [`Width::ALL`] proves anything.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Width {
    pub probes: usize,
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
        let known = self.known(&key);
        if known.best.is_some() || known.cost >= limit {
            return Ok(known);
        }
        self.expand(set, &survey, &key, known.cost, limit, width)
    }

    /// As [`losses`](Self::losses), for a set of which the cache has only the bound `known`.
    fn expand(
        &mut self,
        set: &[u32],
        survey: &Survey<C, G>,
        key: &Key<G>,
        known: u64,
        limit: u64,
        width: Width,
    ) -> Result<Bound, Exhausted> {
        let started = self.meter.spent();
        let bound = self.with_frame(|solver, frame| {
            solver.table.rank(set, survey, &mut frame.ranking);
            solver.try_probes(set, key, known, limit, width, frame)
        })?;
        self.cache.put(key, bound, self.meter.spent() - started);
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
        Frame { ranking, split, open, .. }: &mut Frame<G>,
    ) -> Result<Bound, Exhausted> {
        let mut floor = known.max(ranking.total.saturating_sub(ranking.reach(lives)));
        let reach_after_miss = ranking.reach(lives - 1);
        let mut best = Bound { cost: u64::MAX, best: None };
        // The bound below needs a lone candidate to be confirmed by hits, at no cost, among those that were set aside.
        let mut with_a_life_less = (lives == 1 || !self.table.hits_identify).then_some(0);
        let mut turns = self.turns(set, ranking);
        let mut tries = 0;
        while let Some(turn @ Turn { probe, hit, .. }) = turns.next() {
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
                let enough = cut.saturating_add(ranking.later_hit_below(cut.saturating_mul(RARE)));
                with_a_life_less = Some(self.losses(set, lives - 1, enough, width)?.cost);
            }
            missed_floor = missed_floor.max(with_a_life_less.unwrap_or(0).saturating_sub(hit));
            if missed_floor >= cut {
                // Probes that hit less fail this test too.
                best.cost = best.cost.min(missed_floor);
                turns.skip_rarer();
                continue;
            }
            if !self.split_unless_dominated(set, &turn, split)? {
                continue;
            }
            tries += 1;

            let mut hit_cost = self.look_up_hits(split, lives, width, open)?;
            let mut is_listed = false;
            if tries > 1 && cut < ranking.total / FEW && missed_floor + hit_cost < cut && lives > 1 {
                self.table.list_misses(set, probe, split);
                is_listed = true;
                missed_floor = missed_floor.max(self.losses(split.missed(), lives - 1, cut - hit_cost, width)?.cost);
            }
            if missed_floor + hit_cost < cut && !open.is_empty() {
                split.list_hits();
                open.sort_unstable_by_key(|&(part, _)| Reverse(split.hit_parts()[part as usize].size));
                for &(part, known) in open.iter() {
                    if missed_floor + hit_cost >= cut {
                        break;
                    }
                    let members = split.members(&split.hit_parts()[part as usize]);
                    let (survey, key) = self.survey(members, lives, width.question)?;
                    hit_cost -= known;
                    hit_cost += self.expand(members, &survey, &key, known, cut - missed_floor - hit_cost, width)?.cost;
                }
            }
            // Disjoint parts of a set lose no more apart than they do together.
            floor = floor.max(hit_cost);
            let mut cost = hit_cost + missed_floor;
            if cost < cut && lives == 1 {
                cost = hit_cost + ranking.total - hit;
            } else if cost < cut {
                if !is_listed {
                    self.table.list_misses(set, probe, split);
                }
                cost = hit_cost + self.losses(split.missed(), lives - 1, cut - hit_cost, width)?.cost;
            }
            if cost < best.cost {
                best = Bound { cost, best: (cost < limit).then_some(probe) };
            }
            if hit == ranking.total {
                // A sure hit dominates every other probe.
                break;
            }
        }
        if best.best.is_none() {
            best.cost = best.cost.max(floor);
        }
        Ok(best)
    }

    /// What the cache knows that the hit parts lose at least. Those that it has no exact loss for become `open`.
    #[inline(always)]
    fn look_up_hits(
        &mut self,
        split: &Split<G>,
        lives: u8,
        width: Width,
        open: &mut Vec<(u32, u64)>,
    ) -> Result<u64, Exhausted> {
        // Without a branch in either loop, the cache's slow loads overlap.
        let parts = split.hit_parts();
        open.clear();
        open.resize(parts.len(), (0, 0));
        let mut large = 0;
        for (index, part) in (0..).zip(parts) {
            open[large].0 = index;
            large += usize::from(part.size > u32::from(lives));
        }
        self.meter.spend(large * VISIT_WORK)?;
        let mut cost = 0;
        let mut left = 0;
        for at in 0..large {
            let index = open[at].0;
            let part = &parts[index as usize];
            let known = self.known(&Key { first: part.first, live: part.live, lives, question: width.question });
            cost += known.cost;
            open[left] = (index, known.cost);
            left += usize::from(known.best.is_none());
        }
        open.truncate(left);
        Ok(cost)
    }
}
