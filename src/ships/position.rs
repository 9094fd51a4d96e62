//! What has been seen, and which placements agree with it.

use std::sync::Arc;

use super::sea::{Placement, Sea, Spot};
use super::{Cell, Error, Report, Rules};
use crate::text::Place;

/// What a player sees of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mark {
    /// Not yet shot: `.` in a picture.
    Unshot,
    /// Water: `o`.
    Miss,
    /// A ship: `x`.
    Hit,
    /// A cell of a sunk ship, `#`, or the shot that sank one.
    Sunk,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Seen {
    Unshot,
    /// A picture's `#`.
    Wreck,
    /// A report, and when it came. A picture's `o` and `x` come at time 0.
    Shot(Report, u16),
}

impl Seen {
    pub fn is_ship(self) -> bool {
        !matches!(self, Self::Unshot | Self::Shot(Report::Miss, _))
    }
}

/// A board, its rules, and the shots so far.
#[derive(Clone, Debug)]
pub struct Position {
    pub(super) sea: Arc<Sea>,
    pub(super) seen: Vec<Seen>,
    /// The shots whose order is known.
    pub(super) log: Vec<(Spot, Report)>,
    /// Where each cell was read, for errors.
    pub(super) places: Vec<(Spot, Place)>,
}

impl Position {
    /// The position before any shot.
    ///
    /// # Errors
    /// If the size is out of range.
    pub fn opening(rules: &Rules) -> Result<Self, Error> {
        let sea = Arc::new(Sea::new(rules)?);
        Ok(Self { seen: vec![Seen::Unshot; sea.area()], sea, log: Vec::new(), places: Vec::new() })
    }

    /// The board's width and height.
    pub fn size(&self) -> (usize, usize) {
        (self.sea.width, self.sea.height)
    }

    /// What is seen of a cell. `None` off the board.
    pub fn mark(&self, cell: Cell) -> Option<Mark> {
        Some(match self.seen[usize::from(self.sea.spot(cell)?)] {
            Seen::Unshot => Mark::Unshot,
            Seen::Shot(Report::Miss, _) => Mark::Miss,
            Seen::Shot(Report::Hit, _) => Mark::Hit,
            Seen::Shot(Report::Sunk(_), _) | Seen::Wreck => Mark::Sunk,
        })
    }

    /// Adds a shot. Whether any arrangement still fits is not checked here.
    ///
    /// # Errors
    /// If the cell is off the board or already shot, or a sinking is reported where they are silent.
    pub fn record(&mut self, cell: Cell, report: Report) -> Result<(), Error> {
        let spot = self
            .check(cell, report)
            .map_err(|(found, expected)| Error::Invalid(format!("found {found}, expected {expected}")))?;
        self.push(spot, report);
        Ok(())
    }

    /// The error is what was found and what was expected.
    pub(super) fn check(&self, cell: Cell, report: Report) -> Result<Spot, (String, String)> {
        let spot = self.sea.spot(cell).ok_or_else(|| (format!("`{cell}`"), self.sea.cells_expected()))?;
        if self.seen[usize::from(spot)] != Seen::Unshot {
            return Err((format!("a second shot at {cell}"), "each cell once".to_owned()));
        }
        if matches!(report, Report::Sunk(_)) && !self.sea.rules.announced {
            return Err(("a sinking".to_owned(), "only hits and misses, since sinkings are silent".to_owned()));
        }
        Ok(spot)
    }

    pub(super) fn push(&mut self, spot: Spot, report: Report) {
        self.log.push((spot, report));
        self.seen[usize::from(spot)] = Seen::Shot(report, self.log.len() as u16);
    }

    /// Takes back the last shot whose order is known.
    pub(super) fn pop(&mut self) -> Option<(Spot, Report)> {
        self.log.pop().inspect(|&(spot, _)| self.seen[usize::from(spot)] = Seen::Unshot)
    }

    /// Whether a ship that lay here would have given exactly the reports on its cells. So an arrangement fits just if
    /// each of its ships does, and they cover every hit.
    pub(super) fn allows(&self, placement: &Placement) -> bool {
        let size = placement.cells.len();
        let (mut unshot, mut wrecks, mut last_hit, mut sinking) = (0, 0, 0, None);
        for &spot in &placement.cells {
            match self.seen[usize::from(spot)] {
                Seen::Unshot => unshot += 1,
                Seen::Wreck => wrecks += 1,
                Seen::Shot(Report::Hit, time) => last_hit = last_hit.max(time),
                Seen::Shot(Report::Sunk(length), time)
                    if sinking.is_none() && length.is_none_or(|length| usize::from(length) == size) =>
                {
                    sinking = Some(time);
                }
                Seen::Shot(..) => return false,
            }
        }
        let agrees = match sinking {
            _ if wrecks > 0 => wrecks == size,
            Some(time) => unshot == 0 && time > last_hit,
            None => unshot > 0 || !self.sea.rules.announced,
        };
        agrees && !placement.halo.iter().any(|&spot| self.seen[usize::from(spot)].is_ship())
    }
}
