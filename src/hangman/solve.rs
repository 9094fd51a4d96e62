//! The best strategy for a whole list.

use std::collections::BTreeMap;

use rayon::prelude::*;
use serde::Serialize;

use super::game::{Secrets, WITHIN_LIMITS};
use super::{Strategy, WordList};
use crate::Budget;
use crate::budget::Meter;
use crate::search::{self, FewestLives, Search, Strategy as Tree};

/// The work for a whole list at the default effort: about a minute and a half of one core.
const USUAL_WORK: u64 = 10_000_000_000;

/// How a strategy does on some words, and how far that can be from the best.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Score {
    /// How many words there are.
    pub words: usize,
    /// How many are won.
    pub wins: usize,
    /// The misses, over won and lost words.
    pub errors: u64,
    /// No strategy wins more words than this.
    pub upper_bound: usize,
    /// No strategy is likelier to win, nor as likely with fewer misses on average.
    pub proven: bool,
    /// The share of the words' weight that is won.
    pub win_chance: f64,
    /// No strategy has a better `win_chance` than this.
    pub win_chance_bound: f64,
    /// The wins of always guessing the likeliest letter.
    pub greedy_wins: usize,
    /// The errors of always guessing the likeliest letter.
    pub greedy_errors: u64,
    /// The `win_chance` of always guessing the likeliest letter.
    pub greedy_win_chance: f64,
}

/// The result for the words of one length.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Length {
    /// The length of the pattern, with any spaces, hyphens and apostrophes.
    pub length: usize,
    /// How the strategy does on these words.
    #[serde(flatten)]
    pub score: Score,
    /// The words that it gives up, sorted.
    pub lost: Vec<String>,
}

/// The fewest lives that win every word, which is also the value of the game against a host who cheats.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[non_exhaustive]
pub struct Guarantee {
    /// This many are enough.
    pub lives: u8,
    /// Fewer than this are not.
    pub at_least: u8,
    /// Whether the two meet.
    pub proven: bool,
}

/// The best strategy found for a list. Serialises as `hangman solve --json`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Solution<'a> {
    /// The miss that loses.
    pub lives: u8,
    /// Over the whole list.
    #[serde(flatten)]
    pub score: Score,
    /// Set by [`guarantee`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub guarantee: Option<Guarantee>,
    /// Shortest first.
    pub lengths: Vec<Length>,
    /// The strategy itself, to play or to save.
    #[serde(skip)]
    pub strategy: Strategy<'a>,
}

/// How far a search has got.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    /// The best chance of winning so far.
    pub win_chance: f64,
    /// No strategy has a better chance than this.
    pub win_chance_bound: f64,
    /// How many of the list's opening patterns are not yet proven.
    pub open: usize,
}

/// Finds the strategy that is likeliest to win, and among those misses least. If the budget ends first, the result is
/// the best so far, never worse than greedy, with a true upper bound. It uses up to two threads for each word length.
///
/// ```
/// use ruleout::hangman::{self, WordList};
/// use ruleout::{Budget, text::Text};
///
/// let list = WordList::read(&Text::new("words", "bat\ncat\nhat\ndog\n"))?;
/// let solution = hangman::solve(&list, 2, &Budget::default(), |_| {});
/// assert!(solution.score.proven);
/// assert_eq!((solution.score.wins, solution.lengths[0].lost.len()), (3, 1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn solve<'a>(list: &'a WordList, lives: u8, budget: &Budget, mut progress: impl FnMut(Progress)) -> Solution<'a> {
    solve_from(list, lives, Vec::new(), &mut budget.meter(USUAL_WORK), &mut progress)
}

/// Finds the fewest lives that win every word, then spends what is left of the budget on missing least with those.
pub fn guarantee<'a>(list: &'a WordList, budget: &Budget, mut progress: impl FnMut(Progress)) -> Solution<'a> {
    solve_with_fewest_lives(list, budget, &mut progress)
}

/// Not generic, so that the search is not compiled again in each crate that calls it.
type Report<'a> = &'a mut dyn FnMut(Progress);

fn solve_with_fewest_lives<'a>(list: &'a WordList, budget: &Budget, progress: Report) -> Solution<'a> {
    let mut meter = budget.meter(USUAL_WORK);
    let work = meter.left() as f64;
    let find = |(_, words): &(_, Vec<u32>)| {
        let mut share = meter.share((work * words.len() as f64 / list.len() as f64) as u64);
        (FewestLives::find(&Secrets { list, words }, &mut share).expect(WITHIN_LIMITS), share.spent())
    };
    let (groups, spent): (Vec<_>, Vec<u64>) = list.groups().par_iter().with_max_len(1).map(find).unzip();
    meter.charge(spent.iter().sum());
    let lives = groups.iter().map(|group| group.enough).max().unwrap_or(1);
    let at_least = groups.iter().map(|group| group.at_least).max().unwrap_or(1);
    let starts = groups.into_iter().map(|group| group.strategy).collect();
    let guarantee = Some(Guarantee { lives, at_least, proven: lives == at_least });
    Solution { guarantee, ..solve_from(list, lives, starts, &mut meter, progress) }
}

fn solve_from<'a>(
    list: &'a WordList,
    lives: u8,
    starts: Vec<Tree>,
    meter: &mut Meter,
    progress: Report,
) -> Solution<'a> {
    let groups: Vec<Secrets> = list.groups().iter().map(|(_, words)| Secrets { list, words }).collect();
    let begin = |group: &Secrets| {
        let search = group.search(lives);
        (Play::of(search.strategy(), group, lives), search)
    };
    let (greedy, mut searches): (Vec<Play>, Vec<Search>) = groups.par_iter().map(begin).unzip();
    for (search, start) in searches.iter_mut().zip(starts) {
        search.offer(start);
    }
    let weight = groups.iter().map(|group| list.total_weight(group.words)).sum();
    search::run_all(&mut searches, meter, |searches| {
        progress(Progress {
            win_chance: chance(searches.iter().map(|search| search.strategy().lost()).sum(), weight),
            win_chance_bound: chance(searches.iter().map(Search::least_lost).sum(), weight),
            open: searches.iter().filter(|search| !search.strategy().is_proven()).count(),
        });
    });

    let mut tallies = Vec::new();
    for ((secrets, greedy), search) in groups.into_iter().zip(greedy).zip(&searches) {
        tallies.push(Tally {
            best: Play::of(search.strategy(), &secrets, lives),
            least_lost: search.least_lost(),
            proven: search.strategy().is_proven() && !list.is_flattened(),
            secrets,
            greedy,
        });
    }
    let trees = searches.into_iter().map(|search| search.into_solution().strategy).collect();
    Solution {
        lives,
        score: score(list, &tallies.iter().collect::<Vec<_>>()),
        guarantee: None,
        lengths: lengths(list, &tallies),
        strategy: Strategy { list, lives, trees },
    }
}

fn lengths(list: &WordList, tallies: &[Tally]) -> Vec<Length> {
    let mut by_length = BTreeMap::<usize, Vec<&Tally>>::new();
    for tally in tallies {
        let length = list.symbols(tally.secrets.words[0]).len();
        by_length.entry(length).or_default().push(tally);
    }
    let mut lengths = Vec::new();
    for (length, tallies) in by_length {
        let mut lost: Vec<String> =
            tallies.iter().flat_map(|tally| &tally.best.lost).map(|&word| list.written(word)).collect();
        lost.sort_unstable();
        lengths.push(Length { length, score: score(list, &tallies), lost });
    }
    lengths
}

fn chance(lost: u64, weight: u64) -> f64 {
    debug_assert!(lost <= weight && weight > 0);
    (weight - lost) as f64 / weight as f64
}

/// What happens when a strategy plays each word.
struct Play {
    lost: Vec<u32>,
    errors: u64,
}

impl Play {
    fn of(strategy: &Tree, secrets: &Secrets, lives: u8) -> Self {
        let mut play = Self { lost: Vec::new(), errors: 0 };
        for (candidate, &word) in secrets.words.iter().enumerate() {
            let misses = strategy.misses_of(secrets, candidate);
            play.errors += u64::from(misses);
            if misses == lives {
                play.lost.push(word);
            }
        }
        play
    }
}

/// The result for one opening pattern.
struct Tally<'a> {
    secrets: Secrets<'a>,
    best: Play,
    greedy: Play,
    least_lost: u64,
    proven: bool,
}

impl Tally<'_> {
    /// The fewest words that could weigh `least_lost`.
    fn fewest_lost(&self) -> usize {
        let mut weights: Vec<u64> = self.secrets.words.iter().map(|&word| self.secrets.list.weight(word)).collect();
        weights.sort_unstable();
        let mut words = 0;
        let mut lost = 0;
        while lost < self.least_lost
            && let Some(heaviest) = weights.pop()
        {
            words += 1;
            lost += heaviest;
        }
        words
    }
}

fn score(list: &WordList, tallies: &[&Tally]) -> Score {
    let sum = |part: &dyn Fn(&Tally) -> u64| tallies.iter().map(|tally| part(tally)).sum::<u64>();
    let words = sum(&|tally| tally.secrets.words.len() as u64);
    let weight = sum(&|tally| list.total_weight(tally.secrets.words));
    Score {
        words: words as usize,
        wins: (words - sum(&|tally| tally.best.lost.len() as u64)) as usize,
        errors: sum(&|tally| tally.best.errors),
        upper_bound: (words - sum(&|tally| tally.fewest_lost() as u64)) as usize,
        proven: tallies.iter().all(|tally| tally.proven),
        win_chance: chance(sum(&|tally| list.total_weight(&tally.best.lost)), weight),
        win_chance_bound: chance(sum(&|tally| tally.least_lost), weight),
        greedy_wins: (words - sum(&|tally| tally.greedy.lost.len() as u64)) as usize,
        greedy_errors: sum(&|tally| tally.greedy.errors),
        greedy_win_chance: chance(sum(&|tally| list.total_weight(&tally.greedy.lost)), weight),
    }
}
