//! A contest's input, as it is pasted.

use std::fmt::Write;

use serde::Serialize;

use super::view::show;
use crate::api::exchange::Exchange;
use crate::api::{Batch, Case, Error, Request};

/// Nobody reads more proofs than this on a page.
pub(super) const EXPLAINED_CASES: usize = 20;

#[derive(Default, Serialize)]
struct Solved {
    cases: usize,
    /// In the contest's format.
    output: String,
    explanation: String,
    explained_cases: usize,
}

/// In the contest's format.
pub(super) fn written<R: Batch>(case: &Case<R::Answer<'_>>) -> String {
    let mut output = Vec::new();
    R::write(case, &mut output).expect("memory takes any write");
    String::from_utf8_lossy(&output).into_owned()
}

pub(in crate::api) fn solved<R: Batch + Request>(exchange: &mut Exchange) -> Result<(), Error> {
    show(exchange, |exchange, solved: &mut Solved| {
        let request: R = exchange.call.take_request()?;
        let input = exchange.input()?;
        for case in request.answers(&input) {
            solved.output += &written::<R>(&case?.noting(&mut exchange.warnings));
            solved.cases += 1;
        }
        for case in request.explanations(&input).take(EXPLAINED_CASES) {
            write!(solved.explanation, "{}", case?.answer).expect("memory takes any write");
            solved.explained_cases += 1;
        }
        Ok(())
    })
}
