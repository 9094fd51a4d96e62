//! What errors and warnings have in common.

use std::fmt;

use crate::text::Place;

/// An [`Error`](super::Error) or a [`Warning`](super::Warning): its kind, its place, its cause, and what may help.
/// Displays with each setting in backticks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Notice<K>(Box<Details<K>>);

/// Boxed, so that a `Result` stays small.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Details<K> {
    kind: K,
    location: Option<Location>,
    cause: String,
    /// With each setting as `{name}` or `{name=value}`. Users' text is only ever in the cause.
    advice: Option<&'static str>,
}

/// What a [`Notice`] is about.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Location {
    /// A character of a text.
    Text(Place),
    /// A whole input, or one page of it.
    #[non_exhaustive]
    Input {
        /// The input's name.
        name: String,
        /// From 1.
        page: Option<usize>,
    },
    /// The value of the setting with this name.
    Setting(String),
}

/// A setting that a [`Notice`] speaks of. Displays as `name` or `name=value`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Setting<'a> {
    /// As in a [`Call`](super::Call), such as `min-hole`.
    pub name: &'a str,
    /// The value to try.
    pub value: Option<&'a str>,
}

impl<K: Copy> Notice<K> {
    #[cold]
    pub(super) fn new(kind: K, cause: impl fmt::Display) -> Self {
        Self(Box::new(Details { kind, location: None, cause: cause.to_string(), advice: None }))
    }

    pub(super) fn advising(mut self, advice: &'static str) -> Self {
        self.0.advice = Some(advice);
        self
    }

    /// The same at another place, for a front end that knows better where the input came from.
    #[must_use]
    pub fn at(mut self, location: impl Into<Location>) -> Self {
        self.0.location = Some(location.into());
        self
    }

    /// What sort of notice it is.
    pub fn kind(&self) -> K {
        self.0.kind
    }

    /// What it is about, unless that is the whole request.
    pub fn location(&self) -> Option<&Location> {
        self.0.location.as_ref()
    }

    /// What is the matter, with neither the place nor any setting.
    pub fn cause(&self) -> &str {
        &self.0.cause
    }

    /// What may help, with each setting as `spell` writes it.
    pub fn advice(&self, spell: impl Fn(Setting) -> String) -> Option<String> {
        let mut worded = String::new();
        // The settings are every second piece.
        for (index, piece) in self.0.advice?.split(['{', '}']).enumerate() {
            match piece.split_once('=') {
                _ if index % 2 == 0 => worded += piece,
                Some((name, value)) => worded += &spell(Setting { name, value: Some(value) }),
                None => worded += &spell(Setting { name: piece, value: None }),
            }
        }
        Some(worded)
    }

    /// The place, the cause and the advice in one line, with each setting as `spell` writes it.
    pub fn worded(&self, spell: impl Fn(Setting) -> String) -> String {
        let place = match &self.0.location {
            None => String::new(),
            Some(Location::Text(place)) => format!("{place}: "),
            Some(Location::Input { name, page }) => format!("{}: ", page_name(name, *page)),
            Some(Location::Setting(name)) => format!("{}: ", spell(Setting { name, value: None })),
        };
        match self.advice(spell) {
            Some(advice) => format!("{place}{}; {advice}", self.0.cause),
            None => place + &self.0.cause,
        }
    }
}

/// With nothing that a terminal would obey.
pub(super) fn page_name(file: &str, page: Option<usize>) -> String {
    let file = file.replace(char::is_control, "\u{fffd}");
    match page {
        Some(page) => format!("{file}, page {page}"),
        None => file,
    }
}

impl Location {
    pub(super) fn input(name: &str) -> Self {
        Self::Input { name: name.to_owned(), page: None }
    }
}

impl From<Place> for Location {
    fn from(place: Place) -> Self {
        Self::Text(place)
    }
}

impl<K: Copy> fmt::Display for Notice<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.worded(|setting| format!("`{setting}`")))
    }
}

impl fmt::Display for Setting<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.value {
            Some(value) => write!(f, "{}={value}", self.name),
            None => f.write_str(self.name),
        }
    }
}
