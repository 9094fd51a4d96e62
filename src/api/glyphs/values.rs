//! The values of a scan's settings.

use std::str::FromStr;

use crate::api::Error;
use crate::api::values::unexpected;
use crate::glyphs::Threshold;

/// Which pixels are ink.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, clap::ValueEnum)]
#[non_exhaustive]
pub enum Ink {
    /// The dark pixels.
    #[default]
    Dark,
    /// The light pixels.
    Light,
    /// The opaque pixels.
    Alpha,
    /// The pixels that are not 0, as in a mask.
    #[value(name = "nonzero")]
    NonZero,
    /// The pixels that are not 0, and different values are different shapes.
    Labels,
}

/// A part of a picture, written as `X,Y,W,H`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Crop(pub [usize; 4]);

impl FromStr for Crop {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let numbers: Option<Vec<usize>> = text.split(',').map(|number| number.trim().parse().ok()).collect();
        let crop = numbers.and_then(|numbers| numbers.try_into().ok());
        crop.map(Self).ok_or_else(|| unexpected(text, "four whole numbers, such as 0,0,640,480"))
    }
}

pub(super) fn threshold(text: &str) -> Result<Threshold, Error> {
    match (text, text.parse()) {
        ("otsu", _) => Ok(Threshold::Otsu),
        ("adaptive", _) => Ok(Threshold::Adaptive),
        (_, Ok(level)) => Ok(Threshold::Fixed(level)),
        _ => Err(unexpected(text, "a level from 0 to 255, `otsu` or `adaptive`")),
    }
}

pub(super) fn level(text: &str) -> Result<f64, Error> {
    text.parse().ok().filter(|number: &f64| number.is_finite()).ok_or_else(|| unexpected(text, "a number"))
}
