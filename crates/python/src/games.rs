//! The games that hold a secret. A pickle has what makes the same secret again, and the moves so far.

use std::fmt::Display;
use std::sync::Arc;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use ruleout::api;
use ruleout::codenames::Colour;
use ruleout::codenames::meaning::{self, Key, Team};
use ruleout::hangman::{self, WordList};
use ruleout::ships::{self, Cell};

use crate::job::{Job, Settings, json};
use crate::ships::draw_fleet;
use crate::source::Source;
use crate::words::Words;

fn refused(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

#[pyclass(module = "ruleout._native")]
pub struct ShipsGame {
    game: ships::Game,
    drawn: Option<String>,
    settings: Settings,
}

#[pymethods]
impl ShipsGame {
    #[new]
    fn new(py: Python, fleet: Option<Source>, job: Job) -> PyResult<Self> {
        let mut request: api::ships::Host = job.request()?;
        job.run(py, |_| {
            let drawn = draw_fleet(&mut request.setup, fleet, &job)?;
            Ok(Self { game: request.run()?, drawn, settings: job.seeded(request.seed) })
        })
    }

    fn shoot(&mut self, cell: &str) -> PyResult<String> {
        let cell: Cell = cell.parse().map_err(refused)?;
        Ok(self.game.shoot(cell).map_err(refused)?.to_string())
    }

    fn undo(&mut self) -> bool {
        self.game.undo()
    }

    #[getter]
    fn over(&self) -> bool {
        self.game.is_over()
    }

    #[getter]
    fn size(&self) -> (usize, usize) {
        self.game.position().size()
    }

    #[getter]
    fn shots(&self) -> Vec<(String, String)> {
        self.game.position().shots().map(|(cell, report)| (cell.to_string(), report.to_string())).collect()
    }

    #[getter]
    fn fleet(&self) -> String {
        json(self.game.fleet())
    }

    fn __getnewargs__(&self) -> (Option<String>, Settings) {
        (self.drawn.clone(), self.settings.clone())
    }

    fn __getstate__(&self) -> Vec<(String, String)> {
        self.shots()
    }

    fn __setstate__(&mut self, shots: Vec<(String, String)>) -> PyResult<()> {
        shots.iter().try_for_each(|(cell, _)| self.shoot(cell).map(drop))
    }
}

#[pyclass(module = "ruleout._native")]
pub struct HangmanGame {
    game: hangman::Game<Arc<WordList>>,
    words: Py<Words>,
    job: Job,
    seed: Option<u64>,
    is_shifty: bool,
}

#[pymethods]
impl HangmanGame {
    #[new]
    fn new(py: Python, words: Py<Words>, job: Job) -> PyResult<Self> {
        let request: api::hangman::Host = job.request()?;
        let game = job.run(py, |warnings| Ok(request.run(Arc::clone(words.get().for_hangman(warnings)?))))?;
        Ok(Self { game, words, job, seed: request.seed, is_shifty: request.shifty })
    }

    fn guess(&mut self, py: Python, letter: &str) -> PyResult<bool> {
        if !self.is_shifty {
            return self.game.guess(letter).map_err(refused);
        }
        // An answer whose search is cut short by Ctrl-C must change nothing.
        let mut next = self.game.clone();
        let is_hit = self.job.run(py, |_| Ok(next.guess(letter)))?.map_err(refused)?;
        self.game = next;
        Ok(is_hit)
    }

    #[getter]
    fn pattern(&self) -> String {
        self.game.pattern().to_string()
    }

    #[getter]
    fn missed(&self) -> String {
        self.game.pattern().missed().collect()
    }

    #[getter]
    fn lives_left(&self) -> u8 {
        self.game.lives_left()
    }

    #[getter]
    fn over(&self) -> bool {
        self.game.is_over()
    }

    #[getter]
    fn won(&self) -> bool {
        self.game.is_won()
    }

    #[getter]
    fn word(&self) -> String {
        self.game.word()
    }

    fn __getnewargs__(&self, py: Python) -> (Py<Words>, Settings) {
        (self.words.clone_ref(py), self.job.seeded(self.seed))
    }

    fn __getstate__(&self) -> String {
        self.game.guesses().iter().collect()
    }

    fn __setstate__(&mut self, py: Python, letters: &str) -> PyResult<()> {
        letters.chars().try_for_each(|letter| self.guess(py, &letter.to_string()).map(drop))
    }
}

/// A clue has both parts, a pick only its card, and the end of a turn neither.
type Move = (Option<String>, Option<usize>);

#[pyclass(module = "ruleout._native")]
pub struct CodenamesGame {
    game: meaning::Game,
    /// As it was dealt.
    key: String,
    moves: Vec<Move>,
}

fn team_name(team: Team) -> &'static str {
    if team == Team::Red { "red" } else { "blue" }
}

#[pymethods]
impl CodenamesGame {
    #[new]
    fn new(py: Python, key: Source, job: Job) -> PyResult<Self> {
        let key = job.run(py, |_| Ok(Key::read(&job.text("key", &key)?)?))?;
        Ok(Self { game: meaning::Game::new(&key).map_err(refused)?, key: key.to_string(), moves: Vec::new() })
    }

    fn give_clue(&mut self, word: String, number: usize) -> PyResult<()> {
        self.game.give_clue(&word, number).map_err(refused)?;
        self.moves.push((Some(word), Some(number)));
        Ok(())
    }

    fn pick(&mut self, card: String) -> PyResult<&'static str> {
        let colour = self.game.pick(&card).map_err(refused)?;
        self.moves.push((Some(card), None));
        Ok(match colour {
            Colour::Red => "red",
            Colour::Blue => "blue",
            Colour::Neutral => "neutral",
            Colour::Assassin => "assassin",
        })
    }

    fn end_turn(&mut self) -> PyResult<()> {
        self.game.end_turn().map_err(refused)?;
        self.moves.push((None, None));
        Ok(())
    }

    #[getter]
    fn key(&self) -> String {
        json(self.game.key())
    }

    #[getter]
    fn turn(&self) -> &'static str {
        team_name(self.game.turn())
    }

    #[getter]
    fn winner(&self) -> Option<&'static str> {
        self.game.winner().map(team_name)
    }

    #[getter]
    fn clue(&self) -> Option<(&str, usize)> {
        self.game.clue()
    }

    #[getter]
    fn used(&self) -> Vec<String> {
        self.game.used().to_vec()
    }

    fn __getnewargs__(&self) -> (&str, Settings) {
        (&self.key, Vec::new())
    }

    fn __getstate__(&self) -> Vec<Move> {
        self.moves.clone()
    }

    fn __setstate__(&mut self, moves: Vec<Move>) -> PyResult<()> {
        moves.into_iter().try_for_each(|next| match next {
            (Some(word), Some(number)) => self.give_clue(word, number),
            (Some(card), None) => self.pick(card).map(drop),
            (None, _) => self.end_turn(),
        })
    }
}
