use std::str::FromStr;

use serde::{Serialize, Serializer};

use crate::text::quoted;

/// Squares of these times a picture's area stay finite and above 0.
const SIDES: std::ops::RangeInclusive<f64> = 1e-100..=1e100;
const LONGEST_UNIT: usize = 20;
/// As ImageJ, OME and people write `um`. The last two are the micro sign and the Greek letter.
const MICROMETRES: [&str; 6] = ["micron", "microns", "micrometer", "micrometre", "\u{b5}m", "\u{3bc}m"];

/// The side of a square pixel, written as a number and a unit. The default is `1px`.
///
/// ```
/// let scale: ruleout::glyphs::Scale = "0.5 µm".parse()?;
/// assert_eq!((scale.side(), scale.unit()), (0.5, "um"));
/// # Ok::<(), ruleout::glyphs::BadScale>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Scale {
    side: f64,
    unit: String,
}

/// A text that is not a [`Scale`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("found {}, expected a pixel's side as a number from 1e-100 to 1e100 and a unit, such as 0.5um", quoted(.0))]
pub struct BadScale(String);

impl Scale {
    /// `None` unless `side` is above 0 and `unit` is a short word. Every spelling of micrometres becomes `um`.
    pub fn new(side: f64, unit: &str) -> Option<Self> {
        let is_word = (1..=LONGEST_UNIT).contains(&unit.chars().count()) && unit.chars().all(char::is_alphabetic);
        let unit = if MICROMETRES.contains(&unit) { "um" } else { unit };
        (is_word && SIDES.contains(&side)).then(|| Self { side, unit: unit.to_owned() })
    }

    /// In the unit.
    pub fn side(&self) -> f64 {
        self.side
    }

    /// Such as `um`.
    pub fn unit(&self) -> &str {
        &self.unit
    }

    pub(super) fn serialize_unit<S: Serializer>(scale: &Option<Self>, serializer: S) -> Result<S::Ok, S::Error> {
        scale.as_ref().map(Self::unit).serialize(serializer)
    }
}

impl Default for Scale {
    fn default() -> Self {
        Self { side: 1.0, unit: "px".to_owned() }
    }
}

impl FromStr for Scale {
    type Err = BadScale;

    fn from_str(text: &str) -> Result<Self, BadScale> {
        let trimmed = text.trim();
        let number = trimmed.trim_end_matches(char::is_alphabetic);
        let scale = number.trim_end().parse().ok().and_then(|side| Self::new(side, &trimmed[number.len()..]));
        scale.ok_or_else(|| BadScale(text.to_owned()))
    }
}
