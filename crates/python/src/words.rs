use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use pyo3::prelude::*;
use ruleout::api;
use ruleout::hangman::WordList;
use ruleout::text::Text;
use ruleout::words::Vocabulary;

use crate::failure::Outcome;
use crate::job::{Job, Warnings};
use crate::source::{self, Source};

/// A word list, loaded once.
#[pyclass(frozen, module = "ruleout._native")]
pub struct Words {
    pub vocabulary: Vocabulary,
    /// The files that it was read from, which no output may replace.
    pub paths: Vec<PathBuf>,
    /// Made when Hangman first asks, since only it limits the alphabet.
    laid_out: OnceLock<Arc<WordList>>,
}

#[pymethods]
impl Words {
    #[new]
    fn new(
        py: Python,
        file: Option<Source>,
        entries: Option<Vec<(String, Option<f64>)>>,
        is_against_person: bool,
        job: Job,
    ) -> PyResult<Self> {
        let request: api::Words = job.request()?;
        let mut request = if is_against_person { request.against_person() } else { request };
        job.run(py, |warnings| {
            let text = file.as_ref().map(|file| read(file, &mut request, &job)).transpose()?;
            let paths = match file {
                Some(Source::Path(path)) => {
                    // The process may change its folder before it writes.
                    api::Words::affix_file(&path).into_iter().chain([path]).flat_map(std::path::absolute).collect()
                }
                _ => Vec::new(),
            };
            let reply = match entries {
                Some(entries) => request.listed(&entries)?,
                None => request.vocabulary(text.as_ref())?,
            };
            Ok(Self { vocabulary: warnings.take(reply), paths, laid_out: OnceLock::new() })
        })
    }

    fn __len__(&self) -> usize {
        self.vocabulary.len()
    }
}

/// Also gives `request` the affix file of a Hunspell dictionary.
fn read(file: &Source, request: &mut api::Words, job: &Job) -> Outcome<Text> {
    match file {
        Source::Path(path) => request.open(path, |_| job.text("words", file), source::read_file),
        _ => job.text("words", file),
    }
}

impl Words {
    pub fn for_hangman(&self, warnings: &mut Warnings) -> Outcome<&Arc<WordList>> {
        if let Some(list) = self.laid_out.get() {
            return Ok(list);
        }
        let list = Arc::new(warnings.take(api::Words::lay_out(&self.vocabulary)?));
        Ok(self.laid_out.get_or_init(|| list))
    }
}
