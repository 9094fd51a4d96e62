//! The model of a team: it picks each covered card with a chance in proportion to its weight, until one is not its own.

/// People's first picks follow a softmax of this many times the likeness.
const SHARPNESS: f32 = 15.0;
/// What a card of unknown meaning is taken to have. Few cards are this like a clue by chance.
pub(super) const UNKNOWN_LIKENESS: f32 = 0.2;

#[inline]
pub(super) fn weight(likeness: f32) -> f64 {
    (SHARPNESS * likeness).exp().into()
}

/// For each n from 1, the chance that the first n picks are all among `own`. `wrong` is the weight of all other cards.
///
/// Which wrong card ends a turn does not depend on when it does, so nothing more is needed of them.
pub(super) fn streaks(own: &[f64], wrong: f64) -> Vec<f64> {
    let all = (1usize << own.len()) - 1;
    // For each set of own cards, as bits, the weight that is left if only those are covered.
    let mut left = vec![wrong; all + 1];
    for set in 1..=all {
        left[set] = left[set & (set - 1)] + own[set.trailing_zeros() as usize];
    }
    // For each set, the chance that it is picked first, over the weight that it leaves.
    let mut onward = vec![1.0 / left[all]; all + 1];
    let mut streaks = vec![0.0; own.len()];
    for set in 1..=all {
        let lasts = (0..own.len()).filter(|last| set >> last & 1 == 1);
        let chance: f64 = lasts.map(|last| onward[set ^ 1 << last] * own[last]).sum();
        streaks[set.count_ones() as usize - 1] += chance;
        onward[set] = chance / left[all ^ set];
    }
    streaks
}

/// The sum of the [`streaks`], which is quick: each own card is found if it comes before every wrong one.
#[inline]
pub(super) fn found_with_no_limit(own: &[f64], wrong: f64) -> f64 {
    own.iter().map(|weight| weight / (weight + wrong)).sum()
}
