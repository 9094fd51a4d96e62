//! The transposition table: bounds already proven. It grows with the job, and then forgets what was cheapest to find.

use super::row::Probes;
use crate::zeroed::Zeroed;

const MOST_BYTES: usize = 512 << 20;
/// The slots in a bucket, any of which may hold a key.
const WAYS: usize = 4;
const FIRST_BUCKETS: usize = 16;

// The fields of a slot, as drawn at `Slot`.
const FIRST_SHIFT: u32 = 8;
const COST_SHIFT: u32 = 16;
const PROBE_SHIFT: u32 = 8;
const EFFORT_SHIFT: u32 = 4;
const EXACT: u64 = 0b1000;
const QUESTION_MASK: u8 = 0b111;

/// Effort is a logarithm of work, which starts from `1 << WORK_SHIFT` and stops at what four bits hold.
const WORK_SHIFT: u32 = 5;
const MOST_EFFORT: u64 = 15;

/// Odd numbers whose bits look random, for a multiplicative hash.
const MIX: u64 = 0x9e37_79b9_7f4a_7c15;
const FINAL_MIX: u64 = 0xd6e8_feb8_6659_fd93;

/// What a bound is about. A set has a bound for each, since one says nothing of another.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Question {
    Losses,
    Misses,
    /// The losses if only the two likeliest probes are tried at each turn.
    LossesOfTwo,
    LossesOfFour,
}

/// Identifies a question exactly, with no reliance on a hash.
///
/// A set that play can reach is all the candidates that answered some probes alike. Those probes no longer split
/// it, so it is just the candidates that agree with its first member on every probe that is not live.
#[derive(Clone, Copy)]
pub(super) struct Key<const G: usize> {
    pub first: u32,
    pub live: Probes<G>,
    pub lives: u8,
    /// A [`Question`], in three bits.
    pub question: u8,
}

/// A least cost: the true one with the probe that gets it, or else a lower bound.
#[derive(Clone, Copy, Default)]
pub(super) struct Bound {
    pub cost: u64,
    pub best: Option<u8>,
}

/// One slot is `G + 3` words: the live probes, the first candidate with the lives, and the two halves of a value.
///
/// ```text
/// words 0 to G-1   │ live probes: 32 a word │
/// word G           │ first: 24 │ lives: 8 │
/// words G+2, G+1   │ cost: 48 │ probe: 8 │ effort: 4 │ exact: 1 │ question: 3 │
/// ```
///
/// The highest bits are on the left. So the value `0x5_02_39` is a cost of 5 by probe 2, with effort 3, exact, for
/// question 1. A slot of zeros is empty, and reads as the bound 0, which is always true.
struct Slot<'a, const G: usize> {
    words: &'a [u32],
}

impl<const G: usize> Slot<'_, G> {
    const WORDS: usize = G + 3;

    #[inline(always)]
    fn value(&self) -> u64 {
        u64::from(self.words[G + 1]) | u64::from(self.words[G + 2]) << 32
    }

    #[inline(always)]
    fn is_for(&self, key: &Key<G>) -> bool {
        (self.words[..G] == key.live.groups)
            & (self.words[G] == key.owner())
            & (self.value() as u8 & QUESTION_MASK == key.question)
    }

    fn key(&self) -> Key<G> {
        let live = Probes { groups: std::array::from_fn(|group| self.words[group]) };
        Key {
            first: self.words[G] >> FIRST_SHIFT,
            live,
            lives: self.words[G] as u8,
            question: self.value() as u8 & QUESTION_MASK,
        }
    }

    /// 0 only when empty.
    #[inline(always)]
    fn effort(&self) -> u8 {
        self.value() as u8 >> EFFORT_SHIFT
    }
}

impl<const G: usize> Key<G> {
    #[inline(always)]
    fn owner(&self) -> u32 {
        self.first << FIRST_SHIFT | u32::from(self.lives)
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
        Self::with_buckets(FIRST_BUCKETS)
    }

    fn with_buckets(buckets: usize) -> Self {
        debug_assert!(buckets.is_power_of_two());
        Self { words: Zeroed::new(buckets * Self::BUCKET_WORDS), buckets, filled: 0 }
    }

    #[inline(always)]
    fn start(&self, key: &Key<G>) -> usize {
        let seed = u64::from(key.owner()) << 32 ^ u64::from(key.question) << 61;
        let mix = |hash: u64, &bits: &u32| (hash ^ u64::from(bits)).wrapping_mul(MIX).rotate_left(29);
        let hash = key.live.groups.iter().fold(seed, mix).wrapping_mul(FINAL_MIX);
        // The top bits, so that growing moves slots in order.
        (hash >> (64 - self.buckets.trailing_zeros())) as usize * Self::BUCKET_WORDS
    }

    #[inline(always)]
    fn slots(words: &[u32]) -> impl Iterator<Item = Slot<'_, G>> {
        words.chunks_exact(Slot::<G>::WORDS).map(|words| Slot { words })
    }

    #[inline(always)]
    fn value(&self, key: &Key<G>) -> u64 {
        let slots = Self::slots(&self.words[self.start(key)..][..Self::BUCKET_WORDS]);
        slots.fold(0, |found, slot| if slot.is_for(key) { slot.value() } else { found })
    }

    /// The bound here, or else the one in an `older` cache.
    #[inline(always)]
    pub fn get(&self, key: &Key<G>, older: Option<&Self>) -> Bound {
        let mut value = self.value(key);
        if let Some(older) = older {
            value = std::hint::select_unpredictable(value == 0, older.value(key), value);
        }
        Bound { cost: value >> COST_SHIFT, best: (value & EXACT != 0).then_some((value >> PROBE_SHIFT) as u8) }
    }

    /// Empties `other`, and keeps those of its bounds that are better than the ones here.
    pub fn absorb(&mut self, other: &mut Self) {
        // Slots come in order of hash, so room made on the way would be too late for the first buckets.
        self.make_room(other.filled);
        let merit = |value: u64| (value >> COST_SHIFT, value & EXACT);
        for slot in Self::slots(&other.words).filter(|slot| slot.effort() > 0) {
            if merit(slot.value()) > merit(self.value(&slot.key())) {
                self.insert(&slot.key(), slot.value());
            }
        }
        other.words.fill(0);
        other.filled = 0;
    }

    /// Grows, if it may, until this many `more` bounds would leave it half empty.
    #[inline(always)]
    fn make_room(&mut self, more: usize) {
        while 2 * (self.filled + more) > WAYS * self.buckets && 2 * size_of_val(&*self.words) <= MOST_BYTES {
            self.grow();
        }
    }

    /// `work` is what the bound cost to find.
    #[inline(always)]
    pub fn put(&mut self, key: &Key<G>, bound: Bound, work: u64) {
        debug_assert!(key.first.leading_zeros() >= FIRST_SHIFT && key.question <= QUESTION_MASK);
        self.make_room(0);
        let effort = u64::from((work >> WORK_SHIFT).max(1).ilog2() + 1).min(MOST_EFFORT);
        let best = bound.best.map_or(0, |probe| u64::from(probe) << PROBE_SHIFT | EXACT);
        self.insert(key, bound.cost << COST_SHIFT | best | effort << EFFORT_SHIFT | u64::from(key.question));
    }

    #[inline(always)]
    fn insert(&mut self, key: &Key<G>, value: u64) {
        let start = self.start(key);
        let bucket = &mut self.words[start..][..Self::BUCKET_WORDS];
        // The key's own slot is worth 0, and an empty one 1. Packing the way in finds the least without a branch.
        let worth = |slot: Slot<G>| if slot.is_for(key) { 0 } else { 1 + usize::from(slot.effort()) };
        let least =
            Self::slots(bucket).enumerate().fold(usize::MAX, |least, (way, slot)| least.min(worth(slot) * WAYS + way));
        self.filled += usize::from(least / WAYS == 1);
        let slot = &mut bucket[least % WAYS * Slot::<G>::WORDS..][..Slot::<G>::WORDS];
        slot[..G].copy_from_slice(&key.live.groups);
        slot[G..].copy_from_slice(&[key.owner(), value as u32, (value >> 32) as u32]);
    }

    #[cold]
    fn grow(&mut self) {
        let old = std::mem::replace(self, Self::with_buckets(2 * self.buckets));
        for slot in Self::slots(&old.words) {
            if slot.effort() > 0 {
                self.insert(&slot.key(), slot.value());
            }
        }
    }
}
