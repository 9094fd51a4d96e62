//! The channels of a page, and the choice among them.

use std::fmt;
use std::num::NonZeroUsize;
use std::str::FromStr;

use super::error::{Decoded, Error};
use super::raster::{Alpha, Colours, Pixels};
use crate::text::quoted;

/// More channels than these are not listed in a message.
const MOST_LISTED: usize = 12;

/// The channel in which to find the shapes.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum ChannelChoice {
    /// From 1.
    Number(NonZeroUsize),
    /// The file's name for it, or `red`, `green` or `blue`, in either case.
    Name(String),
}

/// A text that is not a [`ChannelChoice`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("found {}, expected a channel's number from 1, or its name", quoted(.0))]
pub struct BadChannel(String);

impl FromStr for ChannelChoice {
    type Err = BadChannel;

    fn from_str(text: &str) -> Result<Self, BadChannel> {
        let choice = match text.trim().parse::<i64>() {
            Ok(number) => usize::try_from(number).ok().and_then(NonZeroUsize::new).map(Self::Number),
            Err(_) => (!text.trim().is_empty()).then(|| Self::Name(text.trim().to_owned())),
        };
        choice.ok_or_else(|| BadChannel(text.to_owned()))
    }
}

impl fmt::Display for ChannelChoice {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Name(name) => name.fmt(f),
        }
    }
}

/// Which of several channels a page's bitmap is. It is shown as `grey`, `2` or `2 (GFP)`.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum PageChannel {
    /// The brightness of a colour picture.
    Grey,
    /// One channel alone.
    One {
        /// From 1.
        number: usize,
        /// The file's name for it, or its colour.
        name: Option<String>,
    },
}

impl fmt::Display for PageChannel {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Grey => f.write_str("grey"),
            Self::One { number, name: None } => write!(f, "{number}"),
            Self::One { number, name: Some(name) } => write!(f, "{number} ({name})"),
        }
    }
}

/// What a page holds: one or more planes, each with the same channels. They are counted through, from 0.
pub(super) struct Channels<'a> {
    pub pixels: &'a Pixels,
    /// Whether each plane is in this file. At least one is.
    pub planes: &'a [bool],
    /// The file's names, which count only if there is an entry for each channel.
    pub names: &'a [Option<String>],
}

impl Channels<'_> {
    /// Opacity is none of them.
    pub fn count(&self) -> usize {
        self.planes.len() * self.pixels.channel_count()
    }

    /// The plane that holds a channel, and its place there.
    pub fn place(&self, index: usize) -> (usize, usize) {
        match self.planes {
            [_] => (0, index),
            _ => (index / self.pixels.channel_count(), index % self.pixels.channel_count()),
        }
    }

    /// The first one that is in this file.
    pub fn first(&self) -> usize {
        self.planes.iter().position(|&is_here| is_here).unwrap_or(0) * self.pixels.channel_count()
    }

    /// Opacity can be chosen after the others, since writers take any fourth channel for it.
    fn choice_count(&self) -> usize {
        self.count() + usize::from(self.planes.len() == 1 && self.pixels.alpha != Alpha::Opaque)
    }

    fn name(&self, index: usize) -> Option<&str> {
        let colours: &[&str] = match self.pixels.colours {
            _ if index == self.count() => return Some("alpha"),
            Colours::BlackIsZero | Colours::WhiteIsZero => &[],
            Colours::Rgb | Colours::YCbCr | Colours::Palette(_) => &["red", "green", "blue"],
            Colours::Cmyk => &["cyan", "magenta", "yellow", "black"],
        };
        let stated = (self.names.len() == self.count()).then(|| self.names[index].as_deref()).flatten();
        let is_printable = |name: &&str| !name.is_empty() && !name.contains(char::is_control);
        stated.map(str::trim).filter(is_printable).or(colours.get(self.place(index).1).copied())
    }

    pub fn describe(&self, index: usize) -> PageChannel {
        PageChannel::One { number: index + 1, name: self.name(index).map(str::to_owned) }
    }

    pub fn find(&self, choice: &ChannelChoice) -> Decoded<usize> {
        let wanted = match choice {
            ChannelChoice::Number(number) if number.get() <= self.choice_count() => return Ok(number.get() - 1),
            // A channel may be named by its wavelength.
            _ => choice.to_string(),
        };
        let matching = |fold: fn(&str) -> String| -> Vec<usize> {
            (0..self.choice_count()).filter(|&index| self.name(index).map(fold) == Some(fold(&wanted))).collect()
        };
        let found = match (&matching(str::to_owned)[..], &matching(str::to_lowercase)[..]) {
            (&[index], _) | (_, &[index]) => return Ok(index),
            (_, []) => "no channel",
            _ => "several channels named",
        };
        Err(Error::unsupported(format_args!("{found} {}", quoted(&wanted)), &self.list()))
    }

    fn list(&self) -> String {
        let count = self.choice_count();
        let mut entries: Vec<_> = (0..count.min(MOST_LISTED)).map(|index| self.describe(index).to_string()).collect();
        let last = entries.pop().unwrap_or_default();
        match count {
            1 => format!("its only one, {last}"),
            2..=MOST_LISTED => format!("{} or {last}", entries.join(", ")),
            _ => format!("{} and so on, up to {count}", entries.join(", ")),
        }
    }
}
