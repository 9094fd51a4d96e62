//! Hangman against ruleout.

use serde::Serialize;

use super::lists::laid_out;
use super::view::show;
use crate::api::exchange::Exchange;
use crate::api::hangman::Host;
use crate::api::{Error, ErrorKind, Words};

#[derive(Default, Serialize)]
struct Hosted {
    alphabet: Vec<char>,
    cells: Vec<char>,
    missed: Vec<char>,
    lives_left: u8,
    is_won: bool,
    /// Only at the end, as are the `turns`.
    word: Option<String>,
    turns: Vec<Turn>,
}

#[derive(Serialize)]
struct Turn {
    pattern: String,
    guess: char,
    best: Option<char>,
    proven: bool,
}

/// The input is the letters that were guessed.
pub(in crate::api) fn hosted(exchange: &mut Exchange) -> Result<(), Error> {
    show(exchange, |exchange, hosted: &mut Hosted| {
        let host: Host = exchange.call.take_request()?;
        let guesses = exchange.input()?;
        let list = laid_out(&Words::default(), None)?.answer;
        let mut game = host.run(&*list);
        for letter in guesses.to_str()?.matches(|_| true) {
            if !game.is_over() {
                game.guess(letter).map_err(|slip| Error::new(ErrorKind::Input, slip))?;
            }
        }
        let turn = |(count, &guess): (usize, &char)| {
            let pattern = game.pattern_after(count);
            let hint = host.advise(&pattern, &list);
            Turn { pattern: pattern.to_string(), guess, best: hint.guess, proven: hint.proven }
        };
        let pattern = game.pattern();
        *hosted = Hosted {
            alphabet: list.alphabet().to_vec(),
            cells: pattern.cells().to_vec(),
            missed: pattern.missed().collect(),
            lives_left: game.lives_left(),
            is_won: game.is_won(),
            word: game.is_over().then(|| game.word()),
            turns: game.guesses().iter().enumerate().filter(|_| game.is_over()).map(turn).collect(),
        };
        Ok(())
    })
}
