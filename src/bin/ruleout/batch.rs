//! What the four puzzles with a contest format share.

use std::fmt::Display;
use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use rayon::prelude::*;
use ruleout::text::InputError;
use serde::Serialize;

use crate::console::Console;
use crate::failure::Outcome;

#[derive(Args)]
#[group(skip)]
pub struct Solve {
    /// Contest input; `-` or none is standard input
    pub file: Option<PathBuf>,
    /// Print one JSON document a case
    #[arg(long)]
    pub json: bool,
    /// Show why each answer is right
    #[arg(long, conflicts_with = "json")]
    pub explain: bool,
}

impl AsRef<Self> for Solve {
    fn as_ref(&self) -> &Self {
        self
    }
}

impl Solve {
    pub fn wants_evidence(&self) -> bool {
        self.json || self.explain
    }

    /// Prints a case as JSON, or for a person under its `heading`.
    pub fn show(
        &self,
        case: usize,
        heading: impl Display,
        evidence: &(impl Serialize + Display),
        console: &mut Console,
    ) -> Outcome {
        if self.json {
            return console.json(&Case { case, answer: evidence });
        }
        Ok(write!(console.out, "{}{heading}\n{evidence}", if case == 1 { "" } else { "\n" })?)
    }
}

/// One line of `solve --json`.
#[derive(Serialize)]
struct Case<T> {
    case: usize,
    #[serde(flatten)]
    answer: T,
}

/// Solves cases in parallel and prints them in order, numbered from 1. A bad case fails after those before it.
pub fn answer_each<C: Send, A: Send>(
    mut cases: impl Iterator<Item = Result<C, InputError>>,
    solve: impl Fn(C) -> A + Sync,
    mut print: impl FnMut(usize, A) -> Outcome,
) -> Outcome {
    let batch_size = if rayon::current_num_threads() == 1 { 1 } else { 64 * rayon::current_num_threads() };
    let mut number = 0;
    loop {
        let (batch, ending) = until_error(cases.by_ref().take(batch_size));
        let is_last = batch.len() < batch_size;
        for answer in batch.into_par_iter().map(&solve).collect::<Vec<_>>() {
            number += 1;
            print(number, answer)?;
        }
        if is_last {
            return ending;
        }
    }
}

/// The cases before the first error, and that error.
pub fn until_error<C>(cases: impl Iterator<Item = Result<C, InputError>>) -> (Vec<C>, Outcome) {
    let mut ending = Ok(());
    let good = cases.map_while(|case| case.map_err(|error| ending = Err(error.into())).ok()).collect();
    (good, ending)
}
