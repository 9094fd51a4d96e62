//! What has been seen, and which placements agree with it.

use std::sync::Arc;

use super::sea::{Placement, Sea, Spot};
use super::{Cell, Error, Mistake, Report, Rules};
use crate::text::Place;

/// What a player sees of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
    pub fn in_picture(mark: Mark) -> Self {
        match mark {
            Mark::Unshot => Self::Unshot,
            Mark::Miss => Self::Shot(Report::Miss, 0),
            Mark::Hit => Self::Shot(Report::Hit, 0),
            Mark::Sunk => Self::Wreck,
        }
    }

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

/// Where the shots were read makes no difference.
impl PartialEq for Position {
    fn eq(&self, other: &Self) -> bool {
        self.rules() == other.rules() && self.seen == other.seen
    }
}

impl Eq for Position {}

impl Position {
    /// The position before any shot.
    ///
    /// # Errors
    /// If the size is out of range.
    pub fn opening(rules: &Rules) -> Result<Self, Error> {
        let sea = Arc::new(Sea::new(rules)?);
        Ok(Self { seen: vec![Seen::Unshot; sea.area()], sea, log: Vec::new(), places: Vec::new() })
    }

    /// A position from a picture: rows of marks, with [`Mark::Sunk`] on every cell of a sunk ship. Whether any
    /// arrangement fits is not checked here.
    ///
    /// ```
    /// use ruleout::ships::Mark::{Hit, Miss, Unshot};
    /// use ruleout::ships::{Fleet, Position, Rules};
    ///
    /// let rules = Rules::new(Fleet::straight([2])?);
    /// let position = Position::from_marks(&[[Miss, Hit, Unshot]], &rules)?;
    /// assert_eq!(position.size(), (3, 1));
    /// # Ok::<(), ruleout::ships::Mistake>(())
    /// ```
    ///
    /// # Errors
    /// If the rows differ in length, their size is out of range or not the rules', or a sinking should be silent.
    pub fn from_marks(rows: &[impl AsRef<[Mark]>], rules: &Rules) -> Result<Self, Mistake> {
        let size = (rows.first().map_or(0, |row| row.as_ref().len()), rows.len());
        if let Some(row) = rows.iter().position(|row| row.as_ref().len() != size.0) {
            return Err(Mistake::RaggedRow(row));
        }
        if let Some(expected) = rules.size.filter(|&expected| expected != size) {
            return Err(Mistake::OtherSize { found: size, expected });
        }
        let sea = Arc::new(Sea::new(&Rules { size: Some(size), ..rules.clone() })?);
        let seen = rows.iter().flat_map(AsRef::as_ref).map(|&mark| Seen::in_picture(mark));
        let position = Self { sea, seen: seen.collect(), log: Vec::new(), places: Vec::new() };
        if !rules.announced && position.seen.contains(&Seen::Wreck) {
            return Err(Mistake::SilentSinking);
        }
        Ok(position)
    }

    /// The rules that it is played by.
    pub fn rules(&self) -> &Rules {
        &self.sea.rules
    }

    /// The shots whose order is known, with their reports.
    pub fn shots(&self) -> impl ExactSizeIterator<Item = (Cell, Report)> {
        self.log.iter().map(|&(spot, report)| (self.sea.cell(spot), report))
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
            Seen::Shot(Report::Hit | Report::NamedHit(_), _) => Mark::Hit,
            Seen::Shot(Report::Sunk(_), _) | Seen::Wreck => Mark::Sunk,
        })
    }

    /// Whether every ship cell is hit.
    pub(crate) fn is_over(&self) -> bool {
        self.seen.iter().filter(|seen| seen.is_ship()).count() == self.rules().fleet.cells()
    }

    /// The same board and rules, before any shot.
    pub(super) fn cleared(&self) -> Self {
        let seen = vec![Seen::Unshot; self.seen.len()];
        Self { sea: Arc::clone(&self.sea), seen, log: Vec::new(), places: Vec::new() }
    }

    /// Adds a shot. Whether any arrangement still fits is not checked here.
    ///
    /// # Errors
    /// If the cell is off the board or already shot, or a sinking is reported where they are silent.
    pub fn record(&mut self, cell: Cell, report: Report) -> Result<(), Error> {
        let spot = self.check(cell, report)?;
        self.push(spot, report);
        Ok(())
    }

    pub(super) fn check(&self, cell: Cell, report: Report) -> Result<Spot, Mistake> {
        let Some(spot) = self.sea.spot(cell) else {
            return Err(Mistake::OffBoard { cell: cell.to_string(), last: self.sea.last_cell().to_string() });
        };
        if self.seen[usize::from(spot)] != Seen::Unshot {
            return Err(Mistake::SecondShot(cell.to_string()));
        }
        if matches!(report, Report::Sunk(_)) && !self.sea.rules.announced {
            return Err(Mistake::SilentSinking);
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
                Seen::Shot(Report::NamedHit(length), time) if usize::from(length) == size => {
                    last_hit = last_hit.max(time)
                }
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
