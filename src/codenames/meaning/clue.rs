//! The spymaster: finds the legal clues that give the best chance of winning.
//!
//! A quick upper bound orders the clues, and only those that reach the front are worked out in full.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::RangeInclusive;

use serde::Serialize;

use super::board::{Board, Likeness};
use super::taboo::Taboo;
use super::team::{Guesser, streaks};
use super::turn::{Effect, Prospect, Stakes, Weights};
use super::{Key, Meanings, Team, UnknownWord};
use crate::text::{InputError, counted};

/// A card is plainly linked with a clue that has this much pull on it.
const PLAIN_PULL: f32 = 3.7;
/// A number above 1 tells a team how many cards to look for. So it is not raised for a pick that is merely cheap: the
/// team must have at least this chance of finding them all.
const LEAST_STREAK: f64 = 0.35;

/// One word and its number.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Clue {
    /// The word to say.
    pub word: String,
    /// The number to say.
    pub number: usize,
    /// That many own cards, likeliest first.
    pub targets: Vec<String>,
    /// Those targets that are not plainly linked with the word. There are some only if the number was asked for, the
    /// other team is about to win, or no better clue is left.
    pub loose: Vec<String>,
    /// The mean number of own cards found, by a team that picks up to `number`.
    pub expected: f64,
    /// The chance that it picks an assassin.
    pub assassin_chance: f64,
}

/// The spymaster's choices. Serialises as `codenames clue --json`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Clues {
    /// The best first, and no two of them forms of one word.
    pub clues: Vec<Clue>,
    /// The cards whose meanings are not known. No clue aims at one, and any of another colour counts as a danger, as
    /// do its near spellings.
    pub unknown: Vec<UnknownWord>,
    /// Always false, since the chances are a model's.
    pub exact: bool,
}

impl Meanings {
    /// The best `top` clues for a team, or for the one team of a Duet key. None is one of `used` or a form of one, nor
    /// shares a form or a part with a covered card.
    ///
    /// # Errors
    /// If the team has no covered card whose meaning is known, or more than 12.
    pub fn clues(&self, key: &Key, team: Team, used: &[&str], top: usize) -> Result<Clues, InputError> {
        Ok(Spymaster::new(self, key, team, None)?.clues(used, top))
    }

    /// Like [`clues`](Self::clues), with only clues for `number` cards.
    ///
    /// # Errors
    /// As for `clues`, or if the team has fewer known cards.
    pub fn clues_for(
        &self,
        number: usize,
        key: &Key,
        team: Team,
        used: &[&str],
        top: usize,
    ) -> Result<Clues, InputError> {
        Ok(Spymaster::new(self, key, team, Some(number))?.clues(used, top))
    }
}

pub(super) struct Spymaster<'a> {
    meanings: &'a Meanings,
    pub board: Board<'a>,
    /// Of each reading. `None` is for an unknown own card, which is neither aimed at nor feared.
    effects: Vec<Option<Effect>>,
    stakes: Stakes,
    own_count: usize,
    number: Option<usize>,
    /// The other team has one card left, so a long shot is better than a safe clue.
    is_last_chance: bool,
}

/// A clue in the queue.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    worth: i64,
    index: Reverse<usize>,
    /// `None` while the worth is only a bound.
    number: Option<usize>,
}

impl<'a> Spymaster<'a> {
    pub fn new(meanings: &'a Meanings, key: &'a Key, team: Team, number: Option<usize>) -> Result<Self, InputError> {
        let (own, rivals) = key.sides(team)?;
        let sides = [
            (own, Effect::Finds),
            (rivals, Effect::HelpsRival),
            (&key.neutral, Effect::EndsTurn),
            (&key.assassin, Effect::Loses),
        ];
        let board = Board::new(meanings, sides.iter().flat_map(|(cards, _)| *cards));
        let by_card: Vec<Effect> =
            sides.iter().flat_map(|&(cards, effect)| cards.iter().map(move |_| effect)).collect();
        let effect =
            |card: usize| Some(by_card[card]).filter(|&effect| effect != Effect::Finds || board.is_known[card]);
        let effects = board.readings.iter().map(|reading| effect(reading.card)).collect();

        let own_count = board.is_known[..own.len()].iter().filter(|&&is_known| is_known).count();
        let place = own[0].place.clone();
        if own_count == 0 {
            let cause = format_args!("{}, and the team has no known card to give a clue for", board.unknown[0]);
            return Err(InputError::saying(place, cause));
        }
        if let Some(number) = number.filter(|number| !(1..=own_count).contains(number)) {
            let found = format_args!("{} of the team's", counted(own_count, "known card"));
            return Err(InputError::saying(place, format_args!("found {found}, so there is no clue for {number}")));
        }
        let stakes = Stakes::new(own.len(), rivals.len());
        Ok(Self { meanings, board, effects, stakes, own_count, number, is_last_chance: rivals.len() == 1 })
    }

    fn weights(&self, guesser: &Guesser, clue: &Likeness) -> Weights {
        let readings = self.effects.iter().zip(&self.board.readings);
        Weights::new(readings.filter_map(|(&effect, reading)| Some((effect?, self.board.pull(guesser, clue, reading)))))
    }

    /// Each own card, with the clue's pull on people.
    fn own_pulls(&self, clue: &Likeness) -> impl Iterator<Item = (&str, f32)> {
        let own = self.effects.iter().zip(&self.board.readings).filter(|(effect, _)| **effect == Some(Effect::Finds));
        own.map(|(_, reading)| (self.board.cards[reading.card], self.board.pull(&self.meanings.people, clue, reading)))
    }

    /// The numbers that a clue may have, and whether it is among the clues that are tried first.
    pub fn numbers(&self, clue: &Likeness) -> (RangeInclusive<usize>, bool) {
        let plain = self.own_pulls(clue).filter(|&(_, pull)| pull >= PLAIN_PULL).count();
        match self.number {
            Some(number) => (number..=number, plain >= number),
            None if self.is_last_chance => (1..=self.own_count, plain > 0),
            None => (1..=plain.max(1), plain > 0),
        }
    }

    /// The best number for a clue, and its worth. Unless `is_exact`, only an upper bound on that.
    pub fn best_number(&self, clue: &Likeness, numbers: RangeInclusive<usize>, is_exact: bool) -> (usize, f64) {
        let teams = self.meanings.teams;
        let mut means = vec![Prospect::default(); self.own_count];
        for guesser in teams {
            for (mean, prospect) in means.iter_mut().zip(self.stakes.prospects(&self.weights(guesser, clue), is_exact))
            {
                mean.worth += prospect.worth / teams.len() as f64;
                mean.streak += prospect.streak / teams.len() as f64;
            }
        }
        let mut best = (*numbers.start(), means[numbers.start() - 1].worth);
        for number in numbers {
            let Prospect { worth, streak } = means[number - 1];
            if (streak >= LEAST_STREAK || self.is_last_chance) && worth > best.1 {
                best = (number, worth);
            }
        }
        best
    }

    fn clues(self, used: &[&str], top: usize) -> Clues {
        let Meanings { lexicon, clues: words, .. } = self.meanings;
        let cosines = self.board.cosines(words);
        let likenesses = self.board.likenesses(words, &cosines);
        let numbers: Vec<_> = likenesses.iter().map(|clue| self.numbers(clue)).collect();
        let candidate = |index: usize, is_exact: bool| {
            let (number, worth) = self.best_number(&likenesses[index], numbers[index].0.clone(), is_exact);
            Candidate { worth: (worth * 1e15) as i64, index: Reverse(index), number: is_exact.then_some(number) }
        };

        let likeliest_spellings = self.board.unknown.iter().filter_map(|card| card.near.first());
        let mut taboo =
            Taboo::new(self.meanings, self.board.cards.iter().copied().chain(likeliest_spellings.map(|near| &**near)));
        used.iter().for_each(|clues| taboo.add_said(clues));
        let mut clues = Vec::new();
        for is_plain in [true, false] {
            let indexes = (0..words.len()).filter(|&index| clues.len() < top && numbers[index].1 == is_plain);
            let mut queue: BinaryHeap<_> = indexes.map(|index| candidate(index, false)).collect();
            while clues.len() < top
                && let Some(Candidate { index: Reverse(index), number, .. }) = queue.pop()
            {
                let word = lexicon.word(words[index] as usize);
                match number {
                    _ if taboo.forbids(word) => {}
                    None => queue.push(candidate(index, true)),
                    Some(number) => {
                        clues.push(self.clue(word, number, &likenesses[index]));
                        taboo.add_said(word);
                    }
                }
            }
        }
        Clues { clues, unknown: self.board.unknown, exact: false }
    }

    /// The figures are for the team that people were found to be like.
    fn clue(&self, word: &str, number: usize, likeness: &Likeness) -> Clue {
        let weights = self.weights(&self.meanings.people, likeness);
        let streaks = streaks(&weights.own, weights.wrong);
        let mut targets: Vec<(&str, f32)> = self.own_pulls(likeness).collect();
        targets.sort_by(|a, b| b.1.total_cmp(&a.1));
        targets.truncate(number);
        Clue {
            word: word.to_owned(),
            number,
            targets: targets.iter().map(|&(card, _)| card.to_owned()).collect(),
            loose: targets.iter().filter(|&&(_, pull)| pull < PLAIN_PULL).map(|&(card, _)| card.to_owned()).collect(),
            expected: streaks[..number].iter().sum(),
            assassin_chance: (1.0 - streaks[number - 1]).max(0.0) * (weights.assassins / weights.wrong),
        }
    }
}
