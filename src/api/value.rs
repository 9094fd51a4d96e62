//! The values of settings, and how each is written.

use std::fmt;
use std::num::{NonZeroU8, NonZeroU32};
use std::str::FromStr;
use std::time::Duration;

use super::{Error, ErrorKind};
use crate::Budget;
use crate::text::{Encoding, quoted};

/// A setting's value, as every front end reads it from text.
pub trait Value: Clone + PartialEq + 'static {
    /// Every value, if there are only a few.
    const CHOICES: &'static [Choice<Self>] = &[];

    /// Reads a value.
    ///
    /// # Errors
    /// If it is not one, or is out of range.
    fn parse(text: &str) -> Result<Self, Error> {
        let names = Self::CHOICES.iter().map(|choice| format!("`{}`", choice.name));
        match Self::CHOICES.iter().find(|choice| choice.name == text) {
            Some(choice) => Ok(choice.value.clone()),
            None => Err(unexpected(text, format_args!("one of {}", names.collect::<Vec<_>>().join(", ")))),
        }
    }

    /// How it is written, if it is one of the [`CHOICES`](Self::CHOICES).
    fn name(&self) -> Option<&'static str> {
        Self::CHOICES.iter().find(|choice| choice.value == *self).map(|choice| choice.name)
    }
}

/// One of a few values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Choice<T> {
    /// How it is written.
    pub name: &'static str,
    /// What it does, in a few words.
    pub about: &'static str,
    /// The value.
    pub value: T,
}

pub(super) const fn choice<T>(name: &'static str, value: T, about: &'static str) -> Choice<T> {
    Choice { name, about, value }
}

pub(super) fn unexpected(text: &str, expected: impl fmt::Display) -> Error {
    Error::new(ErrorKind::Setting, format_args!("found {}, expected {expected}", quoted(text)))
}

/// For a type whose own error says what was found and what was expected.
pub(super) fn parsed<T: FromStr<Err: fmt::Display>>(text: &str) -> Result<T, Error> {
    text.parse().map_err(|error| Error::new(ErrorKind::Setting, error))
}

macro_rules! whole_numbers {
    ($($type:ty),*) => {$(
        impl Value for $type {
            fn parse(text: &str) -> Result<Self, Error> {
                let expected = |_| unexpected(text, format_args!("a whole number from {} to {}", Self::MIN, Self::MAX));
                text.parse().map_err(expected)
            }
        }
    )*};
}
whole_numbers!(u8, u64, usize, NonZeroU8, NonZeroU32);

impl Value for f64 {
    fn parse(text: &str) -> Result<Self, Error> {
        text.parse().ok().filter(|number: &f64| number.is_finite()).ok_or_else(|| unexpected(text, "a number"))
    }
}

/// In seconds.
impl Value for Duration {
    fn parse(text: &str) -> Result<Self, Error> {
        /// A longer wait is as good as none, and could overflow the clock.
        const YEAR: f64 = 365.0 * 86_400.0;
        let seconds = text.parse().ok().filter(|&seconds: &f64| seconds > 0.0);
        Ok(Self::from_secs_f64(seconds.ok_or_else(|| unexpected(text, "a number above 0"))?.min(YEAR)))
    }
}

/// A switch is on if it is merely named.
impl Value for bool {
    fn parse(text: &str) -> Result<Self, Error> {
        match text {
            "" | "true" | "1" => Ok(true),
            "false" | "0" => Ok(false),
            _ => Err(unexpected(text, "`true` or `false`")),
        }
    }
}

impl Value for String {
    fn parse(text: &str) -> Result<Self, Error> {
        Ok(text.to_owned())
    }
}

impl<T: Value> Value for Option<T> {
    fn parse(text: &str) -> Result<Self, Error> {
        T::parse(text).map(Some)
    }
}

impl Value for Encoding {
    fn parse(text: &str) -> Result<Self, Error> {
        parsed(text)
    }
}

/// A number from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub struct Chance(pub(super) f64);

impl Chance {
    /// `None` if it is out of range.
    pub fn new(chance: f64) -> Option<Self> {
        (0.0..=1.0).contains(&chance).then_some(Self(chance))
    }

    /// The number.
    pub fn get(self) -> f64 {
        self.0
    }
}

impl Value for Chance {
    fn parse(text: &str) -> Result<Self, Error> {
        text.parse().ok().and_then(Self::new).ok_or_else(|| unexpected(text, "a chance from 0 to 1"))
    }
}

impl fmt::Display for Chance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// How many times the usual work a search may do: above 0, and 1 by default. Makes a [`Budget`].
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Effort(pub(super) f64);

impl Default for Effort {
    fn default() -> Self {
        Self(1.0)
    }
}

impl Value for Effort {
    fn parse(text: &str) -> Result<Self, Error> {
        text.parse().ok().filter(|&effort| effort > 0.0).map(Self).ok_or_else(|| unexpected(text, "a number above 0"))
    }
}

impl From<Effort> for Budget {
    fn from(effort: Effort) -> Self {
        Self::effort(effort.0)
    }
}
