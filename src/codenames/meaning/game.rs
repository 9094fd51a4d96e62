//! A party game with its key, for bots to play.

use super::key::Card;
use super::spelling::{SHORTEST_PART, lookup_form, parts};
use super::{Key, Table, Team};
use crate::codenames::board::Colour;
use crate::codenames::course::{Course, Move};
use crate::text::quoted;

/// A move that the rules do not allow, or a key that makes no game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says it")]
pub enum Illegal {
    #[error("found a key without both red and blue cards, expected one for two teams")]
    OneTeam,
    #[error("found another move, expected nothing after the end of the game")]
    GameOver,
    #[error("found a second clue, expected a pick or the end of the turn")]
    SecondClue,
    #[error("found no clue yet in this turn, expected one first")]
    NoClue,
    #[error("found no pick yet in this turn, expected at least one")]
    NoPick,
    #[error("found {}, expected a clue of one word", quoted(.0))]
    NotOneWord(String),
    #[error("found the clue {}, expected none that is the covered card {}, a form of it or a part of it", quoted(.0), quoted(.1))]
    ClueOnTable(String, String),
    #[error("found {}, expected a covered card", quoted(.0))]
    NotCovered(String),
}

/// Two teams take turns: a clue, and then picks until a wrong card, one more than its number, or a pass.
///
/// ```
/// use ruleout::codenames::Colour;
/// use ruleout::codenames::meaning::{Game, Key, Team};
/// use ruleout::text::Text;
///
/// let mut game = Game::new(&Key::read(&Text::new("key", "red: harp\nblue: owl\nassassin: sock"))?)?;
/// assert!(game.give_clue("harps", 1).is_err());
/// game.give_clue("music", 1)?;
/// assert_eq!((game.pick("Harp")?, game.winner()), (Colour::Red, Some(Team::Red)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game {
    /// Of the cards that are still covered.
    key: Key,
    cards: Vec<(Card, Colour)>,
    course: Course,
}

fn team(colour: Colour) -> Team {
    if colour == Colour::Red { Team::Red } else { Team::Blue }
}

impl Game {
    /// The team with more cards starts, or else red.
    ///
    /// # Errors
    /// Unless both teams have cards.
    pub fn new(key: &Key) -> Result<Self, Illegal> {
        if key.red.is_empty() || key.blue.is_empty() {
            return Err(Illegal::OneTeam);
        }
        let cards: Vec<(Card, Colour)> = key.coloured().map(|(card, colour)| (card.clone(), colour)).collect();
        let course = Course::new(cards.iter().map(|&(_, colour)| Some(colour)).collect());
        Ok(Self { key: key.clone(), cards, course })
    }

    /// The secret, less the cards that are picked.
    pub fn key(&self) -> &Key {
        &self.key
    }

    /// What the guessers see.
    pub fn table(&self) -> Table {
        self.key.table()
    }

    /// Whose turn it is.
    pub fn turn(&self) -> Team {
        team(self.course.turn)
    }

    /// `None` while the game goes on.
    pub fn winner(&self) -> Option<Team> {
        self.course.winner.map(team)
    }

    /// This turn's word and number, once they are given.
    pub fn clue(&self) -> Option<(&str, usize)> {
        match &self.course.clue {
            Some(Move::Clue { word, number }) => Some((word, *number)),
            _ => None,
        }
    }

    /// Every clue so far, of both teams.
    pub fn used(&self) -> &[String] {
        &self.course.used_clues
    }

    /// A clue for 0 allows any number of picks.
    ///
    /// # Errors
    /// If the turn has its clue, or `word` is not one word, or starts or ends a covered card or the other way round.
    pub fn give_clue(&mut self, word: &str, number: usize) -> Result<(), Illegal> {
        self.check_clue_is(false)?;
        self.table().check_clue(word)?;
        self.course.play(&Move::Clue { word: word.trim().to_owned(), number });
        Ok(())
    }

    /// Uncovers a card, and returns its colour.
    ///
    /// # Errors
    /// If the turn has no clue yet, or the card is not covered.
    pub fn pick(&mut self, card: &str) -> Result<Colour, Illegal> {
        self.check_clue_is(true)?;
        let index = self.cards.iter().position(|(own, _)| lookup_form(&own.word) == lookup_form(card));
        let index =
            index.filter(|&index| !self.course.is_picked[index]).ok_or_else(|| Illegal::NotCovered(card.to_owned()))?;
        self.course.play(&Move::Pick(index));
        let (card, colour) = &self.cards[index];
        let Key { red, blue, neutral, assassin, .. } = &mut self.key;
        [red, blue, neutral, assassin].into_iter().for_each(|cards| cards.retain(|other| other != card));
        Ok(*colour)
    }

    /// Picks no more.
    ///
    /// # Errors
    /// If the turn has had no pick.
    pub fn end_turn(&mut self) -> Result<(), Illegal> {
        self.check_clue_is(true)?;
        if !self.course.has_picked {
            return Err(Illegal::NoPick);
        }
        self.course.play(&Move::Pass);
        Ok(())
    }

    fn check_clue_is(&self, given: bool) -> Result<(), Illegal> {
        match (self.winner(), self.clue()) {
            (Some(_), _) => Err(Illegal::GameOver),
            (_, Some(_)) if !given => Err(Illegal::SecondClue),
            (_, None) if given => Err(Illegal::NoClue),
            _ => Ok(()),
        }
    }
}

impl Table {
    pub(crate) fn check_clue(&self, word: &str) -> Result<(), Illegal> {
        let (word, said) = (word.trim(), lookup_form(word));
        if word.contains(char::is_whitespace) || !word.contains(char::is_alphabetic) {
            return Err(Illegal::NotOneWord(word.to_owned()));
        }
        let holds = |long: &str, short: &str| {
            long == short
                || short.chars().count() >= SHORTEST_PART && (long.starts_with(short) || long.ends_with(short))
        };
        let is_related = |card: &&Card| {
            parts(&card.word)
                .chain([&*card.word])
                .map(lookup_form)
                .any(|part| holds(&part, &said) || holds(&said, &part))
        };
        if let Some(card) = self.0.iter().find(is_related) {
            return Err(Illegal::ClueOnTable(word.to_owned(), card.typed.clone()));
        }
        Ok(())
    }
}
