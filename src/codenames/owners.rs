//! The word behind each winning set. A second pass over the words is far cheaper than keeping an owner for every set.

use rustc_hash::FxHashMap;

use super::letters::{CELL_OF, CELLS, Letters};
use super::words::Words;

/// For each set, the index of the first word with a prefix of those letters. There must be one.
pub(super) fn first_owners(words: &Words, mut sets: Vec<Option<Letters>>) -> Vec<Option<u32>> {
    // Each set gives way to its number among the different ones, and that to its owner.
    let mut numbers = FxHashMap::default();
    numbers.reserve(sets.iter().flatten().count().min(words.list.len()));
    for set in sets.iter_mut().flatten() {
        let next = numbers.len() as u32;
        *set = *numbers.entry(*set).or_insert(next);
    }
    let mut unowned = Filter::of(numbers.keys().copied());
    let mut owners = vec![u32::MAX; numbers.len()];
    for (word, letters) in (0..).zip(&words.list) {
        let mut set = 0;
        for letter in letters.bytes() {
            set |= CELL_OF[usize::from(letter)];
            if unowned.may_hold(set)
                && let Some(&number) = numbers.get(&set)
            {
                let owner = &mut owners[number as usize];
                *owner = word.min(*owner);
                unowned.remove(set);
            }
        }
    }
    for number in sets.iter_mut().flatten() {
        *number = owners[*number as usize];
    }
    sets
}

/// A bit for the hash of each set. Unlike a bit for each set, that stays in the processor's cache.
struct Filter {
    taken: Vec<u64>,
    /// The bits that several sets have, which are never cleared.
    shared: Vec<u64>,
    shift: u32,
}

impl Filter {
    const BITS_PER_SET: usize = 32;

    fn of(sets: impl ExactSizeIterator<Item = Letters>) -> Self {
        let bits = (sets.len() * Self::BITS_PER_SET).next_power_of_two().clamp(64, 1 << CELLS);
        let mut filter = Self { taken: vec![0; bits / 64], shared: vec![0; bits / 64], shift: 32 - bits.ilog2() };
        for set in sets {
            let (word, bit) = filter.place(set);
            filter.shared[word] |= filter.taken[word] & bit;
            filter.taken[word] |= bit;
        }
        filter
    }

    #[inline(always)]
    fn place(&self, set: Letters) -> (usize, u64) {
        /// 2^32 over the golden ratio, for a multiplicative hash.
        const MIX: u32 = 0x9e37_79b9;
        let hash = set.wrapping_mul(MIX) >> self.shift;
        (hash as usize / 64, 1 << (hash % 64))
    }

    #[inline(always)]
    fn may_hold(&self, set: Letters) -> bool {
        let (word, bit) = self.place(set);
        self.taken[word] & bit != 0
    }

    #[inline(always)]
    fn remove(&mut self, set: Letters) {
        let (word, bit) = self.place(set);
        self.taken[word] &= self.shared[word] | !bit;
    }
}
