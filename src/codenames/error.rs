//! Why plain values make no board or list of words.

/// Why plain values make no board or list of words. Indices count from 0, and the text of an error counts from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The board does not have 1 to 9 covered red cells.
    #[error("the board has {count} covered red cells, and needs 1 to 9")]
    RedCells {
        /// How many it has.
        count: usize,
    },
    /// A word has no letters.
    #[error("word {} is empty", word + 1)]
    EmptyWord {
        /// Its index.
        word: usize,
    },
    /// A word holds something other than the letters a to z.
    #[error("word {} holds {character:?}, which is not a letter a to z", word + 1)]
    NotALetter {
        /// Its index.
        word: usize,
        /// The first such character.
        character: char,
    },
}
