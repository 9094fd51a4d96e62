//! The spymaster: finds the legal clues whose turns are worth the most.
//!
//! A quick upper bound orders the clues, and only those that reach the front are worked out in full.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use fearless_simd::Level;
use serde::Serialize;

use super::key::Card;
use super::spelling::{look_related, lookup_form, parts, shown_form, unaccented};
use super::turn::{Board, Clue, Danger, Scratch};
use super::vectors::Probes;
use super::{Key, Meanings, Team, UnknownWord};
use crate::text::InputError;

/// What it costs to lose the game, and to give the other team a card, in own cards. A gift is one card for them, but
/// also one less in the way. A loss weighs this much since real teams stray further than the model's.
const LOSS: f64 = 65.0;
const GIFT: f64 = 0.5;
/// A shorter part of a card, such as `of`, is in too many words to forbid them.
const SHORTEST_PART: usize = 3;

/// The spymaster's choices. Serialises as `codenames clue --json`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Clues {
    /// The best first, and no two of them forms of one word.
    pub clues: Vec<Clue>,
    /// The cards whose meanings are not known. No clue aims at one, and any of another colour counts as a danger.
    pub unknown: Vec<UnknownWord>,
    /// Always false, since the chances are a model's.
    pub exact: bool,
}

/// The words that may not be said.
struct Taboo {
    /// Each covered card and each of its parts, unaccented.
    spellings: Vec<String>,
    families: HashSet<u32>,
}

impl Taboo {
    fn new(meanings: &Meanings, cards: &[Card], used: &[&str]) -> Self {
        let mut spellings = Vec::new();
        let mut families = HashSet::new();
        for Card { word, .. } in cards {
            let long_parts = parts(word).filter(|part| part.chars().count() >= SHORTEST_PART);
            spellings.extend(long_parts.chain([&*lookup_form(word)]).map(unaccented));
            families.extend(parts(word).chain([&**word]).filter_map(|word| meanings.family(word)));
            // The halves of a compound, such as `firefly`.
            for (start, end) in word.char_indices().map(|(at, _)| word.split_at(at)) {
                if start.len().min(end.len()) >= SHORTEST_PART {
                    families.extend(
                        meanings.family(start).zip(meanings.family(end)).into_iter().flat_map(<[u32; 2]>::from),
                    );
                }
            }
        }
        // A clue is one word, so `oboe 2` and `oboe harp` need no comma.
        for clues in used.iter().map(|clues| shown_form(clues)) {
            families.extend(parts(&clues).filter_map(|clue| meanings.family(clue)));
        }
        Self { spellings, families }
    }

    fn forbids(&self, word: &str, family: u32) -> bool {
        let word = unaccented(word);
        self.families.contains(&family) || self.spellings.iter().any(|spelling| look_related(&word, spelling))
    }
}

/// A worth as a number that sorts in the same order.
fn rank(worth: f64) -> i64 {
    (worth * 1e9) as i64
}

impl Meanings {
    /// The best `top` clues for a team. None is one of `used` or a form of one, nor a form or a part of a covered card.
    ///
    /// # Errors
    /// If the team has no covered card whose meaning is known, or more than 12.
    pub fn clues(&self, key: &Key, team: Team, used: &[&str], top: usize) -> Result<Clues, InputError> {
        let (board, probes, unknown) = self.board(key, team)?;
        let cosines = self.vectors.cosines(Level::new(), &self.clues, &probes);
        let cosines: Vec<&[f32]> =
            cosines.chunks(self.vectors.shares.len() * (board.own.len() + board.wrong.len())).collect();
        let mut scratch = Scratch::default();
        // A clue's number is known once its worth is.
        let bounded = |(at, cosines): (usize, &&[f32])| {
            (rank(board.best_number(cosines, false, &mut scratch).1), Reverse(at), None)
        };
        let mut queue: BinaryHeap<(i64, Reverse<usize>, Option<usize>)> =
            cosines.iter().enumerate().map(bounded).collect();

        let mut taboo = Taboo::new(self, &key.table().0, used);
        let mut clues = Vec::new();
        while clues.len() < top
            && let Some((_, Reverse(at), number)) = queue.pop()
        {
            let index = self.clues[at] as usize;
            let (word, family) = (&self.words[index], self.families[index]);
            match number {
                _ if taboo.forbids(word, family) => {}
                None => {
                    let (number, worth) = board.best_number(cosines[at], true, &mut scratch);
                    queue.push((rank(worth), Reverse(at), Some(number)));
                }
                Some(number) => {
                    clues.push(board.clue(word, number, &self.vectors.likenesses(cosines[at])));
                    taboo.families.insert(family);
                }
            }
        }
        Ok(Clues { clues, unknown, exact: false })
    }

    pub(super) fn board<'a>(
        &self,
        key: &'a Key,
        team: Team,
    ) -> Result<(Board<'a>, Probes, Vec<UnknownWord>), InputError> {
        let (own, other) = key.sides(team)?;
        let mut probes = Probes::default();
        let mut unknown = Vec::new();
        let mut board =
            Board { own: self.probe(own, &mut probes, &mut unknown), wrong: Vec::new(), unknown: Vec::new() };
        if board.own.is_empty() {
            let cause = format_args!("{}, and the team has no known card to give a clue for", unknown[0]);
            return Err(InputError::saying(own[0].place.clone(), cause));
        }
        for (cards, danger) in [
            // Their last card wins them the game.
            (other, Danger { cost: if other.len() == 1 { LOSS } else { GIFT }, is_assassin: false }),
            (&key.neutral, Danger { cost: 0.0, is_assassin: false }),
            (&key.assassin, Danger { cost: LOSS, is_assassin: true }),
        ] {
            let known = self.probe(cards, &mut probes, &mut unknown).len();
            board.wrong.extend(std::iter::repeat_n(danger, known));
            board.unknown.extend(std::iter::repeat_n(danger, cards.len() - known));
        }
        Ok((board, probes, unknown))
    }

    fn family(&self, word: &str) -> Option<u32> {
        self.index(word).map(|index| self.families[index])
    }
}
