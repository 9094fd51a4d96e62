//! How ink is told from paper.

/// Where grey levels are cut into dark and light.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Threshold {
    /// Levels below this are dark, on a scale from 0 for black to 255 for white, whatever the picture's depth.
    Fixed(u8),
    /// The level that best separates the picture's histogram: for scans.
    Otsu,
    /// Relative to the paper nearby: for unevenly lit photos.
    Adaptive,
    /// A drawing or a mask is cut between its two levels. A photo is freed of noise and uneven light, and each object in it
    /// is cut at half of its own height.
    Auto,
}

/// Which pixels of a grey picture are ink.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub enum Ink {
    /// Whichever of the others the picture calls for.
    Auto,
    /// The dark ones.
    Dark,
    /// The light ones.
    Light,
    /// Those that are not 0, as in a mask.
    NonZero,
    /// Those that are not 0, and pixels of different values are different shapes even where they touch.
    Labels,
}

/// Halfway from black to white.
pub(super) const MIDDLE_GREY: u8 = 128;

impl Default for Threshold {
    fn default() -> Self {
        Self::Fixed(MIDDLE_GREY)
    }
}

/// As a level, `otsu`, `adaptive` or `auto`.
impl std::fmt::Display for Threshold {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Fixed(level) => level.fmt(f),
            Self::Auto => f.write_str("auto"),
            Self::Otsu => f.write_str("otsu"),
            Self::Adaptive => f.write_str("adaptive"),
        }
    }
}
