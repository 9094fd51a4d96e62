/// The player that a referee talks to, a line at a time: another program, or a value in this one.
pub trait Contestant {
    /// Sends a line, given without its line end.
    ///
    /// # Errors
    /// If the player can no longer be reached.
    fn tell(&mut self, line: &str) -> Result<(), Foul>;

    /// Waits for the player's next line.
    ///
    /// # Errors
    /// If none comes.
    fn listen(&mut self) -> Result<String, Foul>;
}

/// A player broke the protocol.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the player {0}")]
pub struct Foul(String);

impl Foul {
    /// `deed` completes the sentence "the player …".
    pub fn new(deed: impl Into<String>) -> Self {
        Self(deed.into())
    }

    pub(crate) fn adding(self, detail: &str) -> Self {
        Self(self.0 + detail)
    }
}
