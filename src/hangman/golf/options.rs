//! What kind of entry to build.

use super::Language;

/// What to build.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Options {
    /// The entry's language.
    pub language: Language,
    /// The most bytes that the file may have: 2,047 by default.
    pub max_bytes: usize,
    /// The miss that loses: 6 by default.
    pub lives: u8,
    /// Fixes the optimiser's random choices.
    pub seed: u64,
}

impl Options {
    /// The challenge's rules.
    pub fn new(language: Language) -> Self {
        Self { language, max_bytes: 2047, lives: 6, seed: 0 }
    }
}
