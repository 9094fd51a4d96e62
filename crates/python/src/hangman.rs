use std::path::PathBuf;
use std::sync::Arc;

use pyo3::prelude::*;
use ruleout::api::{self, files::Files};
use ruleout::hangman::{Player, WordList};
use ruleout::text::Encoding;

use crate::failure::{Failure, Outcome};
use crate::job::{Job, json};
use crate::source::Source;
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
}

#[pymethods]
impl HangmanPlayer {
    #[new]
    fn new(py: Python, words: &Words, strategy: Option<Source>, job: Job) -> PyResult<Self> {
        let request: api::hangman::Play = job.request()?;
        let seated = job.run(py, |warnings| {
            let strategy = strategy.map(|file| file.read("strategy", Encoding::default())).transpose()?;
            Seated::try_new(Arc::clone(words.for_hangman(warnings)?), |list| -> Outcome<_> {
                let fresh = warnings.take(request.run(list, strategy.as_ref())?);
                Ok(Players { playing: fresh.clone(), fresh })
            })
        })?;
        Ok(Self { seated, job })
    }

    fn guess(&mut self, py: Python, pattern: &str) -> PyResult<Option<char>> {
        let Self { seated, job } = self;
        let guess = job.run(py, |_| Ok(seated.with_dependent_mut(|_, players| players.playing.hear(pattern))?));
        // A search that was cut short must not be remembered.
        if job.is_stopped() {
            self.restart();
        }
        guess
    }

    fn restart(&mut self) {
        self.seated.with_dependent_mut(|_, players| players.playing = players.fresh.clone());
    }
}
