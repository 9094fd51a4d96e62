//! How the graph keeps count of the ships that are laid.
//!
//! The smallest kinds are the digits of a lane's number. The others have a field each in a node's key. For the fleet
//! 4,3,3,2,2,2,1,1,1,1:
//!
//! ```text
//! lane = 5 × (2s laid) + (1s laid)        0..20
//! key  = (4s left) << 2 | (3s left)
//! ```

use crate::Exhausted;
use crate::ships::sea::Sea;

/// Some of a node's lanes.
pub(super) type Lanes = u32;

pub(super) const MOST_LANES: usize = 24;

/// What laying one ship of a kind does to the count.
#[derive(Clone, Copy)]
pub(super) struct Digit {
    /// The lanes that have such a ship left.
    pub lanes: Lanes,
    /// How far those move up.
    pub shift: usize,
    /// The key's field, which must not be 0, and what is taken from it. Both are 0 for a kind in the lanes.
    pub field: u32,
    pub unit: u32,
    /// The ship's cells, if it is counted in the key.
    pub keyed_cells: u16,
}

pub(super) struct Digits {
    pub lanes: usize,
    /// The key before any ship is laid, and the cells of the ships in it.
    pub first_key: u32,
    pub keyed_cells: u16,
    of_kind: Vec<Digit>,
    /// At n, the lanes whose ships left have fewer than n cells. The last is every lane.
    with_fewer_cells: Vec<Lanes>,
}

impl Digits {
    /// Fails for a fleet of so many kinds that they do not fit a key.
    pub fn new(sea: &Sea, most_lanes: usize) -> Result<Self, Exhausted> {
        debug_assert!(most_lanes < Lanes::BITS as usize);
        let copies = sea.copies();
        let mut digits =
            Self { lanes: 1, first_key: 0, keyed_cells: 0, of_kind: Vec::new(), with_fewer_cells: Vec::new() };
        let mut lane_units = vec![None; copies.len()];
        for (unit, &copies) in lane_units.iter_mut().zip(&copies).rev() {
            if digits.lanes * (usize::from(copies) + 1) <= most_lanes {
                *unit = Some(digits.lanes);
                digits.lanes *= usize::from(copies) + 1;
            }
        }

        let mut cells_left = vec![0; digits.lanes];
        let mut key_bits = 0;
        for (kind, copies) in copies.into_iter().map(usize::from).enumerate() {
            let mut digit = digits.of(None);
            if let Some(unit) = lane_units[kind] {
                digit.shift = unit;
                for (lane, cells) in cells_left.iter_mut().enumerate() {
                    let left = copies - lane / unit % (copies + 1);
                    digit.lanes ^= Lanes::from(left == 0) << lane;
                    *cells += left * sea.size(kind);
                }
            } else {
                let width = copies.ilog2() + 1;
                digit.unit = 1u32.checked_shl(key_bits).filter(|_| key_bits + width <= u32::BITS).ok_or(Exhausted)?;
                digit.field = ((1 << width) - 1) * digit.unit;
                digit.keyed_cells = sea.size(kind) as u16;
                digits.first_key += copies as u32 * digit.unit;
                digits.keyed_cells += copies as u16 * digit.keyed_cells;
                key_bits += width;
            }
            digits.of_kind.push(digit);
        }
        for bound in 0..=cells_left[0] + 1 {
            let fewer = (0..).zip(&cells_left).filter(|(_, cells)| **cells < bound);
            digits.with_fewer_cells.push(fewer.map(|(lane, _)| 1 << lane).sum());
        }
        Ok(digits)
    }

    pub fn of(&self, kind: Option<usize>) -> Digit {
        match kind {
            Some(kind) => self.of_kind[kind],
            None => Digit { lanes: (1 << self.lanes) - 1, shift: 0, field: 0, unit: 0, keyed_cells: 0 },
        }
    }

    /// The lanes in which the ships left, with `keyed_cells` of them in the key, have from `least` to `most` cells.
    #[inline(always)]
    pub fn lanes_with_cells(&self, least: usize, most: usize, keyed_cells: u16) -> Lanes {
        let fewer = |bound: usize| {
            self.with_fewer_cells[bound.saturating_sub(keyed_cells.into()).min(self.with_fewer_cells.len() - 1)]
        };
        fewer(most + 1) & !fewer(least)
    }
}
