//! A quick test that cuts the search for layouts: could the unused ships cover the remaining hits, if they were
//! allowed to overlap on cells that are not hits?
//!
//! The search picks the hits that the next ship covers, but not the ship. It carries every choice of ships that could
//! be left, so that a dead end is met once and not once for each choice.

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::fleets::{self, Fleet, Fleets};
use super::options::SHIP_CELLS;
use crate::bits::members;

/// A set of the board's hits.
pub(super) type Hits = u32;

/// Bounds the memory that one board takes.
const MOST_REMEMBERED: usize = 20_000;
/// Options are grouped by their first hit, and then by their 0 to 3 cells that are no hits.
const GROUPS: usize = SHIP_CELLS * Hits::BITS as usize;
/// The sets of hits met on a typical board, where growing step by step would take a tenth of the time.
const USUAL_SETS: usize = 400;

/// The ships that can cover one set of hits and no others.
#[derive(Clone, Copy, Default)]
struct Placements {
    hits: Hits,
    ships: Fleet,
    spare_cells: u8,
}

impl Placements {
    fn group(&self) -> usize {
        SHIP_CELLS * self.hits.trailing_zeros() as usize + usize::from(self.spare_cells)
    }
}

/// One entry for each set of hits. With a general hash map, a typical board takes a tenth longer.
fn merged(placements: &[(Hits, Fleet)]) -> Vec<Placements> {
    // Over the 76 placements through each of 28 hits.
    const SLOTS: usize = 1 << 12;
    /// 2^32 over the golden ratio, for Fibonacci hashing.
    const SCATTER: u32 = 0x9e37_79b9;
    debug_assert!(placements.len() < SLOTS);
    // For each slot, 0 or 1 more than its index in `distinct`.
    let mut numbers = [0u16; SLOTS];
    let mut distinct = Vec::<Placements>::with_capacity(placements.len());
    for &(hits, ship) in placements {
        let mut slot = (hits.wrapping_mul(SCATTER) >> (Hits::BITS - SLOTS.ilog2())) as usize;
        while numbers[slot] != 0 && distinct[usize::from(numbers[slot]) - 1].hits != hits {
            slot = (slot + 1) % SLOTS;
        }
        if numbers[slot] == 0 {
            distinct.push(Placements { hits, ships: 0, spare_cells: SHIP_CELLS as u8 - hits.count_ones() as u8 });
            numbers[slot] = distinct.len() as u16;
        }
        distinct[usize::from(numbers[slot]) - 1].ships |= ship;
    }
    distinct
}

/// What is known of covering one set of hits.
#[derive(Clone, Copy)]
struct Known {
    possible: Fleets,
    impossible: Fleets,
}

pub(super) struct Cover {
    options: Vec<Placements>,
    /// Where each group starts in `options`.
    starts: [u16; GROUPS + 1],
    /// For each hit, those that one ship can cover along with it.
    near: [Hits; Hits::BITS as usize],
    /// Where each set of hits is in `known`.
    index: FxHashMap<Hits, u32>,
    known: Vec<Known>,
}

impl Cover {
    /// From every placement that covers a hit.
    pub fn new(placements: &[(Hits, Fleet)]) -> Self {
        let distinct = merged(placements);
        let mut starts = [0; GROUPS + 1];
        let mut near = [0; Hits::BITS as usize];
        for option in &distinct {
            starts[option.group()] += 1;
            // Always four steps, the last hit repeated, since a loop of varying length is mispredicted.
            let mut hits = option.hits;
            for _ in 0..SHIP_CELLS {
                near[(hits.trailing_zeros() % Hits::BITS) as usize] |= option.hits;
                hits = std::hint::select_unpredictable(hits & (hits - 1) == 0, hits, hits & (hits - 1));
            }
        }
        for group in 0..GROUPS {
            starts[group + 1] += starts[group];
        }
        let mut options = vec![Placements::default(); distinct.len()];
        for option in distinct.into_iter().rev() {
            starts[option.group()] -= 1;
            options[usize::from(starts[option.group()])] = option;
        }
        let index = FxHashMap::with_capacity_and_hasher(USUAL_SETS, FxBuildHasher);
        Self { options, starts, near, index, known: Vec::with_capacity(USUAL_SETS) }
    }

    pub fn is_possible(&mut self, needed: Hits, unused: Fleet) -> bool {
        if self.known.len() > MOST_REMEMBERED {
            self.known.clear();
            self.index.clear();
        }
        let spare = (SHIP_CELLS as u32 * unused.count_ones()).checked_sub(needed.count_ones());
        spare.is_some_and(|spare| self.search(needed, 1 << unused, spare) != 0)
    }

    /// Some fleets that can cover `needed`, one of `wanted` among them, or else none. Each of `wanted` has `spare`
    /// cells more than there are hits.
    #[inline(always)]
    fn search(&mut self, needed: Hits, wanted: Fleets, spare: u32) -> Fleets {
        if needed == 0 {
            return Fleets::MAX;
        }
        let at = self.index.get(&needed).copied().unwrap_or_else(|| {
            self.known.push(Known { possible: 0, impossible: fleets::smaller_than(self.least_ships(needed)) });
            self.index.insert(needed, self.known.len() as u32 - 1);
            self.known.len() as u32 - 1
        }) as usize;
        match self.known[at] {
            Known { possible, .. } if wanted & possible != 0 => possible,
            Known { impossible, .. } if wanted & !impossible == 0 => 0,
            Known { impossible, .. } => self.cover_first_hit(at, needed, wanted & !impossible, spare),
        }
    }

    fn cover_first_hit(&mut self, at: usize, needed: Hits, wanted: Fleets, spare: u32) -> Fleets {
        let group = SHIP_CELLS * needed.trailing_zeros() as usize;
        let [start, end] =
            [group, group + 1 + (spare as usize).min(SHIP_CELLS - 1)].map(|group| usize::from(self.starts[group]));
        for start in (start..end).step_by(64) {
            // Testing many before trying any keeps an unpredictable branch out of the loop.
            let options = self.options[start..end.min(start + 64)].iter().rev();
            let fitting = options.fold(0, |fitting, option| fitting << 1 | u64::from(option.hits & !needed == 0));
            for index in members(fitting) {
                let option = self.options[start + index];
                let found = match fleets::without_one(wanted, option.ships) {
                    0 => 0,
                    left => self.search(needed ^ option.hits, left, spare - u32::from(option.spare_cells)),
                };
                if found != 0 {
                    self.known[at].possible |= fleets::with_one(found, option.ships);
                    return self.known[at].possible;
                }
            }
        }
        self.known[at].impossible |= wanted;
        0
    }

    /// Each cluster of hits needs its own ships: a quarter of its size, and one for each hit of a scattered subset.
    fn least_ships(&self, mut needed: Hits) -> u32 {
        let mut ships = 0;
        while needed != 0 {
            let lowest_hit = needed & needed.wrapping_neg();
            let mut frontier = lowest_hit;
            let mut cluster = 0;
            let mut size = 0u32;
            let mut scattered = 0;
            // The hits that could share a ship with a scattered one.
            let mut shadowed = 0;
            while frontier != 0 {
                let hit = frontier.trailing_zeros();
                let near = self.near[(hit % Hits::BITS) as usize];
                let is_apart = shadowed >> hit & 1 == 0;
                scattered += u32::from(is_apart);
                shadowed |= if is_apart { near } else { 0 };
                cluster |= 1 << hit;
                size += 1;
                frontier = (frontier | near) & needed & !cluster;
            }
            ships += scattered.max(size.div_ceil(SHIP_CELLS as u32));
            needed ^= cluster;
        }
        ships
    }
}
