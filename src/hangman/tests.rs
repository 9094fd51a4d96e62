use rand::prelude::*;

use super::game::Secrets;
use super::*;
use crate::search::tests::plain_best;
use crate::testing::for_seeds;
use crate::text::Text;
use crate::{Budget, Contestant, Foul};

pub(super) fn list(words: &str) -> WordList {
    WordList::read(&Text::new("words", words)).unwrap()
}

pub(super) fn random_list(rng: &mut impl Rng, heaviest: u64) -> WordList {
    let letters: Vec<char> = "abcdéfgж".chars().take(rng.random_range(2..=8)).collect();
    let entries = (0..rng.random_range(1..60)).map(|_| {
        let word: String = (0..rng.random_range(2..=4)).map(|_| *letters.choose(rng).unwrap()).collect();
        format!("{word}{} {}\n", if rng.random_bool(0.1) { "-a b" } else { "" }, rng.random_range(1..=heaviest))
    });
    list(&entries.collect::<String>())
}

/// Answers each pattern with a function's reply.
struct Bot<F>(F, Option<String>);

impl<F: FnMut(&str) -> Option<String>> Contestant for Bot<F> {
    fn tell(&mut self, line: &str) -> Result<(), Foul> {
        self.1 = if line == "END" { None } else { self.0(line) };
        Ok(())
    }

    fn listen(&mut self) -> Result<String, Foul> {
        self.1.take().ok_or_else(|| Foul::new("said nothing"))
    }
}

fn rounds(list: &WordList, lives: u8, reply: impl FnMut(&str) -> Option<String>) -> Result<Vec<Round>, Foul> {
    let mut rounds = Vec::new();
    referee(list, Rules { lives }, 0, &mut Bot(reply, None), |round| rounds.push(round))?;
    Ok(rounds)
}

/// The weight lost and the weighted misses of `player` over a list.
pub(super) fn score(secrets: &WordList, lives: u8, mut player: Player) -> (u64, u64) {
    let rounds = rounds(secrets, lives, |pattern| player.hear(pattern).unwrap().map(String::from)).unwrap();
    assert_eq!(rounds.len(), secrets.len());
    rounds.iter().fold((0, 0), |(lost, misses), round| {
        let weight = secrets.weight(secrets.words().position(|word| word == round.word).unwrap() as u32);
        (lost + weight * u64::from(!round.won), misses + weight * u64::from(round.misses))
    })
}

pub(super) fn plain_score(list: &WordList, lives: u8) -> (u64, u64) {
    let scores = list.groups().iter().map(|(_, words)| plain_best(&Secrets { list, words }, lives));
    scores.fold((0, 0), |sum, score| (sum.0 + score.0, sum.1 + score.1))
}

#[test]
fn the_player_scores_what_an_unpruned_search_does() {
    for_seeds(150, |rng| {
        let heaviest = *[1, 50].choose(rng).unwrap();
        let (list, lives) = (random_list(rng, heaviest), rng.random_range(1..=4));
        let player = Player::new(&list, Rules { lives }, Budget::default());
        assert_eq!(score(&list, lives, player), plain_score(&list, lives));
    });
}

#[test]
fn the_player_finishes_words_in_letters_that_it_has_never_seen() {
    let known = list("cat");
    let player = Player::new(&known, Rules { lives: 40 }, Budget::default());
    assert_eq!(score(&list("dog\nёж\nend"), 40, player).0, 1);
}

#[test]
fn the_player_refuses_a_pattern_that_cannot_follow() {
    let words = list("ab");
    let error = |patterns: &[&str]| {
        let mut player = Player::new(&words, Rules::default(), Budget::default());
        patterns.iter().find_map(|pattern| player.hear(pattern).err()).unwrap().to_string()
    };
    assert!(error(&["_a"]).starts_with("<referee>:1:2: found `_a`, expected a new word"));
    assert_eq!(error(&["__", "ab"]), "<referee>:2:2: found `ab`, expected `__` with any `a` filled in");
    assert_eq!(error(&["__", "___"]), "<referee>:2:3: found `___`, expected `__` with any `a` filled in");
}

#[test]
fn the_referee_charges_for_anything_but_a_letter_of_the_word() {
    let mut script = ["a", "a", "z", "z", "A", "ab", "-", " b "].into_iter().map(String::from);
    let round = rounds(&list("a-b"), 6, |_| script.next()).unwrap().remove(0);
    assert_eq!((round.won, round.misses, round.guesses.len()), (true, 5, 8));
}

#[test]
fn the_referee_stops_a_player_who_repeats_hits() {
    let foul = rounds(&list("ab"), 6, |_| Some("a".into())).unwrap_err();
    assert_eq!(foul.to_string(), "the player repeated letters already shown 100 times in `ab`");
}
