//! The requests of [Codenames](crate::codenames). `Solve` and `Hint` are for the contest's spelling code, and the rest
//! for the party game.

mod meaning;
mod vectors;

use std::io::{self, Write};
use std::num::NonZeroU32;

pub use meaning::{Clue, Deal, Dealt, Guess};
pub use vectors::Vectors;

use clap::Args;

use super::batch::Plain;
use super::error::claim_for;
use super::request::{declared_default, request};
use super::{Batch, Case, Error, Explained, Reply};
use crate::codenames::{self, Board, Evidence, Judge, Words};
use crate::judge::Contest;
use crate::text::Text;
use crate::words::Vocabulary;

/// What a board takes while it is solved, and with its walk.
const BOARD_BYTES: u64 = 64;
const EXPLAINED_BOARD_BYTES: u64 = 256;

/// Finds, for each board, a word that reveals every red cell.
pub type Solve = Plain<{ Contest::Codenames as u8 }>;

impl Solve {
    /// Boards share their work, so all are read first. The error of a bad one follows the answers before it.
    fn all_at_once<'a, A>(
        &self,
        input: &'a Text,
        board_bytes: u64,
        solve: fn(&Words<'a>, &[Board]) -> Vec<A>,
    ) -> impl Iterator<Item = Result<(usize, A), Error>> + use<A> {
        let mut answers = Vec::new();
        let mut run = || -> Result<(), Error> {
            let codenames::Input { words, boards, error } = codenames::Input::read(input)?;
            let _claim = claim_for(input, &self.memory, board_bytes * boards.len() as u64)?;
            answers = solve(&words, &boards);
            error.map_or(Ok(()), |error| Err(error.into()))
        };
        let error = run().err();
        (1..).zip(answers).map(Ok).chain(error.map(Err))
    }
}

impl Batch for Solve {
    type Answer<'a> = Option<codenames::Clue<'a>>;
    type Evidence<'a> = Evidence<'a>;

    fn answers<'a>(&'a self, input: &'a Text) -> impl Iterator<Item = Result<Reply<Case<Self::Answer<'a>>>, Error>> {
        let cases = self.all_at_once(input, BOARD_BYTES, codenames::solve);
        cases.map(|case| case.map(|(case, answer)| Reply::new(Case { case, answer })))
    }

    fn explanations<'a>(
        &'a self,
        input: &'a Text,
    ) -> impl Iterator<Item = Result<Reply<Explained<Self::Evidence<'a>>>, Error>> {
        self.all_at_once(input, EXPLAINED_BOARD_BYTES, codenames::explain).map(|case| {
            let (case, evidence) = case?;
            let heading = match evidence.clue {
                Some(clue) => format!("Board {case}: {clue}"),
                None => format!("Board {case}: IMPOSSIBLE"),
            };
            Ok(Reply::new(Explained { case, evidence, heading }))
        })
    }

    #[inline]
    fn write(case: &Case<Self::Answer<'_>>, out: &mut impl Write) -> io::Result<()> {
        Judge::write_answer(out, case.answer)
    }
}

/// The best clues of the spelling code for one board.
#[derive(Clone, Debug, Args)]
#[group(skip)]
#[non_exhaustive]
pub struct Hint {
    /// The most clues to list.
    #[arg(long, value_name = "N", default_value = "10")]
    pub top: NonZeroU32,
}

declared_default!(Hint);
request!(Hint);

impl Hint {
    /// # Errors
    /// If the board cannot be read.
    pub fn run<'a>(&self, board: &Text, words: &'a Vocabulary) -> Result<Reply<codenames::Hint<'a>>, Error> {
        Ok(Reply::new(codenames::hint(&Board::read(board)?, words.words(), self.top.get() as usize)))
    }
}
