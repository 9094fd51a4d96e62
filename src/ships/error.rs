use crate::Exhausted;
use crate::text::{InputError, quoted};

pub(super) const REPORTS: &str = "`miss`, `hit` or `sunk`, the last two perhaps with the ship's length or name";
const FLEETS: &str = "`classic`, `russian`, `tetrominoes`, `sea-battle-8`, `sea-battle-9`, `sploosh-kaboom`, or up to 64 lengths of 1 to 26 such as `4,3,2`";

/// Why there is no hint, shot or arrangement.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file cannot be read, or no arrangement fits what it says. The place is that of the likely mistake.
    #[error(transparent)]
    Input(#[from] InputError),
    /// A fleet, size, cell or report that cannot be, or a fleet that does not fit its board: a [`Mistake`], in words.
    #[error("{0}")]
    Invalid(String),
    /// The budget ended before even one arrangement was found.
    #[error(transparent)]
    Exhausted(#[from] Exhausted),
}

/// A value that cannot be. Cells and reports are given by name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says it")]
pub enum Mistake {
    #[error("found {}, expected a cell such as `B7`", quoted(.0))]
    NotACell(String),
    #[error("found {}, whose `{letter}` is {}, expected a column in Latin letters: A for the first, B for the second{}", quoted(.name), foreign(*.letter), on_a_russian_board(*.letter))]
    #[non_exhaustive]
    ForeignLetter { name: String, letter: char },
    #[error("found {}, expected {REPORTS}", quoted(.0))]
    NotAReport(String),
    #[error("found {}, expected {FLEETS}", quoted(.0))]
    NotAFleet(String),
    #[error("found {0} ships, expected 1 to 64")]
    ShipCount(usize),
    #[error("ship {0}, counted from 0, is empty, in pieces, or not within 26×26 cells")]
    Ship(usize),
    #[error("found a board of {0}x{1}, expected sides of 1 to 26")]
    Size(usize, usize),
    #[error("row {0}, counted from 0, is not as long as the first")]
    RaggedRow(usize),
    #[error("found a picture of {}x{}, expected the rules' size of {}x{}", .found.0, .found.1, .expected.0, .expected.1)]
    #[non_exhaustive]
    OtherSize { found: (usize, usize), expected: (usize, usize) },
    #[error("found `{cell}`, expected a cell from A1 to {last}")]
    #[non_exhaustive]
    OffBoard { cell: String, last: String },
    #[error("found a second shot at {0}, expected each cell once")]
    SecondShot(String),
    #[error("found a sinking, expected only hits and misses, since sinkings are silent")]
    SilentSinking,
    #[error("found `{0}`, expected nothing after the last ship")]
    GameOver(String),
    #[error("found `{report}` at {cell}, expected a report that some arrangement of the fleet gives")]
    #[non_exhaustive]
    ImpossibleReport { report: String, cell: String },
    #[error("found a game that is not over, expected one in which every ship cell is hit")]
    Unfinished,
    #[error("ship {0}, counted from 0, is off the board or is not one that the fleet has left")]
    ForeignShip(usize),
    #[error("ship {0}, counted from 0, lies on an earlier one, or touches it against the rules")]
    ClashingShip(usize),
    #[error("found {found} ships, expected the fleet's {expected}")]
    #[non_exhaustive]
    OtherShipCount { found: usize, expected: usize },
    #[error("the fleet does not fit a board of {width}x{height}{}", if *.touching { "" } else { " with no two ships touching" })]
    #[non_exhaustive]
    DoesNotFit { width: usize, height: usize, touching: bool },
    #[error(
        "found a destroyer, which has 2 cells in the older boxed game and 3 in the newer, expected its length: `destroyer 2` or `destroyer 3`"
    )]
    UnknownEdition,
}

impl From<Mistake> for Error {
    fn from(mistake: Mistake) -> Self {
        Self::Invalid(mistake.to_string())
    }
}

/// What a letter is that may look Latin.
pub(super) fn foreign(letter: char) -> &'static str {
    match letter {
        '\u{370}'..='\u{3ff}' => "a Greek letter",
        '\u{400}'..='\u{52f}' => "a Cyrillic letter",
        _ => "not a plain Latin letter",
    }
}

/// The Latin letter for the column that `letter` names there, as the end of a message.
fn on_a_russian_board(letter: char) -> String {
    let column = "АБВГДЕЖЗИК".chars().zip('A'..).find(|(russian, _)| letter.to_uppercase().eq([*russian]));
    column.map_or(String::new(), |(russian, latin)| format!(", and so {latin} for a Russian board's {russian}"))
}
