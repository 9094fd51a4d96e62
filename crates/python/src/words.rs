use std::sync::{Arc, OnceLock};

use pyo3::prelude::*;
use ruleout::api::{self, Builtin};
use ruleout::hangman::WordList;
use ruleout::words::Vocabulary;

use crate::failure::Outcome;
use crate::job::{Job, Warnings};
use crate::source::Source;

/// A word list, loaded once.
#[pyclass(frozen, module = "ruleout._native")]
pub struct Words {
    pub vocabulary: Vocabulary,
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
        mut job: Job,
    ) -> PyResult<Self> {
        let mut request = api::Words::default();
        request.builtin = job.setting::<Builtin>("builtin")?.unwrap_or_default();
        request.spelling.language = job.setting("language")?;
        request.spelling.ignore_accents = job.setting("ignore_accents")?.unwrap_or_default();
        job.run(py, |warnings| {
            let reply = match entries {
                Some(entries) => request.listed(&entries)?,
                None => request.vocabulary(file.map(|file| job.text("words", &file)).transpose()?.as_ref())?,
            };
            Ok(Self { vocabulary: warnings.take(reply), laid_out: OnceLock::new() })
        })
    }

    fn __len__(&self) -> usize {
        self.vocabulary.len()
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
