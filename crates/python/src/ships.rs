use pyo3::prelude::*;
use ruleout::api::{self, ships::Setup};
use ruleout::ships::{Cell, Fleet, History, Opponent, Player, Tactics};
use ruleout::text::{Encoding, Text};

use crate::failure::{Failure, Outcome};
use crate::job::{Job, Settings, json};
use crate::source::{self, Source};

/// Returns the drawing, if there is one.
pub fn draw_fleet(setup: &mut Setup, drawn: Option<Source>, job: &Job) -> Outcome<Option<String>> {
    let Some(drawn) = drawn else { return Ok(None) };
    let text = job.text("fleet", &drawn)?;
    setup.fleet = Fleet::read(&text)?;
    source::kept(&text).map(Some)
}

fn recall(tactics: &mut Tactics, history: Option<Source>) -> Outcome<()> {
    if let Some(history) = history {
        tactics.recall(History::read(&history.read("history", Encoding::default())?)?);
    }
    Ok(())
}

#[pyfunction]
pub fn ships_hint(
    py: Python,
    position: Source,
    fleet: Option<Source>,
    history: Option<Source>,
    job: Job,
) -> PyResult<String> {
    let mut request: api::ships::Hint = job.request()?;
    job.run(py, |warnings| {
        draw_fleet(&mut request.setup, fleet, &job)?;
        recall(&mut request.tactics, history)?;
        Ok(warnings.json(request.run(&job.text("position", &position)?)?))
    })
}

#[pyfunction]
pub fn ships_review(
    py: Python,
    log: Source,
    fleet: Option<Source>,
    history: Option<Source>,
    job: Job,
) -> PyResult<Vec<String>> {
    let mut request: api::ships::Hint = job.request()?;
    job.run(py, |warnings| {
        draw_fleet(&mut request.setup, fleet, &job)?;
        recall(&mut request.tactics, history)?;
        let mut reviews = Vec::new();
        request.review(&job.text("log", &log)?, |review| job.go_on().map(|()| reviews.push(warnings.json(review))))?;
        Ok(reviews)
    })
}

#[pyfunction]
pub fn ships_place(py: Python, fleet: Option<Source>, job: Job) -> PyResult<Vec<String>> {
    let mut request: api::ships::Place = job.request()?;
    job.run(py, |warnings| {
        draw_fleet(&mut request.setup, fleet, &job)?;
        let mut fleets = Vec::new();
        request.run(|placed| job.go_on().map(|()| fleets.push(warnings.json(placed))))?;
        Ok(fleets)
    })
}

#[pyclass(module = "ruleout._native")]
pub struct ShipsPlayer {
    player: Player,
    /// Without the game in hand.
    earlier: History,
    job: Job,
    drawn: Option<String>,
    is_learning: bool,
}

#[pymethods]
impl ShipsPlayer {
    #[new]
    fn new(py: Python, fleet: Option<Source>, history: Option<Source>, job: Job) -> PyResult<Self> {
        let mut request: api::ships::Hint = job.request()?;
        let (player, drawn) = job.run(py, |warnings| {
            let drawn = draw_fleet(&mut request.setup, fleet, &job)?;
            recall(&mut request.tactics, history)?;
            Ok((warnings.take(request.player()?), drawn))
        })?;
        let is_learning = request.tactics.opponent == Opponent::Person;
        Ok(Self { player, earlier: request.tactics.history, job, drawn, is_learning })
    }

    fn shot(&self) -> String {
        json(&self.player.shot())
    }

    fn hint(&self, py: Python) -> PyResult<String> {
        self.job.run(py, |_| Ok(json(&self.player.hint()?)))
    }

    fn report(&mut self, py: Python, report: &str, cell: Option<&str>) -> PyResult<()> {
        let Self { player, job, .. } = self;
        let before = player.position().shots().len();
        let outcome = job.run(py, |_| Ok(player.hear(cell.map(str::parse::<Cell>).transpose()?, report)?));
        // The next shot was chosen by a search that was cut short.
        if job.is_stopped() && player.position().shots().len() > before {
            player.undo();
        }
        outcome
    }

    fn undo(&mut self) -> bool {
        self.player.undo()
    }

    fn restart(&mut self, py: Python) -> PyResult<()> {
        let (games, mut next) = (self.games(), self.player.clone());
        self.job.run(py, |_| {
            next.restart();
            Ok(())
        })?;
        (self.player, self.earlier) = (next, games);
        Ok(())
    }

    fn history(&self) -> String {
        self.games().to_string()
    }

    fn __getnewargs__(&self) -> (Option<String>, Option<String>, Settings) {
        (self.drawn.clone(), self.is_learning.then(|| self.earlier.to_string()), self.job.seeded(self.player.seed()))
    }

    /// The earlier games, and each shot of this one with its report.
    fn __getstate__(&self) -> (String, Vec<(String, String)>) {
        let shots = self.player.position().shots().map(|(cell, report)| (cell.to_string(), report.to_string()));
        (self.earlier.to_string(), shots.collect())
    }

    fn __setstate__(&mut self, py: Python, state: (String, Vec<(String, String)>)) -> PyResult<()> {
        self.earlier = History::read(&Text::new("history", state.0)).map_err(Failure::from)?;
        state.1.iter().try_for_each(|(cell, report)| self.report(py, report, Some(cell)))
    }
}

impl ShipsPlayer {
    fn games(&self) -> History {
        let mut games = self.earlier.clone();
        // It takes only a game that is over.
        games.add(self.player.position()).ok();
        games
    }
}
