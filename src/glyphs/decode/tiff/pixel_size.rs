//! The size of a pixel, from sides that each have a unit or from a page's resolution.

use tiff::tags::Tag;

use super::tags::Tags;
use crate::glyphs::Scale;
use crate::glyphs::decode::error::Decoded;
use crate::glyphs::decode::page::Calibration;

/// Values that differ by less than this share are taken to be equal, since files round them.
const TOLERANCE: f64 = 1e-4;
const INCH: u32 = 2;
pub(super) const CENTIMETRE: u32 = 3;
const CENTIMETRES_PER_INCH: f64 = 2.54;
pub(super) const MICROMETRES_PER_CENTIMETRE: f64 = 1e4;
/// What programs write when they know nothing of the subject, in dots per inch.
const SCREENS: [f64; 2] = [72.0, 96.0];
const PRINTERS: [f64; 14] = [100., 120., 144., 150., 180., 192., 200., 240., 300., 350., 360., 600., 1200., 2400.];
/// A finer resolution than this is a microscope's, even if it is in inches.
const FINEST_PRINT: f64 = 3000.0;

/// A number above 0, and its unit.
pub(super) struct Length(Scale);

impl Length {
    pub fn new(value: f64, unit: &str) -> Option<Self> {
        Scale::new(value, unit).map(Self)
    }

    fn value(&self) -> f64 {
        self.0.sides()[0]
    }

    /// The picometres in its unit, which are whole numbers.
    fn unit_size(&self) -> Option<f64> {
        Some(match self.0.unit() {
            "pm" => 1.0,
            "\u{c5}" | "\u{212b}" => 1e2,
            "nm" => 1e3,
            "um" => 1e6,
            "mm" => 1e9,
            "cm" => 1e10,
            "in" | "inch" | "inches" => 2.54e10,
            "dm" => 1e11,
            "m" => 1e12,
            _ => return None,
        })
    }

    fn in_unit_of(&self, other: &Self) -> Option<f64> {
        match self.0.unit() == other.0.unit() {
            true => Some(self.value()),
            false => Some(self.value() * self.unit_size()? / other.unit_size()?),
        }
    }

    fn is_dot_of(&self, resolutions: &[f64]) -> bool {
        let inches = Self::new(1.0, "inch").and_then(|inch| self.in_unit_of(&inch));
        // A PNG's 96 dpi are 3780 dots per metre, or 96.012.
        inches.is_some_and(|inches| resolutions.iter().any(|dots| (dots * inches - 1.0).abs() < 3.0 * TOLERANCE))
    }

    pub fn is_a_screen_s(&self) -> bool {
        self.is_dot_of(&SCREENS)
    }

    pub fn is_a_printer_s(&self) -> bool {
        self.is_dot_of(&PRINTERS)
    }
}

/// In the larger of the two sides' units.
pub(super) fn of_sides(width: Option<Length>, height: Option<Length>, depth: Option<Length>) -> Calibration {
    let scale = || {
        let (width, height) = (width?, height?);
        let larger = if height.unit_size() > width.unit_size() { &height } else { &width };
        let flat = Scale::of_sides(squared([width.in_unit_of(larger)?, height.in_unit_of(larger)?]), larger.0.unit())?;
        Some(depth.and_then(|depth| flat.clone().with_depth(depth.in_unit_of(larger)?)).unwrap_or(flat))
    };
    scale().map_or(Calibration::Unusable, Calibration::Known)
}

fn squared([width, height]: [f64; 2]) -> [f64; 2] {
    [width, if (height / width - 1.0).abs() < TOLERANCE { width } else { height }]
}

/// In micrometres. Most files' resolution says only how large to show or print them, and is no calibration.
pub(super) fn of_resolution(tags: &mut Tags) -> Decoded<Calibration> {
    let (Some(x), Some(y)) = (tags.fraction(Tag::XResolution)?, tags.fraction(Tag::YResolution)?) else {
        return Ok(Calibration::Unstated);
    };
    let dots = f64::from(x.0) / f64::from(x.1);
    // Some converters round a default to whole dots per centimetre.
    let is_default = || SCREENS.iter().chain(&PRINTERS).any(|usual| (usual / CENTIMETRES_PER_INCH - dots).abs() < 1.0);
    let unit = match tags.number(Tag::ResolutionUnit, INCH)? {
        INCH if dots > FINEST_PRINT => MICROMETRES_PER_CENTIMETRE * CENTIMETRES_PER_INCH,
        CENTIMETRE if dots > 1.0 && !is_default() => MICROMETRES_PER_CENTIMETRE,
        _ => return Ok(Calibration::Unstated),
    };
    let sides = [x, y].map(|(pixels, units)| unit * f64::from(units) / f64::from(pixels));
    Ok(Scale::of_sides(squared(sides), "um").map_or(Calibration::Unstated, Calibration::Known))
}
