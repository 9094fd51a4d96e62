//! The values of a scan's settings.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::api::Error;
use crate::api::values::{name_of, unexpected};
use crate::glyphs::{Connectivity, Threshold};

/// Which pixels are ink.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, clap::ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Ink {
    /// Whichever of the others the picture calls for.
    #[default]
    Auto,
    /// The dark pixels.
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

/// How many neighbours a pixel or a voxel of ink joins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, clap::ValueEnum)]
#[non_exhaustive]
pub enum Neighbours {
    /// In a picture, through sides and corners.
    #[value(name = "8")]
    Eight,
    /// In a picture, through sides only.
    #[value(name = "4")]
    Four,
    /// In a volume, through faces, edges and corners.
    #[value(name = "26")]
    TwentySix,
    /// In a volume, through faces only.
    #[value(name = "6")]
    Six,
}

impl From<Neighbours> for Connectivity {
    fn from(neighbours: Neighbours) -> Self {
        match neighbours {
            Neighbours::Eight | Neighbours::TwentySix => Self::Eight,
            Neighbours::Four | Neighbours::Six => Self::Four,
        }
    }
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
        ("auto", _) => Ok(Threshold::Auto),
        ("otsu", _) => Ok(Threshold::Otsu),
        ("adaptive", _) => Ok(Threshold::Adaptive),
        (_, Ok(level)) => Ok(Threshold::Fixed(level)),
        _ => Err(unexpected(text, "a level from 0 to 255, `auto`, `otsu` or `adaptive`")),
    }
}

pub(super) fn level(text: &str) -> Result<f64, Error> {
    text.parse().ok().filter(|number: &f64| number.is_finite()).ok_or_else(|| unexpected(text, "a number"))
}

/// How a picture's ink was told from its paper. Displays as the settings that were left to the picture.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Inking {
    /// Never [`Auto`](Ink::Auto).
    pub ink: Ink,
    /// Whether it was cut as a photo, at no single level.
    pub photo: bool,
    #[serde(skip)]
    pub(super) was_chosen: bool,
    #[serde(skip)]
    pub(super) level: Option<f64>,
}

impl fmt::Display for Inking {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.was_chosen {
            return Ok(());
        }
        write!(f, ", ink {}", name_of(self.ink))?;
        match self.level {
            Some(level) if self.ink != Ink::Alpha => write!(f, ", level {level}"),
            _ if self.photo => write!(f, ", cut as a photo"),
            _ => Ok(()),
        }
    }
}
