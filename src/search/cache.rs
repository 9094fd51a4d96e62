//! Bounds already proven, in a table that grows with the job and then forgets what was cheapest to find.

use super::table::Probes;
use crate::zeroed::Zeroed;

const MOST_BYTES: usize = 512 << 20;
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

/// One slot is `G + 3` words: the live probes, the first candidate with the lives, and the two halves of a value.
/// From its top, a value holds the cost (48 bits), probe (8), effort (4), exactness (1) and question (3).
struct Slot<'a, const G: usize>(&'a [u32]);

impl<const G: usize> Slot<'_, G> {
    const WORDS: usize = G + 3;

    #[inline(always)]
    fn value(&self) -> u64 {
        u64::from(self.0[G + 1]) | u64::from(self.0[G + 2]) << 32
    }

    #[inline(always)]
    fn is_for(&self, key: &Key<G>) -> bool {
        (self.0[..G] == key.live.0) & (self.0[G] == key.owner()) & (self.value() as u8 & 7 == key.question)
    }

    fn key(&self) -> Key<G> {
        let live = Probes(std::array::from_fn(|group| self.0[group]));
        Key { first: self.0[G] >> 8, live, lives: self.0[G] as u8, question: self.value() as u8 & 7 }
    }

    /// 0 only when empty.
    #[inline(always)]
    fn effort(&self) -> u8 {
        self.value() as u8 >> 4
    }
}

impl<const G: usize> Key<G> {
    #[inline(always)]
    fn owner(&self) -> u32 {
        self.first << 8 | u32::from(self.lives)
    }
}

pub(super) struct Cache<const G: usize> {
    words: Zeroed<u32>,
    /// A power of two. Each holds [`WAYS`] slots.
    buckets: usize,
    filled: usize,
}

impl<const G: usize> Cache<G> {
    const BUCKET_WORDS: usize = WAYS * Slot::<G>::WORDS;

    pub fn new() -> Self {
        Self::with_buckets(16)
    }

    fn with_buckets(buckets: usize) -> Self {
        Self { words: Zeroed::new(buckets * Self::BUCKET_WORDS), buckets, filled: 0 }
    }

    #[inline(always)]
    fn start(&self, key: &Key<G>) -> usize {
        let seed = u64::from(key.owner()) << 32 ^ u64::from(key.question) << 61;
        let mix = |hash: u64, &bits: &u32| (hash ^ u64::from(bits)).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29);
        let hash = key.live.0.iter().fold(seed, mix).wrapping_mul(0xd6e8_feb8_6659_fd93);
        // The top bits, so that growing moves slots in order.
        (hash >> (64 - self.buckets.trailing_zeros())) as usize * Self::BUCKET_WORDS
    }

    #[inline(always)]
    fn slots(words: &[u32]) -> impl Iterator<Item = Slot<'_, G>> {
        words.chunks_exact(Slot::<G>::WORDS).map(Slot)
    }

    #[inline(always)]
    pub fn get(&self, key: &Key<G>) -> Bound {
        let slots = Self::slots(&self.words[self.start(key)..][..Self::BUCKET_WORDS]);
        let value = slots.fold(0, |found, slot| if slot.is_for(key) { slot.value() } else { found });
        Bound { cost: value >> 16, best: (value & 8 != 0).then_some((value >> 8) as u8) }
    }

    /// `work` is what the bound cost to find.
    #[inline(always)]
    pub fn put(&mut self, key: &Key<G>, bound: Bound, work: u64) {
        if 2 * self.filled > WAYS * self.buckets && 2 * size_of_val(&*self.words) <= MOST_BYTES {
            self.grow();
        }
        let effort = u64::from((work >> 5).max(1).ilog2() + 1).min(15);
        let best = bound.best.map_or(0, |probe| u64::from(probe) << 8 | 8);
        self.insert(key, bound.cost << 16 | best | effort << 4 | u64::from(key.question));
    }

    #[inline(always)]
    fn insert(&mut self, key: &Key<G>, value: u64) {
        let start = self.start(key);
        let bucket = &mut self.words[start..][..Self::BUCKET_WORDS];
        let worth = |slot: Slot<G>| if slot.is_for(key) { 0 } else { 1 + usize::from(slot.effort()) };
        let least =
            Self::slots(bucket).enumerate().fold(usize::MAX, |least, (way, slot)| least.min(worth(slot) * WAYS + way));
        self.filled += usize::from(least / WAYS == 1);
        let slot = &mut bucket[least % WAYS * Slot::<G>::WORDS..][..Slot::<G>::WORDS];
        slot[..G].copy_from_slice(&key.live.0);
        slot[G..].copy_from_slice(&[key.owner(), value as u32, (value >> 32) as u32]);
    }

    #[cold]
    fn grow(&mut self) {
        let old = std::mem::replace(self, Self::with_buckets(2 * self.buckets));
        Self::slots(&old.words)
            .filter(|slot| slot.effort() > 0)
            .for_each(|slot| self.insert(&slot.key(), slot.value()));
    }
}
