//! One board of the contest.

use std::fmt::{self, Write};
use std::hash::{Hash, Hasher};

use super::cells::{Cells, SIDE};
use crate::ships::{Cell, Mark};
use crate::text::Place;

/// A board of at most 16×16 cells, each a hit, a miss or not yet shot.
///
/// Displays as its rows in the contest format. Boards with the same cells are equal, wherever they were read.
#[derive(Clone, Debug)]
pub struct Board {
    pub(super) hits: Cells,
    pub(super) unshot: Cells,
    pub(super) width: usize,
    pub(super) height: usize,
    pub(super) place: Place,
}

/// Why rows of marks make no [`Board`]. Indices count from 0, and the text of an error counts from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum BoardError {
    /// A side is not 1 to 16 cells long.
    #[error("the board is {width}x{height}, and a side must have 1 to 16 cells")]
    Size {
        /// The length of the first row.
        width: usize,
        /// The number of rows.
        height: usize,
    },
    /// A row is not as long as the first.
    #[error("row {} is not as long as the first", row + 1)]
    Ragged {
        /// Its index.
        row: usize,
    },
    /// A cell is [`Mark::Sunk`], which the contest's game never tells.
    #[error("{cell} is marked as sunk, and this game has only hits and misses")]
    Sunk {
        /// The first such cell.
        cell: Cell,
    },
}

impl Board {
    /// Makes a board of its rows, from the top.
    ///
    /// ```
    /// use ruleout::Budget;
    /// use ruleout::ships::{self, Board, Cell, Mark};
    ///
    /// let mut rows = [[Mark::Unshot; 6]; 6];
    /// rows[0][1] = Mark::Hit;
    /// let board = Board::new(&rows)?;
    /// assert_eq!(board.mark(Cell { row: 0, col: 1 }), Some(Mark::Hit));
    /// assert!(ships::solve(&board, 1, &Budget::default())?.fleet_fits);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the rows are no rectangle with sides of 1 to 16, or a cell is sunk.
    pub fn new(rows: &[impl AsRef<[Mark]>]) -> Result<Self, BoardError> {
        let width = rows.first().map_or(0, |row| row.as_ref().len());
        let height = rows.len();
        if !(1..=SIDE).contains(&width) || !(1..=SIDE).contains(&height) {
            return Err(BoardError::Size { width, height });
        }
        let place = Place { file: "board".to_owned(), line: 1, column: 1 };
        let mut board = Self { hits: Cells::NONE, unshot: Cells::NONE, width, height, place };
        for (row, marks) in rows.iter().map(AsRef::as_ref).enumerate() {
            if marks.len() != width {
                return Err(BoardError::Ragged { row });
            }
            for (col, mark) in marks.iter().enumerate() {
                match mark {
                    Mark::Hit => board.hits.insert((row, col)),
                    Mark::Unshot => board.unshot.insert((row, col)),
                    Mark::Miss => {}
                    Mark::Sunk => return Err(BoardError::Sunk { cell: Cell { row, col } }),
                }
            }
        }
        Ok(board)
    }

    /// Where the board's size line is. For a board that was not read, that is `board:1:1`.
    pub fn place(&self) -> &Place {
        &self.place
    }

    /// The width and the height.
    pub fn size(&self) -> (usize, usize) {
        (self.width, self.height)
    }

    /// What is seen of a cell. `None` if it is off the board.
    pub fn mark(&self, Cell { row, col }: Cell) -> Option<Mark> {
        if row >= self.height || col >= self.width {
            None
        } else if self.hits.contains((row, col)) {
            Some(Mark::Hit)
        } else if self.unshot.contains((row, col)) {
            Some(Mark::Unshot)
        } else {
            Some(Mark::Miss)
        }
    }

    pub(super) fn symbol(&self, cell: Cell) -> char {
        match self.mark(cell) {
            Some(Mark::Hit) => 'x',
            Some(Mark::Unshot) => '.',
            _ => 'o',
        }
    }

    /// All but the place.
    fn contents(&self) -> (Cells, Cells, (usize, usize)) {
        (self.hits, self.unshot, self.size())
    }
}

impl PartialEq for Board {
    fn eq(&self, other: &Self) -> bool {
        self.contents() == other.contents()
    }
}

impl Eq for Board {}

impl Hash for Board {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.contents().hash(state);
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for row in 0..self.height {
            for col in 0..self.width {
                f.write_char(self.symbol(Cell { row, col }))?;
            }
            writeln!(f)?;
        }
        Ok(())
    }
}
