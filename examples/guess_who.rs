//! A game of your own for the shared search: `cargo run --example guess_who`.
//!
//! One suspect is the secret. You ask about a trait, and every "no" costs a life. Which questions name the likeliest
//! suspects before the lives run out?

use ruleout::Budget;
use ruleout::search::{self, Game, Outcome, Strategy};

const TRAITS: [&str; 4] = ["a hat", "glasses", "a beard", "a scarf"];
/// Each suspect's name, how likely they are, and which of the traits they have.
const SUSPECTS: [(&str, u64, [bool; 4]); 6] = [
    ("the baker", 3, [true, false, false, false]),
    ("the clerk", 1, [false, true, false, false]),
    ("the diver", 2, [false, false, true, false]),
    ("the judge", 1, [true, true, false, true]),
    ("the miner", 2, [true, false, true, false]),
    ("the pilot", 2, [false, false, false, true]),
];

struct GuessWho;

impl Game for GuessWho {
    fn candidates(&self) -> usize {
        SUSPECTS.len()
    }

    fn probes(&self) -> usize {
        TRAITS.len()
    }

    fn outcome(&self, suspect: usize, question: usize) -> Outcome {
        if SUSPECTS[suspect].2[question] { Outcome::Hit(0) } else { Outcome::Miss }
    }

    fn weight(&self, suspect: usize) -> u64 {
        SUSPECTS[suspect].1
    }
}

/// The questions that a strategy asks if `suspect` is the secret, with their answers.
fn questions(strategy: &Strategy, suspect: usize) -> Vec<(usize, Outcome)> {
    let (mut asked, mut step) = (Vec::new(), Some(strategy));
    while let Some(now) = step
        && let Some(question) = now.probe()
    {
        let answer = GuessWho.outcome(suspect, question);
        asked.push((question, answer));
        step = now.after(answer);
    }
    asked
}

fn main() -> Result<(), search::Error> {
    for lives in 1..=4 {
        let solution = search::solve(&GuessWho, lives, &Budget::default())?;
        println!("lives {lives}: a weight of {} is lost (proven: {})", solution.strategy.lost(), solution.proven);
    }
    let strategy = search::solve(&GuessWho, 4, &Budget::default())?.strategy;
    for (suspect, (name, ..)) in SUSPECTS.iter().enumerate() {
        let said = |(question, answer): (usize, Outcome)| {
            format!("{}? {}.", TRAITS[question], if answer == Outcome::Miss { "no" } else { "yes" })
        };
        println!("{name}: {}", questions(&strategy, suspect).into_iter().map(said).collect::<Vec<_>>().join(" "));
    }
    Ok(())
}

#[test]
fn the_strategy_loses_what_it_says() -> Result<(), search::Error> {
    for lives in 1..=4 {
        let strategy = search::solve(&GuessWho, lives, &Budget::default())?.strategy;
        let misses = |suspect| questions(&strategy, suspect).iter().filter(|asked| asked.1 == Outcome::Miss).count();
        let lost = (0..SUSPECTS.len()).filter(|&suspect| misses(suspect) == usize::from(lives));
        assert_eq!(lost.map(|suspect| GuessWho.weight(suspect)).sum::<u64>(), strategy.lost());
        assert_eq!(strategy.lost() == 0, lives == 4);
    }
    main()
}
