//! Stable sorts for short lists. Each call of the standard sort has its own copy of the code, which adds about 2 KiB to
//! the download before the page's first hint. These share one.

use std::cmp::Ordering;

pub(super) fn sort_by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    let mut sources = sorted_places(items.len(), &|a, b| compare(&items[a], &items[b]));
    for start in 0..items.len() {
        // Follows one cycle of the permutation, and marks its places as done.
        let mut place = start;
        while sources[place] != start {
            let source = std::mem::replace(&mut sources[place], place);
            items.swap(place, source);
            place = source;
        }
        sources[place] = place;
    }
}

pub(super) fn sort_by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    sort_by(items, |a, b| key(a).cmp(&key(b)));
}

#[inline(never)]
fn sorted_places(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut places: Vec<usize> = (0..count).collect();
    places.sort_by(|&a, &b| compare(a, b));
    places
}

#[cfg(test)]
mod tests {
    use rand::prelude::*;
    use rand_chacha::ChaCha8Rng;

    #[test]
    fn the_order_is_that_of_the_standard_stable_sort() {
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        for count in 0..200 {
            let mut own: Vec<(u8, usize)> = (0..count).map(|place| (rng.random_range(0..9), place)).collect();
            let mut standard = own.clone();
            super::sort_by_key(&mut own, |&(key, _)| key);
            standard.sort_by_key(|&(key, _)| key);
            assert_eq!(own, standard);
        }
    }
}
