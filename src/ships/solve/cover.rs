//! A quick test that cuts the search for layouts: could the unused ships cover the remaining hits, if they were
//! allowed to overlap on cells that are not hits?

use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::bits::members;

/// A set of the board's hits.
pub(super) type Hits = u32;
/// A set of the seven ships.
pub(super) type Fleet = u8;

/// Bounds the memory that one board takes.
const MOST_REMEMBERED: usize = 20_000;

/// The placements that cover one set of hits.
#[derive(Clone, Copy)]
struct Placements {
    hits: Hits,
    size: u8,
    ships: Fleet,
}

/// What is known of covering one set of hits, with a bit for each [`Fleet`].
struct Known {
    needed: Hits,
    least_ships: u32,
    tried: [u64; 2],
    possible: [u64; 2],
}

pub(super) struct Cover {
    /// By their first hit, and largest first.
    options: [Vec<Placements>; Hits::BITS as usize],
    /// For each hit, those that one ship can cover along with it.
    near: [Hits; Hits::BITS as usize],
    /// Where each set of hits is in `known`.
    index: FxHashMap<Hits, u32>,
    known: Vec<Known>,
}

impl Cover {
    pub fn new() -> Self {
        // Sized for a typical board, on which growing step by step would take a tenth of the time.
        let index = FxHashMap::with_capacity_and_hasher(400, FxBuildHasher);
        Self { options: Default::default(), near: Default::default(), index, known: Vec::with_capacity(400) }
    }

    pub fn add(&mut self, ship: usize, hits: Hits) {
        let options = &mut self.options[hits.trailing_zeros() as usize];
        if let Some(option) = options.iter_mut().find(|option| option.hits == hits) {
            option.ships |= 1 << ship;
            return;
        }
        let size = hits.count_ones() as u8;
        options
            .insert(options.partition_point(|option| option.size >= size), Placements { hits, size, ships: 1 << ship });
        members(hits).for_each(|hit| self.near[hit] |= hits);
    }

    pub fn is_possible(&mut self, needed: Hits, unused: Fleet) -> bool {
        if self.known.len() > MOST_REMEMBERED {
            self.known.clear();
            self.index.clear();
        }
        let at = self.entry(needed);
        self.search(at, unused, unused.count_ones())
    }

    /// The same hits are left by many choices of ships, which so share one look-up and one bound.
    #[inline]
    fn entry(&mut self, needed: Hits) -> usize {
        if let Some(&at) = self.index.get(&needed) {
            return at as usize;
        }
        self.index.insert(needed, self.known.len() as u32);
        self.known.push(Known { needed, least_ships: self.least_ships(needed), tried: [0; 2], possible: [0; 2] });
        self.known.len() - 1
    }

    #[inline]
    fn search(&mut self, at: usize, unused: Fleet, ships: u32) -> bool {
        let (known, word, bit) = (&self.known[at], usize::from(unused / 64 % 2), 1 << (unused % 64));
        if known.least_ships > ships || known.needed == 0 || known.tried[word] & bit != 0 {
            return known.needed == 0 || known.possible[word] & bit != 0;
        }
        let possible = self.cover_first_hit(known.needed, unused, ships - 1);
        self.known[at].tried[word] |= bit;
        self.known[at].possible[word] |= if possible { bit } else { 0 };
        possible
    }

    fn cover_first_hit(&mut self, needed: Hits, unused: Fleet, others: u32) -> bool {
        let (first, count) = (needed.trailing_zeros() as usize, needed.count_ones());
        for index in 0..self.options[first].len() {
            let Placements { hits, size, ships } = self.options[first][index];
            if count > u32::from(size) + 4 * others {
                break;
            }
            if (hits & !needed == 0) & (ships & unused != 0) {
                let rest = self.entry(needed ^ hits);
                if members(ships & unused).any(|ship| self.search(rest, unused ^ 1 << ship, others)) {
                    return true;
                }
            }
        }
        false
    }

    /// Each cluster of hits needs its own ships: a quarter of its size, and one for each hit of a scattered subset.
    fn least_ships(&self, mut needed: Hits) -> u32 {
        let mut ships = 0;
        while needed != 0 {
            let (mut cluster, mut frontier) = (0, needed & needed.wrapping_neg());
            let (mut size, mut scattered, mut shadowed) = (0u32, 0, 0);
            while frontier != 0 {
                let hit = frontier.trailing_zeros();
                let near = self.near[hit as usize % 32];
                let is_apart = shadowed >> hit & 1 == 0;
                scattered += u32::from(is_apart);
                shadowed |= if is_apart { near } else { 0 };
                cluster |= 1 << hit;
                size += 1;
                frontier = (frontier | near) & needed & !cluster;
            }
            ships += scattered.max(size.div_ceil(4));
            needed ^= cluster;
        }
        ships
    }
}
