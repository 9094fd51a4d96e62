//! The placements that are still open, counted through all 256 cells at once.

use std::sync::LazyLock;

use super::cells::Cells;
use super::fleets::Fleet;
use crate::ships::shape::Shape;

pub(super) const SHIPS: usize = 7;
pub(super) const SHIP_CELLS: usize = 4;
pub(super) const FLEET_CELLS: usize = SHIPS * SHIP_CELLS;
/// The different ways to turn a ship, over all seven.
pub(super) const ROTATIONS: usize = 19;

/// One way to turn one ship. A placement is a rotation and its anchor, the top left of its bounding box.
pub(super) struct Rotation {
    pub ship: usize,
    pub offsets: [(usize, usize); SHIP_CELLS],
}

pub(super) static FLEET: LazyLock<Vec<Rotation>> = LazyLock::new(|| {
    let rotation = |ship, shape: Shape| Rotation { ship, offsets: std::array::from_fn(|cell| shape.cells()[cell]) };
    let shapes = Shape::tetrominoes().into_iter().enumerate();
    shapes.flat_map(|(ship, shape)| shape.rotations().into_iter().map(move |shape| rotation(ship, shape))).collect()
});

pub(super) struct Options {
    /// For each rotation, where it fits.
    pub anchors: [Cells; ROTATIONS],
    per_ship: [usize; SHIPS],
    /// How many pass through each cell, one binary digit a plane, lowest first. The top plane sticks once set.
    through: [Cells; 5],
}

impl Options {
    #[inline(always)]
    pub fn new(fleet: &[Rotation], free: Cells, unused: Fleet) -> Self {
        let mut options = Self { anchors: [Cells::NONE; ROTATIONS], per_ship: [0; SHIPS], through: [Cells::NONE; 5] };
        let free = free.padded();
        for (rotation, anchors) in fleet.iter().zip(&mut options.anchors) {
            if unused >> rotation.ship & 1 == 0 {
                continue;
            }
            *anchors = rotation.offsets.iter().fold(!Cells::NONE, |anchors, &at| anchors & free.moved_back(at));
            options.per_ship[rotation.ship] += anchors.count();
            let anchors = anchors.padded();
            for offset in rotation.offsets {
                // Adds one to the count of every covered cell at once, as a ripple-carry adder does.
                let [digits @ .., many] = &mut options.through;
                let mut carry = anchors.moved(offset);
                for digit in digits {
                    let next = *digit & carry;
                    *digit = *digit ^ carry;
                    carry = next;
                }
                *many = *many | carry;
            }
        }
        options
    }

    pub fn coverable(&self) -> Cells {
        self.through.iter().fold(Cells::NONE, |cells, &plane| cells | plane)
    }

    /// The unused ship with the fewest placements, and how many.
    pub fn tightest_ship(&self, unused: Fleet) -> (usize, usize) {
        let ships = self.per_ship.into_iter().enumerate().filter(|(ship, _)| unused >> ship & 1 != 0);
        ships.min_by_key(|&(_, placements)| placements).expect("a ship is unused")
    }

    /// The cell of `among` with the fewest placements through it, and roughly how many.
    pub fn tightest_cell(&self, mut among: Cells) -> Option<((usize, usize), usize)> {
        let mut count = 0;
        for (digit, &plane) in self.through.iter().enumerate().rev() {
            if (among & !plane).is_empty() {
                count |= 1 << digit;
                if digit == self.through.len() - 1 {
                    break;
                }
            } else {
                among = among & !plane;
            }
        }
        Some((among.iter().next()?, count))
    }
}
