//! The search for the least weight lost.

use std::cmp::Reverse;

use super::cache::{Bound, Key, Question};
use super::ranking::{Ranking, Survey};
use super::row::Class;
use super::solver::{Frame, Incumbent, Solver, VISIT_WORK};
use super::split::Split;
use super::turns::Turn;
use crate::Exhausted;

/// A probe is rare if it hits less than this many times the cutoff. Only then is the search with a life less likely to
/// rule it out.
const RARE: u64 = 4;
/// If the cutoff is under one part in this many of a set's weight, a probe is likelier to fail on the candidates that
/// it misses than on those that it hits, so they are searched first.
const FEW: u64 = 6;

/// How many of the likeliest probes a search tries at each turn. Only [`Width::ALL`] proves anything.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Width {
    pub probes: usize,
    question: Question,
}

impl Width {
    pub const ALL: Self = Self { probes: usize::MAX, question: Question::Losses };
    /// The rounds of iterative broadening.
    pub const LADDER: [Self; 3] = [
        Self { probes: 2, question: Question::LossesOfTwo },
        Self { probes: 4, question: Question::LossesOfFour },
        Self::ALL,
    ];
}

/// A set whose probes are being tried.
struct Node<'a> {
    set: &'a [u32],
    ranking: &'a Ranking,
    lives: u8,
    width: Width,
    /// How many probes have been searched.
    tries: usize,
    /// The most weight that can be won with a life less.
    reach_after_miss: u64,
    /// A lower bound on the set's loss with a life less, once that has been searched.
    with_a_life_less: Option<u64>,
}

/// Lower bounds on what a probe loses, among the candidates that it hits and among those that it misses.
#[derive(Clone, Copy)]
struct Loss {
    hit: u64,
    missed: u64,
}

impl Loss {
    #[inline(always)]
    fn total(self) -> u64 {
        self.hit + self.missed
    }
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
            solver.try_probes(set, key.lives, known, limit, width, frame)
        })?;
        self.cache.put(key, bound, self.meter.spent() - started);
        Ok(bound)
    }

    /// Finds the best probe for a ranked set, by branch and bound.
    #[inline(always)]
    fn try_probes(
        &mut self,
        set: &[u32],
        lives: u8,
        known: u64,
        limit: u64,
        width: Width,
        Frame { ranking, split, open, .. }: &mut Frame<G>,
    ) -> Result<Bound, Exhausted> {
        let mut floor = known.max(ranking.total.saturating_sub(ranking.reach(lives)));
        // The bound from a life less holds only in games where hits alone can single out a candidate. Elsewhere the
        // trivial bound stands in for it.
        let with_a_life_less = (lives == 1 || !self.table.hits_identify).then_some(0);
        let reach_after_miss = ranking.reach(lives - 1);
        let mut node = Node { set, ranking, lives, width, tries: 0, reach_after_miss, with_a_life_less };
        let mut best = Incumbent::new(limit);
        let mut turns = self.turns(set, ranking);
        while let Some(turn @ Turn { probe, hit, .. }) = turns.next() {
            if floor >= limit {
                return Ok(Bound { cost: floor, best: None });
            }
            if best.meets(floor) || node.tries == width.probes {
                break;
            }
            let cutoff = best.cutoff();
            let missed_floor = self.missed_floor(&mut node, hit, cutoff)?;
            if !self.split_unless_ruled_out(set, &turn, missed_floor, &mut best, &mut turns, split)? {
                continue;
            }
            node.tries += 1;
            let loss = self.search_probe(&node, &turn, missed_floor, cutoff, split, open)?;
            best.update(probe, loss.total());
            // Disjoint parts of a set lose no more apart than they do together.
            floor = floor.max(loss.hit);
            if hit == ranking.total {
                // A sure hit dominates every other probe.
                break;
            }
        }
        Ok(best.finish(floor))
    }

    /// A lower bound on the loss among the candidates that a probe misses, from the weight that it hits.
    ///
    /// Missing is like starting with a life less, except that the weight hit is no longer at stake. So one search of
    /// the whole set with a life less gives a bound for every rare probe.
    #[inline(always)]
    fn missed_floor(&mut self, node: &mut Node, hit: u64, cutoff: u64) -> Result<u64, Exhausted> {
        let out_of_reach = (node.ranking.total - hit).saturating_sub(node.reach_after_miss);
        if node.with_a_life_less.is_none() && node.tries > 0 && out_of_reach < cutoff && hit / RARE < cutoff {
            let enough = cutoff.saturating_add(node.ranking.later_hit_below(cutoff.saturating_mul(RARE)));
            node.with_a_life_less = Some(self.losses(node.set, node.lives - 1, enough, node.width)?.cost);
        }
        Ok(out_of_reach.max(node.with_a_life_less.unwrap_or(0).saturating_sub(hit)))
    }

    /// What the probe that made `split` loses. It stops with lower bounds as soon as they reach `cutoff`.
    #[inline(always)]
    fn search_probe(
        &mut self,
        &Node { set, ranking, lives, width, tries, .. }: &Node,
        &Turn { probe, hit, .. }: &Turn<G>,
        missed_floor: u64,
        cutoff: u64,
        split: &mut Split<G>,
        open: &mut Vec<(u32, u64)>,
    ) -> Result<Loss, Exhausted> {
        let mut loss = Loss { hit: self.look_up_hits(split, lives, width, open)?, missed: missed_floor };

        let misses_go_first = tries > 1 && cutoff < ranking.total / FEW && loss.total() < cutoff && lives > 1;
        if misses_go_first {
            self.table.list_misses(set, probe, split);
            loss.missed = loss.missed.max(self.losses(split.missed(), lives - 1, cutoff - loss.hit, width)?.cost);
        }

        // The hit parts that the cache left open, largest first.
        if loss.total() < cutoff && !open.is_empty() {
            split.list_hits();
            open.sort_unstable_by_key(|&(part, _)| Reverse(split.hit_parts()[part as usize].size));
            for &(part, known) in open.iter() {
                if loss.total() >= cutoff {
                    break;
                }
                let members = split.members(&split.hit_parts()[part as usize]);
                let (survey, key) = self.survey(members, lives, width.question)?;
                loss.hit -= known;
                loss.hit += self.expand(members, &survey, &key, known, cutoff - loss.total(), width)?.cost;
            }
        }

        // The missed part, which on the last life is lost whole.
        if loss.total() < cutoff && lives == 1 {
            loss.missed = ranking.total - hit;
        } else if loss.total() < cutoff {
            if !misses_go_first {
                self.table.list_misses(set, probe, split);
            }
            loss.missed = self.losses(split.missed(), lives - 1, cutoff - loss.hit, width)?.cost;
        }
        Ok(loss)
    }

    /// The sum of the cache's bounds for the hit parts. It lists in `open` the parts whose bound is not exact.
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
            let known = self.known(&Key { first: part.first, live: part.live, lives, question: width.question as u8 });
            cost += known.cost;
            open[left] = (index, known.cost);
            left += usize::from(known.best.is_none());
        }
        open.truncate(left);
        Ok(cost)
    }
}
