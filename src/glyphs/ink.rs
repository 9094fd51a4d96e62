//! How ink is told from paper.

/// Where grey levels are cut into dark and light.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Threshold {
    /// Levels below this are dark.
    Fixed(u8),
    /// The level that best separates the picture's histogram: for scans.
    Otsu,
    /// Relative to the paper nearby: for unevenly lit photos.
    Adaptive,
}

/// Which pixels of a grey picture are ink.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ink {
    /// The dark ones.
    Dark,
    /// The light ones.
    Light,
}

/// Halfway from black to white.
pub(super) const MIDDLE_GREY: u8 = 128;

impl Default for Threshold {
    fn default() -> Self {
        Self::Fixed(MIDDLE_GREY)
    }
}

/// As a level, `otsu` or `adaptive`.
impl std::fmt::Display for Threshold {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Fixed(level) => level.fmt(f),
            Self::Otsu => f.write_str("otsu"),
            Self::Adaptive => f.write_str("adaptive"),
        }
    }
}
