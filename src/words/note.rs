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
    /// Skipped, since it has no letter, a symbol other than a hyphen or an apostrophe, or a digit within a word.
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
    /// Read without its Hunspell flags, so the forms that those stand for are not listed.
    Flags,
    /// Read without the definition that follows it.
    Definition,
    /// Weighted by 1 over its rank.
    Rank,
    /// Given weight 1 though it has a rank, since the ranks are not numbers.
    UnusedRank,
    /// Read without the number before it, since the lines are only numbered in order.
    Numbered,
    /// Weighted by numbers that run 1, 2, 3, and so may be ranks.
    RisingWeights,
    /// Has `ı` or `İ`, though no language was named in which `I` folds to `ı`.
    Turkic,
    /// Skipped, since it has a rare letter that would take Hangman's alphabet past 64.
    StrayLetter,
    /// Skipped as the header, though it could be an entry.
    Header,
    /// Read with the number at its end as a part of it, since most lines have no number.
    NumberInPhrase,
    /// Skipped, since the dictionary's affix file does not allow it as a word by itself.
    NotAlone,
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
            NoteKind::Flags => ("took only the stem of", "with Hunspell flags"),
            NoteKind::Definition => ("took only the first word of", "with a definition"),
            NoteKind::Rank => ("gave weight 1 / rank to", "with a rank"),
            NoteKind::UnusedRank => ("gave equal weights to", "with a rank that is not a number"),
            NoteKind::Numbered => ("gave equal weights to", "numbered in order"),
            NoteKind::RisingWeights => {
                ("took 1, 2, 3 for weights, not for ranks (which need the header `word,rank`), in", "of the list")
            }
            NoteKind::Turkic => ("folded `I` to `i`, but found", "with `ı` or `İ`"),
            NoteKind::StrayLetter => ("skipped", "with a rare letter, to keep the alphabet within 64"),
            NoteKind::Header => ("skipped", "as the header"),
            NoteKind::NumberInPhrase => ("kept the number in", "as text (a weight would follow a comma or a tab)"),
            NoteKind::NotAlone => ("skipped", "that the affix file forbids as a word by itself"),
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
