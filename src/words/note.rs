//! What was skipped in reading a list.

use std::fmt;

use crate::text::{Place, counted, quoted};

/// Entries of a list that were skipped, or read in a way that its author should know of. Displays as a warning.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Note {
    /// What they have in common.
    pub kind: NoteKind,
    /// How many there are.
    pub count: usize,
    /// Where the first one is.
    pub place: Place,
    /// The first one, as written.
    pub example: String,
}

/// What happened to the entries of a [`Note`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum NoteKind {
    /// Skipped, since the word is already listed. It keeps its largest weight.
    Duplicate,
    /// Skipped, since it holds something other than letters, spaces, hyphens and apostrophes, or no letter.
    NotAWord,
    /// Skipped, since it has more than 64 letters.
    TooLong,
    /// Skipped, since its weight is 0.
    Weightless,
    /// Skipped, since it is above the header line.
    Title,
    /// Skipped, since it is a spreadsheet's last row: `total`, with the sum of the weights above.
    Total,
    /// Given weight 1, in a list where other words have weights.
    Unweighted,
}

impl Note {
    /// What happened, without the place.
    pub(crate) fn message(&self) -> String {
        let (action, reason) = match self.kind {
            NoteKind::Duplicate => ("skipped", "repeating an earlier word"),
            NoteKind::NotAWord => ("skipped", "with a digit or symbol, or no letter"),
            NoteKind::TooLong => ("skipped", "of more than 64 letters"),
            NoteKind::Weightless => ("skipped", "of weight 0"),
            NoteKind::Title => ("skipped", "above the header"),
            NoteKind::Total => ("skipped", "with the total of the weights"),
            NoteKind::Unweighted => ("gave weight 1 to", "with no weight"),
        };
        let lead = if self.count == 1 { ":" } else { ", starting with" };
        format!("{action} {} {reason}{lead} {}", counted(self.count, "line"), quoted(&self.example))
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.place, self.message())
    }
}
