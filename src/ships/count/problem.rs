use crate::ships::order;
use crate::ships::position::Seen;
use crate::ships::sea::{Placement, Sea, Spot};
use crate::ships::{Position, Report};

/// A position reduced to what counting needs: choose placements that do not clash and that cover the required cells.
#[derive(Clone)]
pub(in crate::ships) struct Problem<'a> {
    pub sea: &'a Sea,
    /// For each kind of ship, its allowed placements that cover no required cell.
    pub free: Vec<Vec<&'a Placement>>,
    /// The cells known to be ships, each with the allowed placements through it, the most constrained first.
    pub required: Vec<(Spot, Vec<&'a Placement>)>,
    /// The cells that are not yet shot.
    pub unshot: Vec<bool>,
    /// The lengths that came with sinkings.
    pub told_sunk: Vec<u16>,
}

impl<'a> Problem<'a> {
    pub fn new(position: &'a Position) -> Self {
        let sea = &*position.sea;
        let mut free = vec![Vec::new(); sea.rules.fleet.kinds.len()];
        let mut required: Vec<(Spot, Vec<_>)> =
            (0..).zip(&position.seen).filter(|(_, seen)| seen.is_ship()).map(|(spot, _)| (spot, Vec::new())).collect();
        for placement in sea.placements.iter().filter(|placement| position.allows(placement)) {
            let mut is_free = true;
            for spot in placement.cells.iter().filter(|&&spot| position.seen[usize::from(spot)].is_ship()) {
                let index = required.partition_point(|(other, _)| other < spot);
                required[index].1.push(placement);
                is_free = false;
            }
            if is_free {
                free[placement.kind].push(placement);
            }
        }
        order::sort_by_key(&mut required, |(_, through)| through.len());
        let unshot = position.seen.iter().map(|&seen| seen == Seen::Unshot).collect();
        let told = |&(_, report)| if let Report::Sunk(length) = report { length } else { None };
        Self { sea, free, required, unshot, told_sunk: position.log.iter().filter_map(told).collect() }
    }

    /// Every allowed placement, once.
    pub fn placements(&self) -> impl Iterator<Item = &'a Placement> {
        let is_first_hit = |placement: &Placement, spot| {
            placement.cells.iter().find(|&&cell| !self.unshot[usize::from(cell)]) == Some(spot)
        };
        let on_hits = self
            .required
            .iter()
            .flat_map(move |(spot, through)| through.iter().filter(move |placement| is_first_hit(placement, spot)));
        self.free.iter().flatten().chain(on_hits).copied()
    }

    pub fn is_too_small(&self) -> bool {
        let cells = self.sea.rules.fleet.cells();
        self.required.len() > cells
            || self.required.len() + self.unshot.iter().filter(|&&unshot| unshot).count() < cells
    }
}
