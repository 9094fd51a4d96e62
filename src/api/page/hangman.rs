//! A game of Hangman.

use serde::Serialize;

use super::lists::laid_out;
use super::view::show;
use crate::api::exchange::Exchange;
use crate::api::hangman::Hint;
use crate::api::{Error, ErrorKind, Words};
use crate::hangman::{self, Pattern};

#[derive(Default, Serialize)]
struct Game {
    /// 0 if the list cannot be read.
    list_length: usize,
    /// The list's letters.
    alphabet: Vec<char>,
    cells: Vec<char>,
    missed: Vec<char>,
    end: Option<End>,
    hint: Option<hangman::Hint>,
}

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
enum End {
    Won,
    Lost,
}

#[derive(Clone, clap::Args)]
struct Typed {
    #[arg(long, default_value = "")]
    pattern: String,
    /// The pattern came about by guesses.
    #[arg(long)]
    played: bool,
}

/// The pattern is a setting, so that `encoding` is only about the list. With no pattern, the list alone is read.
pub(in crate::api) fn game(exchange: &mut Exchange) -> Result<(), Error> {
    show(exchange, |exchange, game: &mut Game| {
        let request: Hint = exchange.call.take_request()?;
        let words = exchange.call.take_request::<Words>()?.against_person();
        let Typed { pattern: typed, played: is_played } = exchange.call.take()?;
        let listed = exchange.part("words");
        exchange.input_bytes()?;
        let list = laid_out(&words, listed)?.noting(&mut exchange.warnings);
        (game.list_length, game.alphabet) = (list.len(), list.alphabet().to_vec());
        if typed.trim().is_empty() {
            return Ok(());
        }

        let typed = Pattern::blanks_of_lengths(&typed).unwrap_or(typed);
        let pattern = request.read(&typed, &list, is_played)?.noting(&mut exchange.warnings);
        if !is_played && typed.trim_start().starts_with(|c: char| c.is_ascii_digit()) && !pattern.cells().contains(&'_')
        {
            return Err(Error::new(
                ErrorKind::Input,
                "found no blank, expected a length such as `7`, or letters and blanks such as `_a__e`",
            ));
        }
        let hint = request.advise(&pattern, &list);
        game.end = End::of(&pattern, &hint);
        (game.cells, game.missed) = (pattern.cells().to_vec(), pattern.missed().collect());
        game.hint = Some(hint);
        Ok(())
    })
}

impl End {
    fn of(pattern: &Pattern, hint: &hangman::Hint) -> Option<Self> {
        match hint.lives_left {
            0 => Some(Self::Lost),
            _ => (!pattern.cells().contains(&'_')).then_some(Self::Won),
        }
    }
}
