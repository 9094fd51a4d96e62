//! Applies the easiest rule again and again.

use super::board::Board;
use super::faults::Fault;
use super::rules::{Focus, Level};
use super::view::{Sheet, View};
use crate::Exhausted;
use crate::budget::Meter;

/// What a person does next.
pub(super) enum Next {
    Apply(Focus, Box<Board>),
    Fail(Fault),
    /// No rule tells anything new, perhaps because nothing is unknown.
    Stop,
}

/// Where rules lead from a board.
pub(super) struct Trail {
    pub foci: Vec<Focus>,
    pub board: Board,
    pub fault: Option<Fault>,
}

impl View<'_> {
    /// With rules of up to `level`, short of trials.
    pub fn next(&self, level: Level) -> Next {
        let apply = |own: Level| {
            (own <= level).then(|| self.easiest(own)).flatten().map(|(focus, board)| Next::Apply(focus, board.into()))
        };
        (self.plain_fault().map(Next::Fail))
            .or_else(|| apply(Level::Easy))
            .or_else(|| self.fleet_fault().map(Next::Fail))
            .or_else(|| apply(Level::Medium))
            .or_else(|| apply(Level::Hard))
            .unwrap_or(Next::Stop)
    }
}

impl Sheet<'_> {
    /// The work of one look at a board.
    pub fn glance(&self) -> usize {
        self.lines.len().pow(2) * 2
    }

    pub fn follow(&self, board: Board, level: Level, meter: &mut Meter) -> Result<Trail, Exhausted> {
        let mut trail = Trail { foci: Vec::new(), board, fault: None };
        loop {
            meter.spend(self.glance())?;
            match View::new(self, trail.board).next(level) {
                Next::Apply(focus, board) => {
                    trail.foci.push(focus);
                    trail.board = *board;
                }
                Next::Fail(fault) => return Ok(Trail { fault: Some(fault), ..trail }),
                Next::Stop => return Ok(trail),
            }
        }
    }
}
