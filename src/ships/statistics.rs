use std::collections::BTreeMap;

use serde::Serialize;

/// How many shots a player took over some games. Serialises as `ships referee --json`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Statistics {
    /// The number of games.
    pub games: u32,
    /// The shots in a game, on average.
    pub mean: f64,
    /// Of the mean. `None` after one game.
    pub standard_error: Option<f64>,
    /// The shots in the middle game.
    pub median: f64,
    /// The shots in the longest game.
    pub worst: usize,
    /// Games by their number of shots.
    pub histogram: BTreeMap<usize, u32>,
}

impl Statistics {
    /// From the number of games for each number of shots, of which there is at least one.
    pub fn new(histogram: BTreeMap<usize, u32>) -> Self {
        let games: u32 = histogram.values().sum();
        let mean_of = |value: &dyn Fn(f64) -> f64| {
            histogram.iter().map(|(&shots, &count)| value(shots as f64) * f64::from(count)).sum::<f64>()
                / f64::from(games)
        };
        let mean = mean_of(&|shots| shots);
        let standard_error =
            (games > 1).then(|| (mean_of(&|shots| (shots - mean).powi(2)) / f64::from(games - 1)).sqrt());
        let sorted = || histogram.iter().flat_map(|(&shots, &count)| std::iter::repeat_n(shots, count as usize));
        let median = [(games - 1) / 2, games / 2].iter().filter_map(|&rank| sorted().nth(rank as usize)).sum::<usize>()
            as f64
            / 2.0;
        Self { games, mean, standard_error, median, worst: histogram.keys().copied().max().unwrap_or(0), histogram }
    }
}
