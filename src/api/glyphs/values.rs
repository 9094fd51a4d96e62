//! The values of a scan's settings.

use crate::api::value::{choice, parsed, unexpected};
use crate::api::{Choice, Error, Value};
use crate::glyphs::{Connectivity, Scale, Threshold};

/// Which pixels are ink.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ink {
    /// The dark ones.
    #[default]
    Dark,
    /// The light ones.
    Light,
    /// The opaque ones.
    Alpha,
    /// Those that are not 0, as in a mask.
    NonZero,
    /// Those that are not 0, and different values are different shapes.
    Labels,
}

/// A part of a picture, written as `X,Y,W,H`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Crop(pub [usize; 4]);

impl Value for Ink {
    const CHOICES: &'static [Choice<Self>] = &[
        choice("dark", Self::Dark, "The dark pixels"),
        choice("light", Self::Light, "The light pixels"),
        choice("alpha", Self::Alpha, "The opaque pixels"),
        choice("nonzero", Self::NonZero, "The pixels that are not 0, as in a mask"),
        choice("labels", Self::Labels, "The same, and different values are different shapes"),
    ];
}

impl Value for Connectivity {
    const CHOICES: &'static [Choice<Self>] =
        &[choice("8", Self::Eight, "Through sides and corners"), choice("4", Self::Four, "Through sides only")];
}

impl Value for Threshold {
    fn parse(text: &str) -> Result<Self, Error> {
        match (text, text.parse()) {
            ("otsu", _) => Ok(Self::Otsu),
            ("adaptive", _) => Ok(Self::Adaptive),
            (_, Ok(level)) => Ok(Self::Fixed(level)),
            _ => Err(unexpected(text, "a level from 0 to 255, `otsu` or `adaptive`")),
        }
    }
}

impl Value for Crop {
    fn parse(text: &str) -> Result<Self, Error> {
        let numbers: Option<Vec<usize>> = text.split(',').map(|number| number.trim().parse().ok()).collect();
        let crop = numbers.and_then(|numbers| numbers.try_into().ok());
        crop.map(Self).ok_or_else(|| unexpected(text, "four whole numbers, such as 0,0,640,480"))
    }
}

impl Value for Scale {
    fn parse(text: &str) -> Result<Self, Error> {
        parsed(text)
    }
}
