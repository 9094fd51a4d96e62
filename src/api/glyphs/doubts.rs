//! Signs that a picture was scanned with the wrong settings.

use super::Ink;
use crate::api::{Warning, WarningKind};
use crate::glyphs::Scan;

/// With more of the border in ink than this, ink and paper are probably swapped.
const SUSPECT_BORDER: f64 = 0.5;

/// `range` gives the least and the greatest value. It is called only if the warning needs them.
pub(super) fn about(scan: &Scan, ink: Ink, range: impl FnOnce() -> Option<[f64; 2]>) -> Option<Warning> {
    if scan.photo_ink.is_some() && !scan.has_ink {
        let warning = Warning::new(WarningKind::NoContrast, "nothing stands out from the noise");
        return Some(warning.advising("for a plain cut, use {threshold=otsu} or {level}"));
    }
    // Labels may well tile a picture.
    if !scan.has_ink || !(scan.has_paper || (ink == Ink::Labels && scan.shape_count != 1)) {
        return Some(no_contrast(scan, ink, range()));
    }
    let swapped = |advice| Some(Warning::new(WarningKind::BorderIsInk, "most of the border is ink").advising(advice));
    match ink {
        Ink::Dark if scan.border_ink > SUSPECT_BORDER => swapped("if the shapes are the light part, use {ink=light}"),
        Ink::Light if scan.border_ink > SUSPECT_BORDER => swapped("if the shapes are the dark part, use {ink=dark}"),
        _ if scan.shape_count == 0 => {
            let warning = Warning::new(WarningKind::AllErased, "there is ink, but every shape was erased");
            Some(warning.advising("loosen {min-area}, {max-area} or {exclude-edge}"))
        }
        _ => None,
    }
}

fn no_contrast(scan: &Scan, ink: Ink, range: Option<[f64; 2]>) -> Warning {
    let amount = if scan.has_ink { "everything" } else { "nothing" };
    let warning = |values: String| Warning::new(WarningKind::NoContrast, format_args!("{amount} is ink: {values}"));
    let Some([least, most]) = range else { return warning("no pixel has a finite value".to_owned()) };
    if least == most {
        return warning(format!("every pixel has the value {}", shown(least)));
    }
    let cut = scan.level.map_or(String::new(), |level| format!(", and the threshold is at {}", shown(level)));
    warning(format!("the values run from {} to {}{cut}", shown(least), shown(most))).advising(match ink {
        Ink::NonZero | Ink::Labels => "if it is no mask, use {ink=auto}",
        Ink::Dark | Ink::Light if least == 0.0 => "try {threshold=auto} or {level}, or for a mask {ink=nonzero}",
        _ => "try {threshold=auto} or {level}",
    })
}

/// Without the digits that widening an `f32` adds.
fn shown(value: f64) -> String {
    if value.fract() == 0.0 && value.abs() < 1e20 { value.to_string() } else { format!("{:?}", value as f32) }
}
