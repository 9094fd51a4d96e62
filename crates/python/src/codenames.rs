use std::fs::File;

use pyo3::prelude::*;
use ruleout::api;
use ruleout::codenames::meaning;
use ruleout::text::Encoding;

use crate::failure::Failure;
use crate::job::Job;
use crate::source::Source;
use crate::words::Words;

/// A table of meanings, loaded once.
#[pyclass(frozen, module = "ruleout._native")]
pub struct Meanings(meaning::Meanings);

#[pymethods]
impl Meanings {
    #[new]
    fn new(py: Python, file: Option<Source>, job: Job) -> PyResult<Self> {
        let request: api::codenames::Vectors = job.request()?;
        job.run(py, |warnings| {
            let reply = match &file {
                None => return Ok(Self(meaning::Meanings::english())),
                Some(Source::Text(text)) => request.read("vectors", text.as_bytes(), Encoding::default()),
                Some(Source::Bytes(bytes)) => request.read("vectors", &bytes[..], job.encoding),
                Some(Source::Path(path)) => {
                    let file = File::open(path).map_err(|error| Failure::of_file(path, error))?;
                    request.read(&path.to_string_lossy(), file, job.encoding)
                }
            };
            Ok(Self(warnings.take(reply?)))
        })
    }
}

#[pyfunction]
pub fn codenames_clue(py: Python, key: Source, meanings: &Meanings, job: Job) -> PyResult<String> {
    let request: api::codenames::Clue = job.request()?;
    job.run(py, |warnings| Ok(warnings.json(request.run(&job.text("key", &key)?, &meanings.0)?)))
}

#[pyfunction]
pub fn codenames_guess(py: Python, table: Source, meanings: &Meanings, job: Job) -> PyResult<String> {
    let request: api::codenames::Guess = job.request()?;
    job.run(py, |warnings| Ok(warnings.json(request.run(&job.text("table", &table)?, &meanings.0)?)))
}

#[pyfunction]
pub fn codenames_deal(py: Python, words: Option<&Words>, job: Job) -> PyResult<String> {
    let request: api::codenames::Deal = job.request()?;
    job.run(py, |warnings| Ok(warnings.json(request.run(words.map(|words| &words.vocabulary))?)))
}

#[pyfunction]
pub fn codenames_hint(py: Python, board: Source, words: &Words, job: Job) -> PyResult<String> {
    let request: api::codenames::Hint = job.request()?;
    job.run(py, |warnings| Ok(warnings.json(request.run(&job.text("board", &board)?, &words.vocabulary)?)))
}
