//! The model of a team: it picks each covered card with a chance in proportion to its weight, until one is not its own.

/// How strongly a clue draws a team to a card is the log of the card's weight: its *pull*.
#[derive(Clone, Copy)]
pub(super) struct Guesser {
    /// The pull of a cosine of 1 in each view.
    pub views: &'static [f32],
    /// The pull of a [`link`] of 1.
    pub link: f32,
    /// What the pull levels off at, if it does: past some point, a closer link convinces no more.
    pub ceiling: Option<f32>,
}

/// Fitted to people's turns by `bench/people_fit.py`. Each of the three sources of vectors counts the same.
pub(super) const ENGLISH_PEOPLE: Guesser =
    Guesser { views: &[9.7 * 2.0 / 3.0, 9.7 / 3.0], link: 0.84, ceiling: Some(7.7) };
/// The second team knows only the word vectors. A clue that only one of them would follow is worth less.
pub(super) const ENGLISH_TEAMS: [Guesser; 2] = [ENGLISH_PEOPLE, Guesser { views: &[0.0, 15.0], ..BY_VECTORS }];
/// With word vectors alone, people's first picks follow a softmax of this many times the cosine.
pub(super) const BY_VECTORS: Guesser = Guesser { views: &[15.0], link: 0.0, ceiling: None };

/// What a card of unknown meaning is taken to have. Few cards have this much by chance.
pub(super) const UNKNOWN_PULL: f32 = 3.0;
/// The same if it has near spellings, which are most likely what it means.
pub(super) const MISSPELT_PULL: f32 = 1.5;

impl Guesser {
    #[inline]
    pub fn pull(&self, cosines: impl Iterator<Item = f32>, link: f32) -> f32 {
        let pull = self.views.iter().zip(cosines).map(|(view, cosine)| view * cosine).sum::<f32>() + self.link * link;
        // This is tanh, which the standard library takes longer over.
        self.ceiling.map_or(pull, |ceiling| ceiling * (1.0 - 2.0 / (1.0 + (2.0 * pull / ceiling).exp())))
    }
}

/// How well two words go together, from the weight of the paths between them.
#[inline]
pub(super) fn link(reach: f32) -> f32 {
    const FAINTEST: f32 = 0.001;
    if reach == 0.0 { 0.0 } else { (1.0 + reach / FAINTEST).ln() }
}

#[inline]
pub(super) fn weight(pull: f32) -> f64 {
    pull.exp().into()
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

/// A quick upper bound on each of the [`streaks`]. `own` has the heaviest first.
///
/// To find n cards, a team must pick one that is not among the n - 1 heaviest before any wrong card.
pub(super) fn streak_bounds(own: &[f64], wrong: f64) -> Vec<f64> {
    let mut bounds = vec![0.0; own.len()];
    let mut lighter = 0.0;
    for (bound, weight) in bounds.iter_mut().zip(own).rev() {
        lighter += weight;
        *bound = lighter / (lighter + wrong);
    }
    bounds
}
