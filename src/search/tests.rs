use std::collections::{BTreeMap, HashMap};

use rand::prelude::*;

use super::questions::USUAL_WORK;
use super::sharing::Sharing;
use super::*;
use crate::Budget;
use crate::testing::{for_seeds, with_threads};

struct Listed {
    rows: Vec<Vec<Outcome>>,
    weights: Vec<u64>,
}

impl Game for Listed {
    fn candidates(&self) -> usize {
        self.rows.len()
    }
    fn probes(&self) -> usize {
        self.rows[0].len()
    }
    fn outcome(&self, candidate: usize, probe: usize) -> Outcome {
        self.rows[candidate][probe]
    }
    fn hits_identify(&self) -> bool {
        let explains = |a: &[Outcome], b: &[Outcome]| a.iter().zip(b).all(|(a, b)| *a == Outcome::Miss || a == b);
        self.rows.iter().all(|a| self.rows.iter().all(|b| a == b || !explains(a, b)))
    }
    fn weight(&self, candidate: usize) -> u64 {
        self.weights[candidate]
    }
}

/// Weight lost, then weighted misses.
pub(crate) type Score = (u64, u64);

/// Tries every probe at every turn, with no pruning.
pub(crate) fn plain_best(game: &impl Game, lives: u8) -> Score {
    fn best(game: &impl Game, set: Vec<usize>, lives: u8, seen: &mut HashMap<(Vec<usize>, u8), Score>) -> Score {
        let weight = |set: &[usize]| set.iter().map(|&candidate| game.weight(candidate)).sum();
        if lives == 0 {
            return (weight(&set), 0);
        }
        if let Some(&score) = seen.get(&(set.clone(), lives)) {
            return score;
        }
        let scores = (0..game.probes()).filter_map(|probe| {
            let mut parts = BTreeMap::<Outcome, Vec<usize>>::new();
            set.iter().for_each(|&candidate| parts.entry(game.outcome(candidate, probe)).or_default().push(candidate));
            (parts.len() > 1).then(|| {
                parts.into_iter().fold((0, 0), |(lost, misses), (outcome, part)| {
                    let missed = outcome == Outcome::Miss;
                    let now = if missed { weight(&part) } else { 0 };
                    let later = best(game, part, lives - u8::from(missed), seen);
                    (lost + later.0, misses + now + later.1)
                })
            })
        });
        let score = scores.min().unwrap_or((0, 0));
        seen.insert((set, lives), score);
        score
    }
    best(game, (0..game.candidates()).collect(), lives, &mut HashMap::new())
}

/// Plays every candidate, and checks that the strategy stops only once the secret is known or lost.
fn played(game: &Listed, strategy: &Strategy, lives: u8) -> Score {
    let mut score = (0, 0);
    for (secret, weight) in game.rows.iter().zip(&game.weights) {
        let (mut alive, mut misses, mut next) = (game.rows.clone(), 0, Some(strategy));
        while let Some((node, probe)) = next.and_then(|node| Some((node, node.probe()?))) {
            alive.retain(|row| row[probe] == secret[probe]);
            misses += u8::from(secret[probe] == Outcome::Miss);
            next = node.after(secret[probe]);
        }
        assert!(misses == lives || misses < lives && alive.iter().all(|row| row == secret));
        score = (score.0 + weight * u64::from(misses == lives), score.1 + weight * u64::from(misses));
    }
    score
}

fn random_game(rng: &mut impl Rng) -> Listed {
    let (candidates, used) = (rng.random_range(1..=30), rng.random_range(1..=9));
    // The padding spreads the probes over each of the table's layouts.
    let spacing = *[1, 1, 7, 28].choose(rng).unwrap();
    let (hit_chance, kinds) = (rng.random_range(0.1..0.6), rng.random_range(1..4));
    let mut outcome = |probe| match probe % spacing == 0 && rng.random_bool(hit_chance) {
        true => Outcome::Hit(rng.random_range(0..kinds)),
        false => Outcome::Miss,
    };
    let mut rows: Vec<Vec<Outcome>> =
        (0..candidates).map(|_| (0..used * spacing).map(&mut outcome).collect()).collect();
    if rng.random() {
        // With as many hits in every row, hits identify a candidate.
        let model = rows[0].clone();
        for row in &mut rows {
            let mut outcomes: Vec<Outcome> = model.iter().step_by(spacing).copied().collect();
            outcomes.shuffle(rng);
            row.iter_mut().step_by(spacing).zip(outcomes).for_each(|(cell, outcome)| *cell = outcome);
        }
    }
    let heaviest = *[1, 1, 3, 1 << 34].choose(rng).unwrap();
    Listed { rows, weights: (0..candidates).map(|_| rng.random_range(1..=heaviest)).collect() }
}

#[test]
fn agrees_with_an_unpruned_search() {
    let mut better_than_greedy = 0;
    for_seeds(1500, |rng| {
        let (game, lives) = (random_game(rng), rng.random_range(0..=5));
        let best = plain_best(&game, lives);
        let solution = solve(&game, lives, &Budget::default()).unwrap();
        assert!(solution.proven && solution.least_lost == best.0);
        assert_eq!((solution.strategy.lost(), solution.strategy.misses()), best);
        assert_eq!(played(&game, &solution.strategy, lives), best);

        let all = win_all(&game, lives, &Budget::default()).unwrap();
        assert_eq!(all.map(|strategy| played(&game, &strategy, lives).0), (best.0 == 0).then_some(0));
        let greedy = solve(&game, lives, &Budget::effort(0.0)).unwrap().strategy;
        better_than_greedy += usize::from(best.0 < greedy.lost());
    });
    assert!(better_than_greedy > 100, "{better_than_greedy}");
}

#[test]
fn a_search_cut_short_tells_the_truth() {
    let mut unproven = 0;
    for_seeds(600, |rng| {
        let (game, lives) = (random_game(rng), rng.random_range(1..=4));
        let (best, greedy) = (plain_best(&game, lives), solve(&game, lives, &Budget::effort(0.0)).unwrap().strategy);
        let effort = rng.random_range(0.0..9000.0) / USUAL_WORK as f64;
        let solution = solve(&game, lives, &Budget::effort(effort)).unwrap();
        let score = played(&game, &solution.strategy, lives);
        assert_eq!(score, (solution.strategy.lost(), solution.strategy.misses()));
        assert!(solution.least_lost <= best.0 && best <= score && score <= (greedy.lost(), greedy.misses()));
        assert!(!solution.proven || score == best);
        unproven += usize::from(!solution.proven);
    });
    assert!(unproven > 100, "{unproven}");
}

/// Shares out even the smallest search, in rounds so short that they end anywhere.
fn in_lanes(game: &Listed, lives: u8, effort: f64) -> Solution {
    let sharing = Sharing { work_alone: 0, quick_search: 100, round_per_candidate: 20, large_set: 2 };
    Search::shared(game, lives, sharing).unwrap().run(&mut Budget::effort(effort).meter(USUAL_WORK))
}

#[test]
fn two_lanes_agree_with_an_unpruned_search() {
    for_seeds(600, |rng| {
        let (game, lives) = (random_game(rng), rng.random_range(1..=5));
        let solution = in_lanes(&game, lives, 1.0);
        assert!(solution.proven);
        assert_eq!(played(&game, &solution.strategy, lives), plain_best(&game, lives));
    });
}

#[test]
fn two_lanes_give_one_result_on_any_number_of_threads() {
    let mut unproven = 0;
    for_seeds(150, |rng| {
        let (game, lives) = (random_game(rng), rng.random_range(2..=4));
        let effort = rng.random_range(0.0..30_000.0) / USUAL_WORK as f64;
        let [one, three] = [1, 3].map(|threads| with_threads(threads, || in_lanes(&game, lives, effort)));
        assert_eq!(format!("{one:?}"), format!("{three:?}"));
        assert!(one.least_lost <= plain_best(&game, lives).0);
        unproven += usize::from(!one.proven);
    });
    assert!((10..140).contains(&unproven), "{unproven}");
}

#[test]
fn games_past_the_limits_are_refused() {
    let refusal = |probes, weights: [u64; 2]| {
        let game = Listed { rows: vec![vec![Outcome::Miss; probes]; 2], weights: weights.to_vec() };
        solve(&game, 1, &Budget::default()).err()
    };
    assert_eq!(refusal(256, [MAX_WEIGHT - 1, 1]), None);
    assert_eq!(refusal(257, [1, 1]), Some(Error::TooLarge));
    assert_eq!(refusal(1, [MAX_WEIGHT, 1]), Some(Error::TooLarge));
    assert_eq!(refusal(1, [1, 0]), Some(Error::Weightless(1)));
}
