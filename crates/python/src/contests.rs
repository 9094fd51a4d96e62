//! Each gives one JSON document for each case of a contest's input.

use pyo3::prelude::*;
use ruleout::api::{self, Batch, Request};

use crate::job::Job;
use crate::source::Source;

fn solve<R: Batch + Request>(py: Python, input: &Source, job: &Job) -> PyResult<Vec<String>> {
    job.run(py, |warnings| {
        let (request, input) = (job.request::<R>()?, job.text("input", input)?);
        request.explanations(&input).map(|case| job.go_on().and(Ok(warnings.json(case?)))).collect()
    })
}

#[pyfunction]
pub fn ships_solve(py: Python, input: Source, job: Job) -> PyResult<Vec<String>> {
    solve::<api::ships::Solve>(py, &input, &job)
}

#[pyfunction]
pub fn codenames_solve(py: Python, input: Source, job: Job) -> PyResult<Vec<String>> {
    solve::<api::codenames::Solve>(py, &input, &job)
}

#[pyfunction]
pub fn glyphs_solve(py: Python, input: Source, job: Job) -> PyResult<Vec<String>> {
    solve::<api::glyphs::Solve>(py, &input, &job)
}

#[pyfunction]
pub fn chat_solve(py: Python, input: Source, job: Job) -> PyResult<Vec<String>> {
    solve::<api::chat::Solve>(py, &input, &job)
}
