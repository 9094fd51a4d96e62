//! The requests of solitaire Battleships.

use std::num::NonZeroU32;

use clap::Args;
use serde::{Serialize, Serializer};

use super::Size;
use crate::api::batch::in_order;
use crate::api::request::{declared_default, request};
use crate::api::seed::fresh_seed;
use crate::api::{Error, ErrorKind};
use crate::ships::Fleet;
use crate::ships::solitaire::{self, ComposeError, Explanation, Grid, Hint, Level, Mark, Puzzle, Solved};
use crate::text::{InputError, Place, Text};
use crate::{Budget, Exhausted};

/// Solves each puzzle, and proves whether that is the only way.
#[derive(Clone, Debug, Default, Args)]
#[group(skip)]
#[non_exhaustive]
pub struct Solitaire {
    /// Also count the solutions.
    #[arg(long)]
    pub count: bool,
    /// Also solve it as a person would, and give its level.
    #[arg(long)]
    pub explain: bool,
    /// Give only the easiest next step, or the first wrong mark.
    #[arg(long, conflicts_with_all = ["count", "explain"])]
    pub hint: bool,
    /// For each puzzle.
    #[command(flatten)]
    pub budget: Budget,
}

request!(Solitaire: budget);

/// The answer to one puzzle of a [`Solitaire`]. Serialises as one flat object.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Answered {
    /// From 1.
    pub case: usize,
    /// The puzzle as it was read.
    #[serde(skip)]
    pub puzzle: Puzzle,
    /// Unless a hint was asked for.
    #[serde(flatten)]
    pub solved: Option<Solved>,
    /// If it was asked for. In JSON it is a decimal string, as other counts are.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "as_decimal")]
    pub count: Option<u64>,
    /// If it was asked for.
    #[serde(flatten)]
    pub explanation: Option<Explanation>,
    /// If it was asked for.
    #[serde(flatten)]
    pub hint: Option<Hint>,
}

fn as_decimal<S: Serializer>(count: &Option<u64>, serializer: S) -> Result<S::Ok, S::Error> {
    count.map(|count| count.to_string()).serialize(serializer)
}

impl Solitaire {
    /// Answers each puzzle of `input`, in order. For a hint, `given` may have the same puzzles as they were printed.
    ///
    /// An item is an error if its puzzle cannot be read, which is then the last, or if its budget ends.
    pub fn run<'a>(
        &'a self,
        input: &'a Text,
        given: Option<&'a Text>,
    ) -> impl Iterator<Item = Result<Answered, Error>> {
        let mut printed = given.map(solitaire::read);
        let with_given = move |read: Result<(Place, Puzzle), InputError>| {
            let (place, puzzle) = read?;
            let given = printed.as_mut().map(|printed| given_cells(&place, &puzzle, printed.next().transpose()?));
            Ok((place, puzzle, given.transpose()?))
        };
        in_order(solitaire::read(input).map(with_given), |case, (place, puzzle, given)| {
            if given.is_some() && !self.hint {
                return Err(Error::setting("given", "only a hint tells given cells from marks").advising("add {hint}"));
            }
            self.answer(case, puzzle, given.as_ref()).map_err(|end| {
                let cause = format_args!("puzzle {case}: {end}, so nothing is claimed of it");
                Error::new(ErrorKind::Exhausted, cause).at(place).advising("try more {effort}")
            })
        })
    }

    fn answer(&self, case: usize, puzzle: Puzzle, given: Option<&Grid>) -> Result<Answered, Exhausted> {
        let budget = &self.budget;
        Ok(Answered {
            case,
            solved: (!self.hint).then(|| solitaire::solve(&puzzle, budget)).transpose()?,
            count: self.count.then(|| solitaire::count(&puzzle, budget)).transpose()?,
            explanation: self.explain.then(|| solitaire::explain(&puzzle, budget)).transpose()?,
            hint: self.hint.then(|| solitaire::hint(&puzzle, given, budget)).transpose()?,
            puzzle,
        })
    }
}

/// The cells of `printed`, which must be the puzzle that is being solved.
fn given_cells(place: &Place, puzzle: &Puzzle, printed: Option<(Place, Puzzle)>) -> Result<Grid, InputError> {
    let is_same = |printed: &Puzzle| {
        (printed.fleet(), printed.row_counts(), printed.column_counts())
            == (puzzle.fleet(), puzzle.row_counts(), puzzle.column_counts())
    };
    let Some((_, printed)) = printed.filter(|(_, printed)| is_same(printed)) else {
        return Err(InputError::new(place.clone(), "another puzzle", "the fleet and the counts of the given one"));
    };
    let is_kept =
        |given: Mark, now: Mark| given == now || given == Mark::Unknown || given == Mark::Ship && now.is_ship();
    match printed.grid().cells().zip(puzzle.grid().cells()).find(|&((_, given), (_, now))| !is_kept(given, now)) {
        Some(((cell, given), (_, now))) => {
            let found = format_args!("`{}` at {cell}", now.symbol());
            Err(InputError::new(place.clone(), found, format_args!("`{}`, as it is given", given.symbol())))
        }
        None => Ok(printed.grid().clone()),
    }
}

/// Makes solitaire puzzles that have one solution.
#[derive(Clone, Debug, Args)]
#[group(skip)]
#[non_exhaustive]
pub struct Compose {
    /// The board's width and height.
    #[arg(long, value_name = "WxH", default_value = "10x10")]
    pub size: Size,
    /// The ships' lengths, such as `4,3,2` [default: what magazines use for the size]
    #[arg(long)]
    pub fleet: Option<Fleet>,
    /// The hardest rule that a puzzle needs.
    #[arg(long, value_enum, default_value_t)]
    pub level: Level,
    /// How many puzzles.
    #[arg(long, value_name = "N", default_value = "1")]
    pub count: NonZeroU32,
    /// Fixes the puzzles [default: new ones each time]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// For each puzzle.
    #[command(flatten)]
    pub budget: Budget,
}

declared_default!(Compose);
request!(Compose: seed, budget);

/// One answer to a [`Compose`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Composed {
    /// In JSON it is the text that a [`Solitaire`] reads.
    #[serde(serialize_with = "as_text")]
    pub puzzle: Puzzle,
    /// As was asked.
    pub level: Level,
    /// Its only solution.
    pub solution: Grid,
}

fn as_text<S: Serializer>(puzzle: &Puzzle, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(puzzle)
}

impl Compose {
    /// An item is an error if the fleet does not fit the board, or its budget ends.
    pub fn run(&self) -> impl Iterator<Item = Result<Composed, Error>> {
        let size = (self.size.0, self.size.1);
        let fleet = self.fleet.clone().unwrap_or_else(|| solitaire::usual_fleet(size));
        let seed = self.seed.unwrap_or_else(fresh_seed);
        in_order((0..self.count.get().into()).map(Ok), move |_, index| {
            match solitaire::compose(size, &fleet, self.level, (seed, index), &self.budget) {
                Ok(made) => Ok(Composed { puzzle: made.puzzle, level: self.level, solution: made.solution }),
                Err(ComposeError::Exhausted(_)) => {
                    let cause = "no puzzle of this level was found within the limit, and a small or crowded board may have none";
                    Err(Error::new(ErrorKind::Exhausted, cause)
                        .advising("try a lower {level}, a larger {size} or more {effort}"))
                }
                Err(refusal) => Err(Error::setting("fleet", refusal)),
            }
        })
    }
}
