//! The word behind each winning set. A second pass over the words is far cheaper than keeping an owner for every set.

use super::batches::{BATCH_ROOM, Prefix, for_each_batch};
use super::words::Words;
use crate::codenames::letters::{CELLS, Letters};
use crate::zeroed::Zeroed;

/// For each set, the index of the first word with a prefix of those letters. There must be one.
pub(super) fn first_owners(words: &Words, mut sets: Vec<Option<Letters>>) -> Vec<Option<u32>> {
    let most_different = sets.iter().flatten().count().min(words.list.len() * CELLS as usize);
    let mut owners = Owners::with_room(most_different);
    let mut unowned = Filter::with_room(most_different);
    // Each set gives way to its slot, and that to its owner.
    for set in sets.iter_mut().flatten() {
        let slot = owners.slot(*set);
        unowned.insert(*set, owners.slots[slot][SET] == EMPTY);
        owners.slots[slot] = [*set, u32::MAX];
        *set = slot as u32;
    }
    let mut likely = [Prefix::default(); BATCH_ROOM];
    for_each_batch(words, |first_word, batch| {
        let mut count = 0;
        for &prefix in batch {
            likely[count % BATCH_ROOM] = prefix;
            count += usize::from(unowned.may_hold(prefix.letters()));
        }
        for prefix in &likely[..count] {
            let slot = owners.slot(prefix.letters());
            let [set, owner] = &mut owners.slots[slot];
            // An empty slot's owner stays 0, which spares a branch.
            *owner = (first_word + prefix.word()).min(*owner);
            unowned.remove(prefix.letters(), *set != EMPTY);
        }
    });
    for slot in sets.iter_mut().flatten() {
        *slot = owners.slots[*slot as usize][OWNER];
    }
    sets
}

/// No board is won without a letter.
const EMPTY: Letters = 0;

/// Its top bits are the best mixed.
#[inline(always)]
fn hash(set: Letters) -> u32 {
    /// 2^32 over the golden ratio.
    const MIX: u32 = 0x9e37_79b9;
    set.wrapping_mul(MIX)
}

/// A hash table whose slots never move, so that a board can keep the number of its own.
///
/// With `hashbrown` in its place, `first_owners` took 1.2 times as long for 100,000 boards, and 1.8 times for 10 million.
struct Owners {
    slots: Zeroed<Slot>,
    shift: u32,
}

type Slot = [u32; 2];
const SET: usize = 0;
const OWNER: usize = 1;

impl Owners {
    /// At least half of it stays empty.
    fn with_room(sets: usize) -> Self {
        let slots = (2 * sets).next_power_of_two().clamp(2, 2 << CELLS);
        Self { slots: Zeroed::cached(slots), shift: u32::BITS - slots.ilog2() }
    }

    /// The one that holds `set`, or else the empty one where it would go.
    #[inline(always)]
    fn slot(&self, set: Letters) -> usize {
        let mut slot = (hash(set) >> self.shift) as usize;
        // One test, which is nearly always false, in place of two that cannot be predicted.
        while self.slots[slot][SET].min(self.slots[slot][SET] ^ set) != 0 {
            slot = (slot + 1) & (self.slots.len() - 1);
        }
        slot
    }
}

/// A bit for the hash of each set. Unlike a bit for each set, that stays in the processor's cache.
struct Filter {
    taken: Vec<u64>,
    /// The bits that several sets have, which are never cleared.
    shared: Vec<u64>,
    shift: u32,
}

impl Filter {
    const BITS_PER_SET: usize = 16;

    fn with_room(sets: usize) -> Self {
        let bits = (sets * Self::BITS_PER_SET).next_power_of_two().clamp(64, 1 << CELLS);
        Self { taken: vec![0; bits / 64], shared: vec![0; bits / 64], shift: u32::BITS - bits.ilog2() }
    }

    #[inline(always)]
    fn bit_of(&self, set: Letters) -> (usize, u32) {
        let hash = hash(set) >> self.shift;
        (hash as usize / 64, hash % 64)
    }

    #[inline(always)]
    fn insert(&mut self, set: Letters, is_new: bool) {
        let (word, bit) = self.bit_of(set);
        self.shared[word] |= self.taken[word] & u64::from(is_new) << bit;
        self.taken[word] |= 1 << bit;
    }

    #[inline(always)]
    fn may_hold(&self, set: Letters) -> bool {
        let (word, bit) = self.bit_of(set);
        self.taken[word] >> bit & 1 != 0
    }

    #[inline(always)]
    fn remove(&mut self, set: Letters, was_inserted: bool) {
        let (word, bit) = self.bit_of(set);
        self.taken[word] &= self.shared[word] | !(u64::from(was_inserted) << bit);
    }
}
