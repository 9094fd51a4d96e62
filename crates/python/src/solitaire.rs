use pyo3::prelude::*;
use ruleout::api;

use crate::job::{Job, json};
use crate::source::Source;

#[pyfunction]
pub fn ships_solitaire(py: Python, puzzles: Source, given: Option<Source>, job: Job) -> PyResult<Vec<String>> {
    let request: api::ships::Solitaire = job.request()?;
    job.run(py, |_| {
        let (input, given) =
            (job.text("puzzles", &puzzles)?, given.map(|given| job.text("given", &given)).transpose()?);
        request.run(&input, given.as_ref()).map(|answered| job.go_on().and(Ok(json(&answered?)))).collect()
    })
}

#[pyfunction]
pub fn ships_compose(py: Python, job: Job) -> PyResult<Vec<String>> {
    let request: api::ships::Compose = job.request()?;
    job.run(py, |_| request.run().map(|composed| job.go_on().and(Ok(json(&composed?)))).collect())
}
