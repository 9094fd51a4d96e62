use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use pyo3::prelude::*;
use ruleout::api;
use ruleout::hangman::WordList;
use ruleout::text::Text;
use ruleout::words::Vocabulary;

use crate::failure::Outcome;
use crate::job::{Job, Settings, Warnings};
use crate::source::{self, Source};

/// A word list, loaded once.
#[pyclass(frozen, module = "ruleout._native")]
pub struct Words {
    pub vocabulary: Vocabulary,
    /// The files that it was read from, which no output may replace.
    pub paths: Vec<PathBuf>,
    /// Made when Hangman first asks, since only it limits the alphabet.
    laid_out: OnceLock<Arc<WordList>>,
    /// Whether it is for a person's secret, if it is a built-in list.
    built_in: Option<bool>,
    settings: Settings,
}

type Entries = Vec<(String, Option<f64>)>;

#[pymethods]
impl Words {
    #[new]
    #[pyo3(signature = (file, entries, is_against_person, job, paths = Vec::new()))]
    fn new(
        py: Python,
        file: Option<Source>,
        entries: Option<Entries>,
        is_against_person: bool,
        job: Job,
        paths: Vec<PathBuf>,
    ) -> PyResult<Self> {
        let request: api::Words = job.request()?;
        let mut request = if is_against_person { request.against_person() } else { request };
        job.run(py, |warnings| {
            let text = file.as_ref().map(|file| read(file, &mut request, &job)).transpose()?;
            let built_in = (file.is_none() && entries.is_none()).then_some(is_against_person);
            let paths = match file {
                Some(Source::Path(path)) => {
                    // The process may change its folder before it writes.
                    api::Words::affix_file(&path).into_iter().chain([path]).flat_map(std::path::absolute).collect()
                }
                _ => paths,
            };
            let reply = match entries {
                Some(entries) => request.listed(&entries)?,
                None => request.vocabulary(text.as_ref())?,
            };
            Ok(Self {
                vocabulary: warnings.take(reply),
                paths,
                laid_out: OnceLock::new(),
                built_in,
                settings: job.settings.clone(),
            })
        })
    }

    /// A pickle has the words themselves, since their file may change.
    fn __getnewargs__(&self) -> (Option<bool>, Option<Entries>, bool, Settings, Vec<PathBuf>) {
        let entries = self
            .vocabulary
            .cards()
            .zip(self.vocabulary.weights())
            .map(|(word, &weight)| (word.to_owned(), Some(weight)));
        let entries = self.built_in.is_none().then(|| entries.collect());
        (None, entries, self.built_in == Some(true), self.settings.clone(), self.paths.clone())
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
