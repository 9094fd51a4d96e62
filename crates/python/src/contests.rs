use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use ruleout::api::{self, Batch, Request};

use crate::job::Job;
use crate::source::Source;

/// One JSON document for each case of a contest's input.
#[pyfunction]
pub fn solve(py: Python, puzzle: &str, input: Source, job: Job) -> PyResult<Vec<String>> {
    let cases = match puzzle {
        "ships" => cases::<api::ships::Solve>,
        "codenames" => cases::<api::codenames::Solve>,
        "glyphs" => cases::<api::glyphs::Solve>,
        "chat" => cases::<api::chat::Solve>,
        _ => return Err(PyValueError::new_err(format!("{puzzle} has no contest"))),
    };
    cases(py, &input, &job)
}

fn cases<R: Batch + Request>(py: Python, input: &Source, job: &Job) -> PyResult<Vec<String>> {
    job.run(py, |warnings| {
        let (request, input) = (job.request::<R>()?, job.text("input", input)?);
        request.explanations(&input).map(|case| job.go_on().and(Ok(warnings.json(case?)))).collect()
    })
}
