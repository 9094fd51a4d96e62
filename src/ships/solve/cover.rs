//! A quick test that cuts the search for layouts: could the unused ships cover the remaining hits, if they were
//! allowed to overlap on cells that are not hits?

use rustc_hash::{FxBuildHasher, FxHashMap};

/// A set of the board's hits.
pub(super) type Hits = u32;
/// A set of the seven ships.
pub(super) type Fleet = u8;

/// Bounds the memory that one board takes.
const MOST_REMEMBERED: usize = 100_000;

/// The placements that cover one set of hits.
#[derive(Clone, Copy)]
struct Placements {
    hits: Hits,
    size: u8,
    ships: Fleet,
}

pub(super) struct Cover {
    /// By their first hit, and largest first.
    options: [Vec<Placements>; Hits::BITS as usize],
    /// For each hit, those that one ship can cover along with it.
    near: [Hits; Hits::BITS as usize],
    known: FxHashMap<u64, bool>,
}

impl Cover {
    pub fn new() -> Self {
        // Sized for a typical board, on which growing step by step would take a tenth of the time.
        let known = FxHashMap::with_capacity_and_hasher(800, FxBuildHasher);
        Self { options: Default::default(), near: Default::default(), known }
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
        self.least_ships(needed) <= unused.count_ones() && self.search(needed, needed.count_ones(), unused)
    }

    fn search(&mut self, needed: Hits, count: u32, unused: Fleet) -> bool {
        if needed == 0 {
            return true;
        }
        let key = u64::from(needed) << 8 | u64::from(unused);
        if let Some(&known) = self.known.get(&key) {
            return known;
        }
        let (first, others) = (needed.trailing_zeros() as usize, unused.count_ones() - 1);
        let mut possible = false;
        for index in 0..self.options[first].len() {
            let Placements { hits, size, ships } = self.options[first][index];
            if possible || count > u32::from(size) + 4 * others {
                break;
            }
            possible = hits & !needed == 0
                && ships & unused != 0
                && self.least_ships(needed ^ hits) <= others
                && members(u32::from(ships & unused))
                    .any(|ship| self.search(needed ^ hits, count - u32::from(size), unused ^ 1 << ship));
        }
        if self.known.len() == MOST_REMEMBERED {
            self.known.clear();
        }
        self.known.insert(key, possible);
        possible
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

fn members(mut set: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let member = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        member
    })
}
