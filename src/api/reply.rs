use super::Notice;

/// An answer, and what its reader should know about it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reply<A> {
    /// The answer.
    pub answer: A,
    /// In the order in which they arose.
    pub warnings: Vec<Warning>,
}

/// Why an answer may not be the one that was wanted.
pub type Warning = Notice<WarningKind>;

/// What sort of [`Warning`] it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum WarningKind {
    /// Entries of a word list were skipped or given a weight.
    Entries(crate::words::NoteKind),
    /// No fleet fits a contest board.
    NoFleetFits,
    /// A history was given for an opponent that has no habits.
    UnusedHistory,
    /// A pattern has dashes and no blank, so they are read as blanks.
    NoBlank,
    /// A pattern's `.` or `?` is read as a blank, but may be punctuation.
    MarkAsBlank,
    /// A strategy was made for a list as an earlier release misread it.
    OutdatedStrategy,
    /// A pattern has `ı` or `İ`, though no language was named.
    Turkic,
    /// A card's meaning is not known.
    UnknownCard,
    /// A key has no assassin, or on the page other numbers of cards than the boxed game's.
    OddKey,
    /// A stack is damaged after the page that was asked for.
    DamagedStack,
    /// A file of meanings goes on past the most words that are read.
    UnreadWords,
    /// Most of a picture's border is ink.
    BorderIsInk,
    /// None of a picture is ink, or all of it is.
    NoContrast,
    /// A picture has ink, but cleaning erased all its shapes.
    AllErased,
    /// A file gives its pixels a size that cannot be used.
    UnusableScale,
    /// A stack whose file says that it has depth was scanned slice by slice.
    HasDepth,
    /// A volume has only one slice.
    NoDepth,
    /// The output being judged is not text in the encoding that it was read as.
    Encoding,
}

impl<A> Reply<A> {
    #[inline]
    pub(super) fn new(answer: A) -> Self {
        Self { answer, warnings: Vec::new() }
    }

    pub(super) fn warning_if(mut self, holds: bool, warning: impl FnOnce() -> Warning) -> Self {
        if holds {
            self.warnings.push(warning());
        }
        self
    }

    #[cfg(feature = "decode")]
    pub(super) fn map<B>(self, change: impl FnOnce(A) -> B) -> Reply<B> {
        Reply { answer: change(self.answer), warnings: self.warnings }
    }

    /// Hands the answer over, and adds the warnings to `all`.
    pub(super) fn noting(mut self, all: &mut Vec<Warning>) -> A {
        all.append(&mut self.warnings);
        self.answer
    }
}
