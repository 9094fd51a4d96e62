//! The requests of [Hangman](crate::hangman). Each takes a list that [`Words`](super::Words) has loaded.

use std::borrow::Borrow;
use std::num::NonZeroU8;

use clap::Args;
use serde::Serialize;

use super::request::{declared_default, request};
use super::seed::fresh_seed;
use super::words::NAME_THE_LANGUAGE;
use super::{Chance, Error, ErrorKind, Location, Reply, Warning, WarningKind};
use crate::Budget;
use crate::hangman::golf::{self, Entry, Language};
use crate::hangman::{self, Game, Pattern, Player, Progress, Rules, Solution, Strategy, WordList};
use crate::text::{InputError, Text};

/// The chance that a person's secret is not on a list, and not on the wide one.
const UNLISTED: Chance = Chance(0.2);
const UNLISTED_IF_WIDE: Chance = Chance(0.05);

/// The rules with these lives, or else the usual number.
fn rules(lives: Option<NonZeroU8>, unlisted: Option<Chance>) -> Rules {
    Rules { lives: lives.map_or(Rules::default().lives, NonZeroU8::get), unlisted: unlisted.unwrap_or_default().0 }
}

/// The best next letter, the chance of winning and the likeliest words.
#[derive(Clone, Debug, Default, Args)]
#[group(skip)]
#[non_exhaustive]
pub struct Hint {
    /// The letters that missed.
    #[arg(long, value_name = "LETTERS", default_value = "", hide_default_value = true)]
    pub missed: String,
    /// The miss that loses [default: 6]
    #[arg(long, value_name = "N")]
    pub lives: Option<NonZeroU8>,
    /// The chance that the secret is not on the list [default: 0.2], but 0.05 for the wide list.
    #[arg(long, value_name = "P")]
    pub unlisted: Option<Chance>,
    /// How long the search may take.
    #[command(flatten)]
    pub budget: Budget,
}

request!(Hint: budget);

impl Hint {
    /// `pattern` is the word so far, as for [`Pattern::new`] and [`Pattern::with_dashes_as_blanks`].
    ///
    /// # Errors
    /// If the pattern or the missed letters cannot be read, or contradict each other.
    pub fn run(&self, pattern: &str, list: &WordList) -> Result<Reply<hangman::Hint>, Error> {
        let Reply { answer: pattern, warnings } = self.read(pattern, list, false)?;
        Ok(Reply { answer: self.advise(&pattern, list), warnings })
    }

    /// A pattern that `is_played` came about by guesses, so its dashes are hyphens.
    pub(super) fn read(&self, pattern: &str, list: &WordList, is_played: bool) -> Result<Reply<Pattern>, Error> {
        let locate = |error: InputError| match &error.place().file[..] {
            Pattern::MISSED => Error::setting("missed", error.message()),
            _ => error.into(),
        };
        let spelling = list.spelling();
        let is_doubtful = spelling.doubts(pattern) || spelling.doubts(&self.missed);
        let mark = Pattern::doubtful_mark(pattern);
        let typed = Pattern::spelled(pattern, &self.missed, spelling).map_err(locate)?;
        let pattern = if is_played { typed.clone() } else { typed.with_dashes_as_blanks(list) };
        let has_dashes = pattern != typed;
        let dashes = || Warning::new(WarningKind::NoBlank, "each dash is read as a blank");
        let turkic = || {
            let cause = "the pattern has `ı` or `İ`, but `I` is folded to `i`";
            Warning::new(WarningKind::Turkic, cause).advising(NAME_THE_LANGUAGE)
        };
        let mut reply = Reply::new(pattern).warning_if(has_dashes, dashes).warning_if(is_doubtful, turkic);
        reply.warnings.extend(mark.map(|mark| {
            Warning::new(WarningKind::MarkAsBlank, format_args!("the `{mark}` that ends a word is read as a blank"))
                .advising("if it is punctuation, leave it out")
        }));
        Ok(reply)
    }

    /// Like [`run`](Self::run), for a pattern that is already read and holds its own misses.
    pub fn advise(&self, pattern: &Pattern, list: &WordList) -> hangman::Hint {
        let unlisted = self.unlisted.unwrap_or(if list.is_wide() { UNLISTED_IF_WIDE } else { UNLISTED });
        hangman::hint(list, pattern, rules(self.lives, Some(unlisted)), &self.budget)
    }
}

/// The best strategy for a whole list.
#[derive(Clone, Debug, Default, Args)]
#[group(skip)]
#[non_exhaustive]
pub struct Solve {
    /// The miss that loses [default: 6]
    #[arg(long, value_name = "N")]
    pub lives: Option<NonZeroU8>,
    /// Find the fewest lives that win every word, and solve for those.
    #[arg(long)]
    pub guarantee: bool,
    /// How long the search may take.
    #[command(flatten)]
    pub budget: Budget,
}

request!(Solve: budget);

impl Solve {
    /// Calls `progress` now and then.
    ///
    /// # Errors
    /// If the lives are both given and to be found.
    pub fn run<'a>(&self, list: &'a WordList, progress: impl FnMut(Progress)) -> Result<Reply<Solution<'a>>, Error> {
        if !self.guarantee {
            let lives = rules(self.lives, None).lives;
            return Ok(Reply::new(hangman::solve(list, lives, &self.budget, progress)));
        }
        if self.lives.is_some() {
            return Err(Error::setting("guarantee", "it finds the number of lives").advising("leave out {lives}"));
        }
        Ok(Reply::new(hangman::guarantee(list, &self.budget, progress)))
    }
}

/// Guesses word after word.
#[derive(Clone, Debug, Default, Args)]
#[group(skip)]
#[non_exhaustive]
pub struct Play {
    /// The miss that loses [default: 6], or a strategy's own.
    #[arg(long, value_name = "N")]
    pub lives: Option<NonZeroU8>,
    /// The chance that a secret is not on the list [default: 0], but as for `hint` at a terminal.
    #[arg(long, value_name = "P")]
    pub unlisted: Option<Chance>,
    /// For each search.
    #[command(flatten)]
    pub budget: Budget,
}

request!(Play: budget);

impl Play {
    /// With a saved `strategy`, the player follows that instead of searching.
    ///
    /// # Errors
    /// If the strategy cannot be read, or was made for another list or other settings.
    pub fn run<'a>(&self, list: &'a WordList, strategy: Option<&Text>) -> Result<Reply<Player<'a>>, Error> {
        let Some(saved) = strategy else {
            return Ok(Reply::new(Player::new(list, rules(self.lives, self.unlisted), self.budget.clone())));
        };
        if self.unlisted > Some(Chance(0.0)) {
            let cause = "found a chance above 0, but a saved strategy is made for listed secrets";
            return Err(Error::setting("unlisted", cause));
        }
        let strategy = Strategy::read(saved, list)?;
        if let Some(lives) = self.lives.filter(|lives| lives.get() != strategy.lives()) {
            let error =
                Error::new(ErrorKind::Setting, format_args!("made for {} lives, not {lives}", strategy.lives()));
            return Err(error.at(Location::input(saved.name())).advising("leave out {lives}"));
        }
        let is_outdated = !std::ptr::eq(strategy.list(), list);
        let outdated = || {
            let cause = "made by an earlier ruleout, which misread the list: solve the list again for the best play";
            Warning::new(WarningKind::OutdatedStrategy, cause).at(Location::input(saved.name()))
        };
        Ok(Reply::new(Player::following(strategy)).warning_if(is_outdated, outdated))
    }
}

/// Picks a word, to be guessed.
#[derive(Clone, Debug, Default, Args)]
#[group(skip)]
#[non_exhaustive]
pub struct Host {
    /// Never settle on a word, and answer so that the player does worst.
    #[arg(long)]
    pub shifty: bool,
    /// The miss that loses [default: 6]
    #[arg(long, value_name = "N")]
    pub lives: Option<NonZeroU8>,
    /// Fixes the word [default: a new one each time]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// For each shifty answer, and for each hint.
    #[command(flatten)]
    pub budget: Budget,
}

request!(Host: seed, budget);

impl Host {
    /// A game at its start. `list` may be a reference or a pointer.
    pub fn run<L: Borrow<WordList>>(&self, list: L) -> Game<L> {
        let (lives, seed) = (rules(self.lives, None).lives, self.seed.unwrap_or_else(fresh_seed));
        if self.shifty { Game::shifty(list, lives, seed, self.budget.clone()) } else { Game::honest(list, lives, seed) }
    }

    /// The best guess in one of its games, whose secret is surely listed. The chances are against an honest host.
    pub fn advise(&self, pattern: &Pattern, list: &WordList) -> hangman::Hint {
        hangman::hint(list, pattern, rules(self.lives, None), &self.budget)
    }
}

/// A list as it was read.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Listing {
    /// In listed order.
    pub words: Vec<String>,
}

impl From<&WordList> for Listing {
    fn from(list: &WordList) -> Self {
        Self { words: list.shown_words().collect() }
    }
}

/// Makes a tiny, self-contained player that is fitted to a list.
#[derive(Clone, Debug, Args)]
#[group(skip)]
#[non_exhaustive]
pub struct Golf {
    /// The entry's language.
    #[arg(long)]
    pub lang: Language,
    /// The most bytes that the entry may have.
    #[arg(long, value_name = "N", default_value_t = golf::Options::new(Language::Python).max_bytes)]
    pub max_bytes: usize,
    /// The miss that loses [default: 6]
    #[arg(long, value_name = "N")]
    pub lives: Option<NonZeroU8>,
    /// Fixes the optimiser's random choices.
    #[arg(long, value_name = "N", default_value_t)]
    pub seed: u64,
    /// How long fitting may take.
    #[command(flatten)]
    pub budget: Budget,
}

declared_default!(Golf, "--lang=python");

impl Golf {
    /// Calls `progress` with each better entry.
    ///
    /// # Errors
    /// If the limit is too small, or the list has anything but the letters a to z.
    pub fn run(&self, list: &WordList, progress: impl FnMut(&Entry)) -> Result<Reply<Entry>, Error> {
        let lives = rules(self.lives, None).lives;
        let options = golf::Options { language: self.lang, max_bytes: self.max_bytes, lives, seed: self.seed };
        match golf::build(list, options, &self.budget, progress) {
            Ok(entry) => Ok(Reply::new(entry)),
            Err(error @ golf::Error::TooSmall(_)) => Err(Error::setting("max-bytes", error)),
            Err(error @ golf::Error::OtherLetters(_)) => {
                Err(Error::new(ErrorKind::Input, error).advising("name a list without them in {words}"))
            }
        }
    }
}
