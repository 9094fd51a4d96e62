use std::io::{self, Write};

use clap::Args;

use crate::api::batch::{Sealed, heading, in_order};
use crate::api::request::{declared_default, request};
use crate::api::{Batch, Case, Error, ErrorKind, Explained, Reply, Warning, WarningKind};
use crate::ships::{self, Answer, Board, Evidence, Judge};
use crate::text::Text;
use crate::{Budget, Exhausted};

/// The contest: can each board's seven tetrominoes be uncovered within the misses allowed?
#[derive(Clone, Debug, Args)]
#[group(skip)]
#[non_exhaustive]
pub struct Solve {
    /// The misses allowed.
    #[arg(long, value_name = "K", default_value = "1")]
    pub misses: u8,
    /// For each board.
    #[command(flatten)]
    pub budget: Budget,
}

declared_default!(Solve);
request!(Solve: budget);

impl Sealed for Solve {}

impl Batch for Solve {
    type Answer<'a> = Answer;
    type Evidence<'a> = Evidence;

    fn answers<'a>(&'a self, input: &'a Text) -> impl Iterator<Item = Result<Reply<Case<Self::Answer<'a>>>, Error>> {
        in_order(ships::read(input), |case, board| {
            let answer = ships::solve(&board, self.misses, &self.budget).map_err(|end| gave_up(&board, case, end))?;
            let is_unfit = !answer.fleet_fits;
            Ok(Reply::new(Case { case, answer }).warning_if(is_unfit, || no_fleet_fits(&board, case)))
        })
    }

    fn explanations<'a>(
        &'a self,
        input: &'a Text,
    ) -> impl Iterator<Item = Result<Reply<Explained<Self::Evidence<'a>>>, Error>> {
        in_order(ships::read(input), |case, board| {
            let evidence =
                ships::explain(&board, self.misses, &self.budget).map_err(|end| gave_up(&board, case, end))?;
            let heading = heading(|out| Judge::write_answer(out, case, &evidence.answer));
            let is_unfit = !evidence.answer.fleet_fits;
            Ok(Reply::new(Explained { case, evidence, heading }).warning_if(is_unfit, || no_fleet_fits(&board, case)))
        })
    }

    fn write(case: &Case<Answer>, out: &mut impl Write) -> io::Result<()> {
        Judge::write_answer(out, case.case, &case.answer)
    }
}

fn gave_up(board: &Board, case: usize, end: Exhausted) -> Error {
    let error = Error::new(ErrorKind::Exhausted, format_args!("game {case}: {end}"));
    error.at(board.place().clone()).advising("try fewer {misses} or more {effort}")
}

fn no_fleet_fits(board: &Board, case: usize) -> Warning {
    let cause = format_args!("no fleet fits game {case}, so its answer is `no.`");
    Warning::new(WarningKind::NoFleetFits, cause).at(board.place().clone())
}
