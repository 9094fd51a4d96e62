//! Bounds already proven, in a table that grows with the job and then forgets what was cheapest to find.

use super::table::Probes;

const MOST_BYTES: usize = 256 << 20;
const WAYS: usize = 4;

/// Identifies a question exactly, with no reliance on a hash.
///
/// A set that play can reach is all the candidates that answered some probes alike. Those probes no longer split
/// it, so it is just the candidates that agree with its first member on every probe that is not live.
#[derive(Clone, Copy)]
pub(super) struct Key<const G: usize> {
    pub first: u32,
    pub live: Probes<G>,
    pub lives: u8,
    /// Which quantity is asked for: below 8.
    pub question: u8,
}

/// A least cost: the true one with the probe that gets it, or else a lower bound.
#[derive(Clone, Copy, Default)]
pub(super) struct Bound {
    pub cost: u64,
    pub best: Option<u8>,
}

#[derive(Clone, Copy)]
struct Entry<const G: usize> {
    live: Probes<G>,
    first_and_lives: u32,
    /// From the top: cost (48 bits), probe (8), effort (4), exact (1), question (3).
    packed: u64,
}

impl<const G: usize> Entry<G> {
    const EMPTY: Self = Self { live: Probes::NONE, first_and_lives: 0, packed: 0 };

    #[inline(always)]
    fn is_for(&self, key: &Key<G>) -> bool {
        (self.live == key.live)
            & (self.first_and_lives == key.first << 8 | u32::from(key.lives))
            & (self.packed as u8 & 7 == key.question)
    }

    fn key(&self) -> Key<G> {
        let (first, lives) = (self.first_and_lives >> 8, self.first_and_lives as u8);
        Key { first, live: self.live, lives, question: self.packed as u8 & 7 }
    }

    /// 0 only when empty.
    fn effort(&self) -> u8 {
        self.packed as u8 >> 4
    }
}

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Bucket<const G: usize>([Entry<G>; WAYS]);

pub(super) struct Cache<const G: usize> {
    buckets: Vec<Bucket<G>>,
    filled: usize,
}

impl<const G: usize> Cache<G> {
    pub fn new() -> Self {
        Self { buckets: vec![Bucket([Entry::EMPTY; WAYS]); 16], filled: 0 }
    }

    #[inline(always)]
    fn index(&self, key: &Key<G>) -> usize {
        let seed = u64::from(key.first) << 32 | u64::from(key.lives) << 56 ^ u64::from(key.question) << 61;
        let mix = |hash: u64, &bits: &u32| (hash ^ u64::from(bits)).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29);
        let hash = key.live.0.iter().fold(seed, mix).wrapping_mul(0xd6e8_feb8_6659_fd93);
        (hash >> 32) as usize & (self.buckets.len() - 1)
    }

    #[inline(always)]
    pub fn get(&self, key: &Key<G>) -> Bound {
        let entries = &self.buckets[self.index(key)].0;
        let packed = entries.iter().fold(0, |found, entry| if entry.is_for(key) { entry.packed } else { found });
        Bound { cost: packed >> 16, best: (packed & 8 != 0).then_some((packed >> 8) as u8) }
    }

    /// `work` is what the bound cost to find.
    #[inline(always)]
    pub fn put(&mut self, key: &Key<G>, bound: Bound, work: u64) {
        if 2 * self.filled > WAYS * self.buckets.len() && 2 * size_of_val(&self.buckets[..]) <= MOST_BYTES {
            self.grow();
        }
        let effort = u64::from((work >> 5).max(1).ilog2() + 1).min(15);
        let best = bound.best.map_or(0, |probe| u64::from(probe) << 8 | 8);
        let packed = bound.cost << 16 | best | effort << 4 | u64::from(key.question);
        self.insert(key, Entry { live: key.live, first_and_lives: key.first << 8 | u32::from(key.lives), packed });
    }

    #[inline(always)]
    fn insert(&mut self, key: &Key<G>, new: Entry<G>) {
        let index = self.index(key);
        let entries = self.buckets[index].0.iter_mut();
        let slot =
            entries.min_by_key(|entry| if entry.is_for(key) { 0 } else { 1 + entry.effort() }).expect("WAYS > 0");
        self.filled += usize::from(slot.effort() == 0);
        *slot = new;
    }

    #[cold]
    fn grow(&mut self) {
        let larger = vec![Bucket([Entry::EMPTY; WAYS]); 2 * self.buckets.len()];
        self.filled = 0;
        for entry in std::mem::replace(&mut self.buckets, larger).iter().flat_map(|bucket| bucket.0) {
            if entry.effort() > 0 {
                self.insert(&entry.key(), entry);
            }
        }
    }
}
