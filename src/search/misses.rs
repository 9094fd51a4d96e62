//! The search for the fewest misses, among the strategies that lose the least.

use super::cache::{Bound, Question};
use super::losses::Width;
use super::ranking::Ranking;
use super::row::Class;
use super::solver::{Frame, Incumbent, Solver};
use super::split::Split;
use super::turns::Turn;
use crate::Exhausted;

/// A lower bound on the weighted misses: the weight that cannot be won before one miss, plus that for two, and so on.
#[inline(always)]
fn misses_floor(lives: u8, weight: u64, ranking: &Ranking) -> u64 {
    (1..=lives).map(|misses| weight.saturating_sub(ranking.reach(misses))).take_while(|&left| left > 0).sum()
}

impl<C: Class, const G: usize> Solver<'_, C, G> {
    /// The fewest weighted misses if that is below `limit`, or else a lower bound that is at least `limit`.
    /// A limit of 0 asks for a quick lower bound.
    pub fn misses(&mut self, set: &[u32], lives: u8, limit: u64) -> Result<Bound, Exhausted> {
        if lives == 0 || set.len() <= 1 {
            return Ok(Bound::default());
        }
        // More lives than candidates change nothing.
        let lives = lives.min(set.len().try_into().unwrap_or(u8::MAX));
        let (survey, key) = self.survey(set, lives, Question::Misses)?;
        let known = self.known(&key);
        if known.best.is_some() || known.cost >= limit.max(1) {
            return Ok(known);
        }
        let started = self.meter.spent();
        self.with_frame(|solver, frame| {
            solver.table.rank(set, &survey, &mut frame.ranking);
            let floor = known.cost.max(misses_floor(lives, frame.ranking.total, &frame.ranking));
            if floor >= limit {
                return Ok(Bound { cost: floor, best: None });
            }
            let bound = solver.try_probes_for_misses(set, lives, floor, limit, frame)?;
            solver.cache.put(&key, bound, solver.meter.spent() - started);
            Ok(bound)
        })
    }

    /// Finds the best probe for a ranked set, by branch and bound.
    fn try_probes_for_misses(
        &mut self,
        set: &[u32],
        lives: u8,
        floor: u64,
        limit: u64,
        Frame { ranking, split, floors, .. }: &mut Frame<G>,
    ) -> Result<Bound, Exhausted> {
        let mut least_lost = None;
        let mut best = Incumbent::new(limit);
        let mut turns = self.turns(set, ranking);
        while let Some(turn @ Turn { probe, hit, .. }) = turns.next() {
            let cutoff = best.cutoff();
            let missed = ranking.total - hit;
            let missed_floor = missed + misses_floor(lives - 1, missed, ranking);
            if !self.split_unless_ruled_out(set, &turn, missed_floor, &mut best, &mut turns, split)? {
                continue;
            }
            split.list_hits();
            self.table.list_misses(set, probe, split);

            // A quick bound for each part comes first, since together they may rule the probe out.
            let mut cost = missed;
            floors.clear();
            for (part, lives) in split.parts(lives) {
                floors.push(self.misses(part, lives, 0)?.cost);
                cost += floors[floors.len() - 1];
            }
            // Only the probes that lose the least compete on misses. A sure hit is always one of them.
            if cost < cutoff && missed > 0 {
                let least_lost = match least_lost {
                    Some(lost) => lost,
                    None => *least_lost.insert(self.losses(set, lives, u64::MAX, Width::ALL)?.cost),
                };
                if !self.loses_at_most(least_lost, split, lives)? {
                    continue;
                }
            }
            // A search then replaces each part's bound, for as long as the probe could still be the best.
            for ((part, lives), floor) in split.parts(lives).zip(&*floors) {
                if cost < cutoff {
                    cost -= floor;
                    cost += self.misses(part, lives, cutoff - cost)?.cost.max(*floor);
                }
            }
            best.update(probe, cost);
            if best.meets(floor) || missed == 0 {
                break;
            }
        }
        Ok(best.finish(floor))
    }

    fn loses_at_most(&mut self, mut allowed: u64, split: &Split<G>, lives: u8) -> Result<bool, Exhausted> {
        for (part, lives) in split.parts(lives) {
            match allowed.checked_sub(self.losses(part, lives, allowed + 1, Width::ALL)?.cost) {
                Some(left) => allowed = left,
                None => return Ok(false),
            }
        }
        Ok(true)
    }
}
