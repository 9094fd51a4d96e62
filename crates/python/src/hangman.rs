use std::path::PathBuf;
use std::sync::Arc;

use pyo3::prelude::*;
use ruleout::api::{self, files::Files};
use ruleout::hangman::{Player, WordList};
use ruleout::text::Encoding;

use crate::failure::{Failure, Outcome};
use crate::job::{Job, Settings, json};
use crate::source::{self, Source};
use crate::words::Words;

#[pyfunction]
pub fn hangman_hint(py: Python, pattern: &str, words: &Words, job: Job) -> PyResult<String> {
    let request: api::hangman::Hint = job.request()?;
    job.run(py, |warnings| {
        let list = words.for_hangman(warnings)?;
        Ok(warnings.json(request.run(pattern, list)?))
    })
}

#[pyfunction]
pub fn hangman_solve(py: Python, words: &Words, out: Option<PathBuf>, job: Job) -> PyResult<String> {
    let request: api::hangman::Solve = job.request()?;
    job.run(py, |warnings| {
        let list = words.for_hangman(warnings)?;
        let files = Files::default();
        words.paths.iter().for_each(|input| files.add_input(input));
        let out = out.map(|out| files.reserve(&out)).transpose().map_err(Failure::of_output)?;
        let solution = warnings.take(request.run(list, |_| {})?);
        // After Ctrl-C the caller gets no solution, so the file must not get one either.
        job.go_on()?;
        if let Some(out) = out {
            out.write(solution.strategy.to_string().as_bytes()).map_err(Failure::of_output)?;
        }
        Ok(json(&solution))
    })
}

#[pyfunction]
pub fn hangman_words(py: Python, words: &Words, job: Job) -> PyResult<Vec<String>> {
    job.run(py, |warnings| Ok(api::hangman::Listing::from(&**words.for_hangman(warnings)?).words))
}

struct Players<'a> {
    playing: Player<'a>,
    /// As it was made, to start again from.
    fresh: Player<'a>,
}

self_cell::self_cell!(
    struct Seated {
        owner: Arc<WordList>,
        #[not_covariant]
        dependent: Players,
    }
);

#[pyclass(module = "ruleout._native")]
pub struct HangmanPlayer {
    seated: Seated,
    job: Job,
    /// What a pickle needs: the list, any strategy, and the patterns of the word in hand.
    words: Py<Words>,
    strategy: Option<String>,
    heard: Vec<String>,
}

#[pymethods]
impl HangmanPlayer {
    #[new]
    fn new(py: Python, words: Py<Words>, strategy: Option<Source>, job: Job) -> PyResult<Self> {
        let request: api::hangman::Play = job.request()?;
        let (seated, strategy) = job.run(py, |warnings| {
            let strategy = strategy.map(|file| file.read("strategy", Encoding::default())).transpose()?;
            let seated = Seated::try_new(Arc::clone(words.get().for_hangman(warnings)?), |list| -> Outcome<_> {
                let fresh = warnings.take(request.run(list, strategy.as_ref())?);
                Ok(Players { playing: fresh.clone(), fresh })
            })?;
            Ok((seated, strategy.as_ref().map(source::kept).transpose()?))
        })?;
        Ok(Self { seated, job, words, strategy, heard: Vec::new() })
    }

    fn guess(&mut self, py: Python, pattern: &str) -> PyResult<Option<char>> {
        let Self { seated, job, .. } = self;
        let guess = job.run(py, |_| Ok(seated.with_dependent_mut(|_, players| players.playing.hear(pattern))?));
        match guess {
            Ok(Some(_)) => self.heard.push(pattern.to_owned()),
            _ => self.heard.clear(),
        }
        // A search that was cut short must not be remembered.
        if job.is_stopped() {
            self.restart();
        }
        guess
    }

    fn restart(&mut self) {
        self.seated.with_dependent_mut(|_, players| players.playing = players.fresh.clone());
        self.heard.clear();
    }

    fn __getnewargs__(&self, py: Python) -> (Py<Words>, Option<String>, Settings) {
        (self.words.clone_ref(py), self.strategy.clone(), self.job.settings.clone())
    }

    fn __getstate__(&self) -> Vec<String> {
        self.heard.clone()
    }

    fn __setstate__(&mut self, py: Python, heard: Vec<String>) -> PyResult<()> {
        heard.iter().try_for_each(|pattern| self.guess(py, pattern).map(drop))
    }
}
