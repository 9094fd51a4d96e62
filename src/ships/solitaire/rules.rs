//! The rules that people solve by, from the easiest.

use serde::Serialize;

use super::Mark;
use super::board::Board;
use super::cells::{Axis, Cells, Line, Placement, widened};
use super::view::View;
use crate::ships::Cell;

/// A person would not look through more places of a ship than this many beyond its number.
const MOST_SPARE_PLACES: usize = 5;

/// How hard a rule is, and so a puzzle: as hard as the hardest rule that it needs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[cfg_attr(feature = "api", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Level {
    /// The counts and the shapes are enough.
    Easy,
    /// It takes finding where a ship fits.
    #[default]
    Medium,
    /// It takes comparing a ship's places, or looking at the next line.
    Hard,
    /// It takes trying something until it fails.
    Expert,
}

/// A way to tell what some cells hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Rule {
    /// A line that has its count is water elsewhere.
    FullLine,
    /// An end, a middle or a ship of one cell tells its neighbours.
    Shape,
    /// The corners of a ship cell are water.
    Corners,
    /// A line has just enough cells left for its count.
    JustEnough,
    /// A stretch as long as the longest ship that is left ends there.
    LongestShip,
    /// A cell that no ship fits on is water.
    NoShipFits,
    /// The ships of a length have just as many places.
    OnlyPlaces,
    /// Every ship that fits on a ship cell covers some cells, and touches others.
    MustCover,
    /// Some cells are covered, or touched, whichever of their few places the ships of a length take.
    Overlap,
    /// A ship cell's corners would leave the next line too few cells.
    CrowdedLine,
    /// Supposing the opposite fails.
    Trial,
}

impl Rule {
    /// How hard it is.
    pub fn level(self) -> Level {
        match self {
            Self::FullLine | Self::Shape | Self::Corners | Self::JustEnough | Self::LongestShip => Level::Easy,
            Self::NoShipFits | Self::OnlyPlaces | Self::MustCover => Level::Medium,
            Self::Overlap | Self::CrowdedLine => Level::Hard,
            Self::Trial => Level::Expert,
        }
    }
}

/// A rule, and where it is looked at. A `usize` is the index of a kind of ship.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Focus {
    FullLine(Line),
    Shape(Cell, Mark),
    Corners,
    JustEnough(Line),
    LongestShip(Placement),
    NoShipFits,
    OnlyPlaces(usize),
    MustCover(Cell),
    Overlap(usize),
    CrowdedLine(Line),
}

impl Focus {
    pub fn rule(self) -> Rule {
        match self {
            Self::FullLine(_) => Rule::FullLine,
            Self::Shape(..) => Rule::Shape,
            Self::Corners => Rule::Corners,
            Self::JustEnough(_) => Rule::JustEnough,
            Self::LongestShip(_) => Rule::LongestShip,
            Self::NoShipFits => Rule::NoShipFits,
            Self::OnlyPlaces(_) => Rule::OnlyPlaces,
            Self::MustCover(_) => Rule::MustCover,
            Self::Overlap(_) => Rule::Overlap,
            Self::CrowdedLine(_) => Rule::CrowdedLine,
        }
    }
}

impl View<'_> {
    /// The first rule of just this level that tells something new, and the board after it.
    pub fn easiest(&self, level: Level) -> Option<(Focus, Board)> {
        let lines = || self.sheet.lines.iter().copied();
        let kinds = || 0..self.sheet.puzzle.kinds.len();
        match level {
            Level::Easy => self
                .first_of(lines().map(Focus::FullLine))
                .or_else(|| self.first_of(self.sheet.shapes.iter().map(|&(cell, mark)| Focus::Shape(cell, mark))))
                .or_else(|| self.first_of([Focus::Corners].into_iter().chain(lines().map(Focus::JustEnough))))
                .or_else(|| self.first_of(self.runs().open.iter().copied().map(Focus::LongestShip))),
            Level::Medium => {
                self.first_of([Focus::NoShipFits].into_iter().chain(kinds().map(Focus::OnlyPlaces))).or_else(|| {
                    self.first_of(self.runs().open.iter().map(|run| Focus::MustCover(run.line.cell(run.start))))
                })
            }
            Level::Hard => self.first_of(kinds().map(Focus::Overlap).chain(lines().map(Focus::CrowdedLine))),
            Level::Expert => None,
        }
    }

    fn first_of(&self, foci: impl IntoIterator<Item = Focus>) -> Option<(Focus, Board)> {
        foci.into_iter().find_map(|focus| Some((focus, self.after(focus)?)))
    }

    /// The board after a rule, if that tells something new.
    pub fn after(&self, focus: Focus) -> Option<Board> {
        let Board { ships, unknown } = &self.board;
        match focus {
            Focus::FullLine(line) => {
                let applies = unknown.of(line) != 0 && self.margin(line)?.0 == 0;
                self.changed(applies, |board| board.mark(line, u32::MAX, false))
            }
            Focus::JustEnough(line) => {
                let applies = unknown.of(line) != 0 && self.margin(line)?.1 == 0;
                self.changed(applies, |board| board.mark(line, u32::MAX, true))
            }
            Focus::Shape(cell, mark) => {
                let (line, part, water) = self.shape_of(cell, mark)?;
                let applies = unknown.of(line) & (part | water) | unknown.beside(line) & widened(part) != 0;
                self.changed(applies, |board| {
                    board.mark(line, part, true);
                    board.mark(line, water, false);
                    line.neighbours().into_iter().for_each(|beside| board.mark(beside, widened(part), false));
                })
            }
            Focus::Corners => {
                let water = |row| ships.beside(row) << 1 | ships.beside(row) >> 1;
                let applies = self.rows().any(|row| water(row) & unknown.of(row) != 0);
                self.changed(applies, |board| self.rows().for_each(|row| board.mark(row, water(row), false)))
            }
            Focus::LongestShip(run) => {
                let applies = self.runs().open.contains(&run) && self.lengths_left().next() == Some(run.length);
                self.changed(applies, |board| board.lay(run))
            }
            Focus::NoShipFits => {
                let reached = self.reached();
                self.changed(true, |board| self.rows().for_each(|row| board.mark(row, !reached.of(row), false)))
            }
            Focus::OnlyPlaces(kind) | Focus::Overlap(kind) => {
                let spare = self.places()[kind].len().checked_sub(self.runs().left[kind])?;
                let most = if focus.rule() == Rule::Overlap { MOST_SPARE_PLACES } else { 0 };
                self.changed(spare <= most, |board| mark_common(board, &self.places()[kind], spare))
            }
            Focus::MustCover(cell) => {
                let places = self.places_over(cell);
                self.changed(ships.has(cell) && !places.is_empty(), |board| {
                    mark_common(board, &places, places.len() - 1)
                })
            }
            Focus::CrowdedLine(line) => {
                let (left, right) = (unknown.of(line) << 1, unknown.of(line) >> 1);
                let crowding = match self.margin(line)?.1 {
                    0 => left | right,
                    1 => left & right,
                    _ => 0,
                };
                self.changed(crowding != 0, |board| {
                    line.neighbours().into_iter().for_each(|beside| board.mark(beside, crowding, false))
                })
            }
        }
    }

    #[inline]
    fn changed(&self, applies: bool, change: impl FnOnce(&mut Board)) -> Option<Board> {
        if !applies {
            return None;
        }
        let mut board = self.board;
        change(&mut board);
        (board.unknown != self.board.unknown).then_some(board)
    }

    pub fn rows(&self) -> impl Iterator<Item = Line> + use<> {
        self.sheet.puzzle.lines_along(Axis::Across)
    }
}

/// All but `spare` of the `places` have a ship. So a cell that more of them cover is a ship's, and one that more of them
/// touch is water.
fn mark_common(board: &mut Board, places: &[Placement], spare: usize) {
    let mut near = Cells::default();
    // Each such cell is near one of any `spare + 1` places.
    for ship in places.iter().take(spare + 1) {
        let [before, after] = ship.line.neighbours();
        [before, ship.line, after].into_iter().for_each(|line| near.add(line, ship.reach() & board.unknown.of(line)));
    }
    for cell in near.iter() {
        if places.iter().filter(|ship| ship.covers(cell)).count() > spare {
            board.mark_cell(cell, true);
        } else if places.iter().filter(|ship| ship.touches(cell)).count() > spare {
            board.mark_cell(cell, false);
        }
    }
}
