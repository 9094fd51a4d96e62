//! What the four `solve` verbs with a contest format share.

use std::fmt::{self, Display};
use std::io::{self, Write};

use rayon::prelude::*;
use serde::Serialize;

use super::request::Supplied;
use super::{Call, Error, Reply, Request};
use crate::Memory;
use crate::text::{InputError, Text};

/// So many cases are read ahead for each thread, which evens out hard and easy ones.
const CASES_A_THREAD: usize = 64;

pub trait Sealed {}

/// A request that answers each case of a contest input, in order. A case that cannot be read is the last.
pub trait Batch: Sealed + 'static {
    /// One case's answer.
    type Answer<'a>;
    /// One case's answer with its proof.
    type Evidence<'a>: Serialize + Display;

    /// The answers alone, which is fastest.
    fn answers<'a>(&'a self, input: &'a Text) -> impl Iterator<Item = Result<Reply<Case<Self::Answer<'a>>>, Error>>;

    /// The answers with their proofs.
    fn explanations<'a>(
        &'a self,
        input: &'a Text,
    ) -> impl Iterator<Item = Result<Reply<Explained<Self::Evidence<'a>>>, Error>>;

    /// Writes an answer in the contest's format.
    ///
    /// # Errors
    /// If `out` fails.
    fn write(case: &Case<Self::Answer<'_>>, out: &mut impl Write) -> io::Result<()>;
}

/// One case's answer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Case<A> {
    /// From 1.
    pub case: usize,
    /// The answer.
    pub answer: A,
}

/// One case's proof. Displays under a heading, and serialises as one flat object.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Explained<E> {
    /// From 1.
    pub case: usize,
    /// The answer with its proof.
    #[serde(flatten)]
    pub evidence: E,
    #[serde(skip)]
    pub(super) heading: String,
}

impl<E: Display> Display for Explained<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let gap = if self.case == 1 { "" } else { "\n" };
        write!(f, "{gap}{}\n{}", self.heading, self.evidence)
    }
}

/// An answer in the contest's format, as a heading.
pub(super) fn heading(write: impl FnOnce(&mut Vec<u8>) -> io::Result<()>) -> String {
    let mut bytes = Vec::new();
    write(&mut bytes).expect("memory takes any write");
    String::from_utf8_lossy(&bytes).trim_matches('\n').to_owned()
}

/// Solves cases in parallel, a batch at a time. `solve` also gets the case's number.
pub(super) fn in_order<C: Send, A: Send>(
    cases: impl Iterator<Item = Result<C, InputError>>,
    solve: impl Fn(usize, C) -> Result<A, Error> + Sync,
) -> impl Iterator<Item = Result<A, Error>> {
    let batch_size = match rayon::current_num_threads() {
        1 => 1,
        threads => CASES_A_THREAD * threads,
    };
    let mut numbered = (1..).zip(cases);
    let next_batch = move || {
        let batch: Vec<_> = numbered.by_ref().take(batch_size).collect();
        let answers: Vec<_> = batch.into_par_iter().map(|(number, case)| solve(number, case?)).collect();
        (!answers.is_empty()).then_some(answers)
    };
    std::iter::from_fn(next_batch).flatten()
}

/// Answers each case of a contest's input.
#[derive(Clone, Debug, Default, clap::Args)]
#[group(skip)]
#[non_exhaustive]
pub struct Plain<const CONTEST: u8> {
    /// What the work may use.
    #[arg(skip)]
    pub memory: Memory,
}

impl<const CONTEST: u8> Sealed for Plain<CONTEST> {}

impl<const CONTEST: u8> Request for Plain<CONTEST> {
    fn equip(&mut self, call: &Call) -> Result<(), Error> {
        self.memory.supply(call)
    }
}
