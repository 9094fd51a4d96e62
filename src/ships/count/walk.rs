//! Lays ships one by one: first over the cells known to be ships, then in open water.

use super::{Heat, Problem, lines};
use crate::Exhausted;
use crate::budget::Meter;
use crate::ships::sea::Placement;

/// Some ships laid so far.
pub(in crate::ships) struct Laid<'a> {
    pub ships: Vec<&'a Placement>,
    /// For each kind, how many are still to be laid.
    pub left: Vec<u8>,
    /// For each cell, how many of the ships keep others off it. An allowed placement never borders on a required
    /// cell, so a required cell is covered just if it is blocked.
    blocked: Vec<u8>,
}

impl<'a> Laid<'a> {
    pub fn new(problem: &Problem) -> Self {
        Self { ships: Vec::new(), left: problem.sea.copies(), blocked: vec![0; problem.sea.area()] }
    }

    #[inline]
    pub fn fits(&self, placement: &Placement) -> bool {
        self.left[placement.kind] > 0
            && placement.cells.iter().fold(0, |any, &spot| any | self.blocked[usize::from(spot)]) == 0
    }

    pub fn push(&mut self, placement: &'a Placement) {
        placement.footprint().for_each(|spot| self.blocked[spot] += 1);
        self.left[placement.kind] -= 1;
        self.ships.push(placement);
    }

    pub fn pop(&mut self) -> Option<&'a Placement> {
        let placement = self.ships.pop()?;
        placement.footprint().for_each(|spot| self.blocked[spot] -= 1);
        self.left[placement.kind] += 1;
        Some(placement)
    }

    pub fn is_blocked(&self, spot: u16) -> bool {
        self.blocked[usize::from(spot)] > 0
    }
}

struct Walk<'a, 'p> {
    problem: &'p Problem<'a>,
    laid: Laid<'a>,
    meter: &'p mut Meter,
    heat: Vec<u128>,
    /// If arrangements are wanted one by one: those found, and how many are enough.
    listed: Option<(Vec<Vec<&'a Placement>>, usize)>,
}

pub(in crate::ships) fn heat(problem: &Problem, meter: &mut Meter) -> Result<Heat, Exhausted> {
    let mut walk = Walk { problem, laid: Laid::new(problem), meter, heat: vec![0; problem.sea.area()], listed: None };
    Ok(Heat::exact(walk.cover_hits(0)?, walk.heat))
}

/// Up to `enough` arrangements.
pub(in crate::ships) fn list<'a>(
    problem: &Problem<'a>,
    enough: usize,
    meter: &mut Meter,
) -> Result<Vec<Vec<&'a Placement>>, Exhausted> {
    let listed = Some((Vec::new(), enough));
    let mut walk = Walk { problem, laid: Laid::new(problem), meter, heat: vec![0; problem.sea.area()], listed };
    walk.cover_hits(0)?;
    Ok(walk.listed.unwrap_or_default().0)
}

impl<'a> Walk<'a, '_> {
    /// The required cells before `from` are covered.
    fn cover_hits(&mut self, from: usize) -> Result<u128, Exhausted> {
        let required = &self.problem.required;
        let Some(next) = (from..required.len()).find(|&index| !self.laid.is_blocked(required[index].0)) else {
            return self.fill_open_water();
        };
        self.try_each(&required[next].1, |walk, _| walk.cover_hits(next + 1))
    }

    fn fill_open_water(&mut self) -> Result<u128, Exhausted> {
        let sea = self.problem.sea;
        let ships: usize = self.laid.left.iter().map(|&left| usize::from(left)).sum();
        if self.listed.is_some() || !(2..=lines::MOST_SHIPS).contains(&ships) || !lines::suits(sea) {
            return self.lay_freely(0, 0);
        }
        let lengths: Vec<usize> =
            (0..).zip(&self.laid.left).flat_map(|(kind, &left)| vec![sea.size(kind); left.into()]).collect();
        let open: Vec<bool> =
            (0..).zip(&self.problem.unshot).map(|(spot, &unshot)| unshot && !self.laid.is_blocked(spot)).collect();
        lines::count(sea, &open, &lengths, &mut self.heat, self.meter)
    }

    /// Equal ships are laid in the order of their placements, from `from` on, so that each set is met once.
    fn lay_freely(&mut self, kind: usize, from: usize) -> Result<u128, Exhausted> {
        match self.laid.left.get(kind) {
            None => {
                self.listed.iter_mut().for_each(|(found, _)| found.push(self.laid.ships.clone()));
                Ok(1)
            }
            Some(0) => self.lay_freely(kind + 1, 0),
            Some(_) => {
                self.try_each(&self.problem.free[kind][from..], |walk, index| walk.lay_freely(kind, from + index + 1))
            }
        }
    }

    fn try_each(
        &mut self,
        placements: &[&'a Placement],
        mut go_on: impl FnMut(&mut Self, usize) -> Result<u128, Exhausted>,
    ) -> Result<u128, Exhausted> {
        self.meter.spend(4 + placements.len())?;
        let is_last = self.laid.left.iter().map(|&left| usize::from(left)).sum::<usize>() == 1;
        let mut total = 0;
        for (index, placement) in placements.iter().enumerate() {
            if self.listed.as_ref().is_some_and(|(found, enough)| found.len() >= *enough) {
                break;
            }
            if !self.laid.fits(placement) {
                continue;
            }
            // The last ship in open water needs no laying to be counted.
            let count = if is_last
                && self.listed.is_none()
                && placement.cells.iter().all(|&spot| self.problem.unshot[usize::from(spot)])
            {
                1
            } else {
                self.meter.spend(4 + placement.cells.len() + placement.halo.len())?;
                self.laid.push(placement);
                let count = go_on(self, index);
                self.laid.pop();
                count?
            };
            placement.cells.iter().for_each(|&spot| self.heat[usize::from(spot)] += count);
            total += count;
        }
        Ok(total)
    }
}
