//! Numbers a board's placements, so that any set of them is a few words of bits.
//!
//! Each kind of ship starts at a whole word. With 140 placements of one kind and 100 of the next:
//!
//! ```text
//! word    0       1        2          3         4
//! ids     0..64   64..128  128..140   192..256  256..292
//! kind    0       0        0          1         1
//! ```

use std::ops::Range;
use std::sync::Arc;

use crate::ships::Cell;
use crate::ships::sea::{Placement, Sea, Spot};

/// A placement's bit in a set.
pub(in crate::ships) type PlacementId = u32;

/// Bounds the memory of [`Neighbours`] on the largest boards: 16 MiB.
const MOST_KEPT_WORDS: usize = 2 << 20;

#[derive(Debug)]
pub(in crate::ships) struct Numbering {
    pub sea: Arc<Sea>,
    /// The length of a set of placements.
    pub words: usize,
    /// For each ship of the fleet, the words that hold the placements of its kind.
    pub words_of_ship: Vec<Range<usize>>,
    /// For each id, its index in the sea's placements. `None` fills up a kind's last word.
    placements: Vec<Option<u32>>,
    /// The other way round.
    ids: Vec<PlacementId>,
    /// For each cell, the set of placements that cover it.
    through: Vec<u64>,
}

impl Numbering {
    pub fn new(sea: Arc<Sea>) -> Self {
        let mut placements = Vec::new();
        let mut words_of_ship = Vec::new();
        for (kind, copies) in sea.copies().into_iter().enumerate() {
            let start = placements.len() / 64;
            let of_kind = (0..).zip(&sea.placements).filter(|(_, placement)| placement.kind == kind);
            placements.extend(of_kind.map(|(index, _)| Some(index)));
            placements.resize(placements.len().next_multiple_of(64), None);
            words_of_ship.extend(std::iter::repeat_n(start..placements.len() / 64, copies.into()));
        }
        let words = placements.len() / 64;
        let ids = (0..).zip(&placements).filter_map(|(id, index)| index.and(Some(id))).collect();
        let mut numbering = Self { sea, words, words_of_ship, placements, ids, through: Vec::new() };
        let mut through = vec![0; numbering.sea.area() * words];
        for (id, placement) in numbering.all() {
            for &spot in &placement.cells {
                insert(&mut through[usize::from(spot) * words..], id);
            }
        }
        numbering.through = through;
        numbering
    }

    pub fn ships(&self) -> usize {
        self.words_of_ship.len()
    }

    /// In the order of the sea's placements.
    pub fn all(&self) -> impl Iterator<Item = (PlacementId, &Placement)> {
        (0..).zip(&self.placements).filter_map(|(id, &index)| Some((id, &self.sea.placements[index? as usize])))
    }

    pub fn id(&self, placement: &Placement) -> PlacementId {
        self.ids[placement.index]
    }

    #[inline(always)]
    pub fn placement(&self, id: PlacementId) -> &Placement {
        &self.sea.placements[self.placements[id as usize].expect("no set holds a filler") as usize]
    }

    #[inline(always)]
    pub fn through(&self, spot: Spot) -> &[u64] {
        &self.through[usize::from(spot) * self.words..][..self.words]
    }
}

#[inline(always)]
pub(super) fn contains(set: &[u64], id: PlacementId) -> bool {
    set[id as usize / 64] >> (id % 64) & 1 != 0
}

pub(super) fn insert(set: &mut [u64], id: PlacementId) {
    set[id as usize / 64] |= 1 << (id % 64);
}

/// How near to a ship another may be said to lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::ships) enum Reach {
    /// Where the rules forbid it.
    Clash,
    Side,
    /// By a side or a corner.
    Corner,
    /// With at most one cell between them.
    Gap,
}

impl Reach {
    pub const COUNT: usize = 4;

    fn spots(self, placement: &Placement, sea: &Sea) -> Vec<Spot> {
        // The most rows or columns away, and the most of both together.
        let (most, most_in_all) = match self {
            Self::Clash => return placement.footprint().map(|spot| spot as Spot).collect(),
            Self::Side => (1, 1),
            Self::Corner => (1, 2),
            Self::Gap => (2, 4),
        };
        let mut spots = Vec::new();
        for cell in placement.cells.iter().map(|&spot| sea.cell(spot)) {
            for row in cell.row.saturating_sub(most)..=cell.row + most {
                for col in cell.col.saturating_sub(most)..=cell.col + most {
                    if row.abs_diff(cell.row) + col.abs_diff(cell.col) <= most_in_all {
                        spots.extend(sea.spot(Cell { row, col }));
                    }
                }
            }
        }
        spots.sort_unstable();
        spots.dedup();
        spots
    }
}

/// For each placement, the set of those within each reach of it. A set is worked out when first needed.
#[derive(Clone, Debug)]
pub(super) struct Neighbours {
    /// Where each set starts in `sets`.
    starts: Vec<[Option<u32>; Reach::COUNT]>,
    sets: Vec<u64>,
}

impl Neighbours {
    pub fn new(numbering: &Numbering) -> Self {
        Self { starts: vec![[None; Reach::COUNT]; 64 * numbering.words], sets: Vec::new() }
    }

    #[inline(always)]
    pub fn of(&mut self, id: PlacementId, reach: Reach, numbering: &Numbering) -> &[u64] {
        let start = match self.starts[id as usize][reach as usize] {
            Some(start) => start as usize,
            None => self.work_out(id, reach, numbering),
        };
        &self.sets[start..][..numbering.words]
    }

    #[cold]
    fn work_out(&mut self, id: PlacementId, reach: Reach, numbering: &Numbering) -> usize {
        if self.sets.len() > MOST_KEPT_WORDS {
            self.sets.clear();
            self.starts.fill([None; Reach::COUNT]);
        }
        let start = self.sets.len();
        self.sets.resize(start + numbering.words, 0);
        for spot in reach.spots(numbering.placement(id), &numbering.sea) {
            for (word, through) in self.sets[start..].iter_mut().zip(numbering.through(spot)) {
                *word |= through;
            }
        }
        self.starts[id as usize][reach as usize] = Some(start as u32);
        start
    }
}
