//! A board: each cell's colour, and whether it is revealed.

use std::fmt::{self, Write};

use super::error::Error;
use super::letters::{Letters, SIDE};

/// A clue's number is one digit, so no more covered red cells than this can be won at once.
const MOST_GUESSES: u32 = 9;

/// Whose a cell is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Colour {
    /// The team's own: `r`.
    Red,
    /// The other team's: `b`.
    Blue,
    /// Nobody's: `n`.
    Neutral,
    /// `x`.
    Assassin,
}

/// One cell of a [`Board`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cell {
    /// Whose it is.
    pub colour: Colour,
    /// If so, the team skips it.
    pub revealed: bool,
}

impl Cell {
    pub(crate) fn from_symbol(symbol: char) -> Option<Self> {
        let colour = match symbol.to_ascii_lowercase() {
            'r' => Colour::Red,
            'b' => Colour::Blue,
            'n' => Colour::Neutral,
            'x' => Colour::Assassin,
            _ => return None,
        };
        Some(Self { colour, revealed: symbol.is_ascii_uppercase() })
    }

    pub(crate) fn symbol(self) -> char {
        let symbol = match self.colour {
            Colour::Red => 'r',
            Colour::Blue => 'b',
            Colour::Neutral => 'n',
            Colour::Assassin => 'x',
        };
        if self.revealed { symbol.to_ascii_uppercase() } else { symbol }
    }
}

/// A board with one to nine covered red cells. Displays and parses as its five rows in the contest format.
// A cell has a bit in each set:
//
//                       r b n x   R B N X
//     red               1 . . .   . . . .
//     revealed          . . . .   1 1 1 1
//     red_or_blue       1 1 . .   1 1 . .
//     red_or_assassin   1 . . 1   1 . . 1
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    /// Covered red cells: the clue must reveal them all.
    pub(super) red: Letters,
    /// The team skips these.
    pub(super) revealed: Letters,
    pub(super) red_or_blue: Letters,
    pub(super) red_or_assassin: Letters,
}

/// All that the search needs of a [`Board`].
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Goal {
    pub red: Letters,
    pub revealed: Letters,
}

impl Board {
    /// Where a board is built up from. It is not legal, since it has no red cell.
    pub(super) const NEUTRAL: Self = Self { red: 0, revealed: 0, red_or_blue: 0, red_or_assassin: 0 };

    /// Makes a board of its cells in reading order, which is that of the letters a to y.
    ///
    /// ```
    /// use ruleout::codenames::{self, Board, Cell, Colour, Words};
    ///
    /// let mut cells = [Cell { colour: Colour::Neutral, revealed: false }; 25];
    /// cells[..3].fill(Cell { colour: Colour::Red, revealed: false });
    /// let board = Board::new(cells)?;
    /// let clue = codenames::solve(&Words::new(["bead", "cab"])?, &[board])[0];
    /// assert_eq!(clue.map(|clue| clue.word), Some("cab"));
    /// # Ok::<(), codenames::Error>(())
    /// ```
    ///
    /// # Errors
    /// If it does not have 1 to 9 covered red cells.
    pub fn new(cells: [Cell; 25]) -> Result<Self, Error> {
        let mut board = Self::NEUTRAL;
        for (index, cell) in cells.into_iter().enumerate() {
            board.put(index, cell);
        }
        if board.is_legal() { Ok(board) } else { Err(Error::RedCells { count: board.guesses().into() }) }
    }

    /// The cells, in reading order.
    pub fn cells(&self) -> [Cell; 25] {
        std::array::from_fn(|index| self.cell(1 << index))
    }

    /// The number of guesses that a winning clue takes, which is the number of covered red cells.
    #[inline]
    pub(crate) fn guesses(&self) -> u8 {
        self.red.count_ones() as u8
    }

    #[inline(always)]
    pub(super) fn is_legal(&self) -> bool {
        (1..=MOST_GUESSES).contains(&self.red.count_ones())
    }

    #[inline(always)]
    pub(super) fn goal(&self) -> Goal {
        Goal { red: self.red, revealed: self.revealed }
    }

    /// Fills in a cell that is still covered and neutral.
    pub(super) fn put(&mut self, index: usize, Cell { colour, revealed }: Cell) {
        debug_assert_eq!(self.cell(1 << index), Cell { colour: Colour::Neutral, revealed: false });
        self.red |= Letters::from(colour == Colour::Red && !revealed) << index;
        self.revealed |= Letters::from(revealed) << index;
        self.red_or_blue |= Letters::from(matches!(colour, Colour::Red | Colour::Blue)) << index;
        self.red_or_assassin |= Letters::from(matches!(colour, Colour::Red | Colour::Assassin)) << index;
    }

    /// The cell of a set of one letter.
    pub(super) fn cell(&self, letter: Letters) -> Cell {
        debug_assert!(letter.is_power_of_two());
        let colour = match (self.red_or_blue & letter != 0, self.red_or_assassin & letter != 0) {
            (true, true) => Colour::Red,
            (true, false) => Colour::Blue,
            (false, true) => Colour::Assassin,
            (false, false) => Colour::Neutral,
        };
        Cell { colour, revealed: self.revealed & letter != 0 }
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for row in self.cells().chunks(SIDE) {
            for cell in row {
                f.write_char(cell.symbol())?;
            }
            writeln!(f)?;
        }
        Ok(())
    }
}
