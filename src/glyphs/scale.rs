use std::str::FromStr;

use serde::{Serialize, Serializer};

use crate::text::quoted;

/// Cubes of these times a picture's size stay finite and above 0.
const SIDES: std::ops::RangeInclusive<f64> = 1e-90..=1e90;
const LONGEST_UNIT: usize = 20;
/// As ImageJ, OME and people write `um`. The last two are the micro sign and the Greek letter.
const MICROMETRES: [&str; 8] =
    ["micron", "microns", "micrometer", "micrometers", "micrometre", "micrometres", "\u{b5}m", "\u{3bc}m"];
/// The unit of a number that is given without one.
const UNNAMED_UNIT: &str = "units";
const MILLIMETRES_PER_INCH: f64 = 25.4;

/// The size of a pixel. The default is `1px`.
///
/// It is written as one side (`0.5um`), as x and y (`0.5x1um`), as x, y and z (`0.5x0.5x2um`), as a resolution
/// (`600dpi`, which gives `mm`) or as a known length (`10mm/50px`). A bare number is in `units`.
///
/// ```
/// let scale: ruleout::glyphs::Scale = "0.5x1 µm".parse()?;
/// assert_eq!((scale.sides(), scale.unit()), ([0.5, 1.0], "um"));
/// # Ok::<(), ruleout::glyphs::BadScale>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Scale {
    sides: [f64; 2],
    depth: Option<f64>,
    unit: String,
}

/// A text that is not a [`Scale`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("found {}, expected a pixel's size, such as 0.5um, 0.5x1um, 0.5x0.5x2um, 1200dpi or 10mm/50px", quoted(.0))]
pub struct BadScale(String);

impl Scale {
    /// Of a square pixel. `None` unless `side` is above 0 and `unit` is a short word. Every spelling of micrometres
    /// becomes `um`.
    pub fn new(side: f64, unit: &str) -> Option<Self> {
        Self::of_sides([side; 2], unit)
    }

    /// Like [`new`](Self::new), with a pixel's width and height.
    pub fn of_sides(sides: [f64; 2], unit: &str) -> Option<Self> {
        let is_word = (1..=LONGEST_UNIT).contains(&unit.chars().count()) && unit.chars().all(char::is_alphabetic);
        let unit = if MICROMETRES.contains(&&*unit.to_lowercase()) { "um" } else { unit };
        let is_valid = is_word && sides.iter().all(|side| SIDES.contains(side));
        is_valid.then(|| Self { sides, depth: None, unit: unit.to_owned() })
    }

    /// With the distance between slices. `None` unless that is above 0.
    pub fn with_depth(self, depth: f64) -> Option<Self> {
        SIDES.contains(&depth).then_some(Self { depth: Some(depth), ..self })
    }

    /// A pixel's width and height, in the unit.
    pub fn sides(&self) -> [f64; 2] {
        self.sides
    }

    /// The distance between slices, in the unit, if it is known.
    pub fn depth(&self) -> Option<f64> {
        self.depth
    }

    /// Such as `um`.
    pub fn unit(&self) -> &str {
        &self.unit
    }

    /// Of the picture turned on its side.
    #[cfg(feature = "decode")]
    pub(super) fn transposed(mut self) -> Self {
        self.sides.reverse();
        self
    }

    pub(super) fn serialize_unit<S: Serializer>(scale: &Option<Self>, serializer: S) -> Result<S::Ok, S::Error> {
        scale.as_ref().map(Self::unit).serialize(serializer)
    }

    fn parse(text: &str) -> Option<Self> {
        if let Some((length, pixels)) = text.split_once('/') {
            let (length, unit) = split_unit(length);
            let pixels = match split_unit(pixels) {
                ("", "px" | "pixel") => 1.0,
                (count, "px" | "pixel" | "pixels") => number(count)?,
                _ => return None,
            };
            return Self::new(number(length)? / pixels, unit);
        }
        let (numbers, unit) = split_unit(text);
        let numbers: Vec<f64> = numbers.split(['x', 'X', '×']).map(number).collect::<Option<_>>()?;
        match (&numbers[..], &*unit.to_lowercase()) {
            (&[dots], "dpi" | "ppi") => Self::new(MILLIMETRES_PER_INCH / dots, "mm"),
            (&[x, y], "dpi" | "ppi") => Self::of_sides([x, y].map(|dots| MILLIMETRES_PER_INCH / dots), "mm"),
            // An objective's `40x` is no size.
            (_, "dpi" | "ppi" | "x") => None,
            (&[side], _) => Self::new(side, unit),
            (&[x, y], _) => Self::of_sides([x, y], unit),
            (&[x, y, z], _) => Self::of_sides([x, y], unit)?.with_depth(z),
            _ => None,
        }
    }
}

fn split_unit(text: &str) -> (&str, &str) {
    let text = text.trim();
    let (numbers, unit) = text.split_at(text.trim_end_matches(char::is_alphabetic).len());
    (numbers, if unit.is_empty() { UNNAMED_UNIT } else { unit })
}

/// Above 0, with a decimal point or comma. In `1,200` the comma may as well set off thousands, so that is refused.
fn number(text: &str) -> Option<f64> {
    let text = text.trim();
    let is_ambiguous = text.split_once(',').is_some_and(|(whole, rest)| !whole.starts_with('0') && rest.len() == 3);
    text.replace(',', ".").parse().ok().filter(|&number| number > 0.0 && !is_ambiguous)
}

impl Default for Scale {
    fn default() -> Self {
        Self { sides: [1.0; 2], depth: None, unit: "px".to_owned() }
    }
}

impl FromStr for Scale {
    type Err = BadScale;

    fn from_str(text: &str) -> Result<Self, BadScale> {
        Self::parse(text).ok_or_else(|| BadScale(text.to_owned()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_scale_is_read_as_people_write_it() {
        for (text, sides, depth, unit) in [
            ("0.5um", [0.5, 0.5], None, "um"),
            ("0.5 x 1 Microns", [0.5, 1.0], None, "um"),
            ("0.5x0.5×2um", [0.5, 0.5], Some(2.0), "um"),
            ("254dpi", [25.4 / 254.0; 2], None, "mm"),
            ("10mm/50px", [0.2, 0.2], None, "mm"),
            ("0.25 µm / pixel", [0.25, 0.25], None, "um"),
            ("0,5 mm", [0.5, 0.5], None, "mm"),
            ("0,125mm", [0.125, 0.125], None, "mm"),
            ("2px", [2.0, 2.0], None, "px"),
            ("1e-3", [0.001, 0.001], None, "units"),
        ] {
            let scale: Scale = text.parse().unwrap();
            assert_eq!((scale.sides(), scale.depth(), scale.unit()), (sides, depth, unit), "{text}");
        }
        for bad in ["", "40x", "1x2x3x4um", "1x0um", "1x1x0um", "0dpi", "1,200dpi", "1mm/0px", "50px/10mm", "-1m/-2px"]
        {
            assert!(bad.parse::<Scale>().is_err(), "{bad}");
        }
    }
}
