//! Tools for the four contest formats: judge an output, validate an input, generate inputs, and shrink a failure.
//!
//! ```
//! use ruleout::judge::{Contest, Size};
//! use ruleout::text::Text;
//!
//! let input = Contest::Chat.generate(None, Size::Small, 7).expect("no kind was named");
//! Contest::Chat.validate("in", input.as_bytes())?;
//! let input = Text::new("in", input);
//! let output = Contest::Chat.answer(&input)?;
//! assert_eq!(Contest::Chat.check(&input, &Text::new("out", output))?, None);
//! # Ok::<(), ruleout::text::InputError>(())
//! ```

mod shrink;
mod strict;
#[cfg(test)]
mod tests;

use std::fmt;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
pub(crate) use strict::Strict;

use crate::text::{InputError, Line, Lines, Text};

/// One case as lists of strings, such as a board's rows or a chat's names and messages. The counts and sizes of the
/// contest format are left out, so that any part can be cut.
pub(crate) type Case = Vec<Vec<String>>;

/// What each contest puzzle provides. Everything else is written once, on this.
pub(crate) trait Puzzle {
    /// The generator's kinds, as names and descriptions.
    fn kinds(&self) -> &'static [(&'static str, &'static str)];
    /// Legal cases of the kind with this name.
    fn generate(&self, kind: &str, size: Size, rng: &mut ChaCha8Rng) -> Vec<Case>;
    fn write(&self, cases: &[Case]) -> String;
    /// Reads strictly legal input.
    fn validate(&self, input: &mut Strict) -> Result<Vec<Case>, InputError>;
    /// Whether a case is a grid, from which whole columns go together.
    fn is_grid(&self) -> bool;
    /// What a character of a case's list may be simplified to. No chain of these leads back.
    fn simpler(&self, list: usize, character: char) -> String;
    fn answer(&self, input: &Text) -> Result<String, InputError>;
    /// Takes each case's answer from `output`.
    fn check(&self, input: &Text, output: &mut Output) -> Result<(), Stop>;
    /// The evidence for one case, counted from 1.
    fn explain(&self, input: &Text, case: usize) -> Option<String>;
}

/// A puzzle that has a contest format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Contest {
    /// See [`crate::ships::solve`].
    Ships,
    /// See [`crate::codenames`].
    Codenames,
    /// See [`crate::glyphs::solve`].
    Glyphs,
    /// See [`crate::chat`].
    Chat,
}

/// How large a generated input is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Size {
    /// Small enough to read.
    Small,
    /// At the contest's limits.
    Max,
}

/// Why an output is rejected. Displays with its evidence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fault {
    /// The first case that is wrong, from 1.
    pub case: usize,
    /// Whether the output breaks the format there, rather than giving a wrong answer in it.
    pub malformed: bool,
    /// The place in the output, what is there, and what was expected.
    pub error: InputError,
    /// Why the expected answer is right. Empty if the output is malformed.
    pub evidence: String,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{} in case {}: {}",
            if self.malformed { "malformed output" } else { "wrong answer" },
            self.case,
            self.error
        )?;
        if self.evidence.is_empty() { Ok(()) } else { write!(f, "\n\n{}", self.evidence.trim_end()) }
    }
}

/// Why checking stopped.
pub(crate) enum Stop {
    BadInput(InputError),
    Malformed(InputError),
    Wrong(InputError),
}

impl From<InputError> for Stop {
    fn from(error: InputError) -> Self {
        Self::BadInput(error)
    }
}

/// The output being judged.
pub(crate) struct Output<'a> {
    lines: Lines<'a>,
    /// The case being judged, from 1.
    pub case: usize,
}

impl<'a> Output<'a> {
    pub fn line(&mut self, what: &str) -> Result<Line<'a>, Stop> {
        self.lines.require(|| what).map_err(Stop::Malformed)
    }

    /// Reads a line that starts with the tokens of `heading`, and returns it with the tokens after them.
    pub fn headed(&mut self, heading: &str) -> Result<(Line<'a>, Vec<&'a str>), Stop> {
        let line = self.line(&format!("`{heading}`"))?;
        let mut tokens = line.tokens();
        if heading.split(' ').any(|token| tokens.next() != Some(token)) {
            return Err(Stop::Malformed(line.unexpected(line.trimmed(), format_args!("`{heading}`"))));
        }
        Ok((line, tokens.collect()))
    }
}

impl Contest {
    fn puzzle(self) -> &'static dyn Puzzle {
        match self {
            Self::Ships => &crate::ships::Judge,
            Self::Codenames => &crate::codenames::Judge,
            Self::Glyphs => &crate::glyphs::Judge,
            Self::Chat => &crate::chat::Judge,
        }
    }

    /// A right output for an input.
    ///
    /// # Errors
    /// If the input is bad.
    pub fn answer(self, input: &Text) -> Result<String, InputError> {
        self.puzzle().answer(input)
    }

    /// Judges an output: `None` for every right one, however it is spaced or saved.
    ///
    /// # Errors
    /// If the input is bad.
    pub fn check(self, input: &Text, output: &Text) -> Result<Option<Fault>, InputError> {
        let mut output = Output { lines: output.lines(), case: 0 };
        let checked = self.puzzle().check(input, &mut output);
        let (case, checked) =
            (output.case, checked.and_then(|()| output.lines.finish("the last case").map_err(Stop::Malformed)));
        let (malformed, error) = match checked {
            Ok(()) => return Ok(None),
            Err(Stop::BadInput(error)) => return Err(error),
            Err(Stop::Malformed(error)) => (true, error),
            Err(Stop::Wrong(error)) => (false, error),
        };
        let evidence = (!malformed).then(|| self.puzzle().explain(input, case)).flatten().unwrap_or_default();
        Ok(Some(Fault { case, malformed, error, evidence }))
    }

    /// Checks every promise of the contest's statement: its layout, its limits, and what the data means.
    ///
    /// # Errors
    /// The first one that is broken.
    pub fn validate(self, name: &str, input: &[u8]) -> Result<(), InputError> {
        self.cases(name, input).map(drop)
    }

    fn cases(self, name: &str, input: &[u8]) -> Result<Vec<Case>, InputError> {
        strict::check_bytes(name, input)?;
        self.puzzle().validate(&mut Strict::new(&Text::new(name, input)))
    }

    /// The kinds of input that [`generate`](Self::generate) makes, as names and descriptions.
    pub fn kinds(self) -> &'static [(&'static str, &'static str)] {
        self.puzzle().kinds()
    }

    /// A legal input, the same on every platform. Without a kind, the seed picks each in turn. `None` if there is no
    /// such kind.
    pub fn generate(self, kind: Option<&str>, size: Size, seed: u64) -> Option<String> {
        let kinds = self.kinds();
        let kind = kind.map_or(Some(&kinds[(seed % kinds.len() as u64) as usize]), |kind| {
            kinds.iter().find(|known| known.0 == kind)
        })?;
        Some(self.puzzle().write(&self.puzzle().generate(kind.0, size, &mut ChaCha8Rng::seed_from_u64(seed))))
    }

    /// Simplifies a legal input for as long as it stays legal and `still_fails`, until no single step does. If that
    /// returns `None`, shrinking stops there.
    ///
    /// # Errors
    /// If the input is not legal to begin with.
    pub fn shrink(self, input: &str, mut still_fails: impl FnMut(&str) -> Option<bool>) -> Result<String, InputError> {
        let cases = shrink::shrink(self.puzzle(), self.cases("input", input.as_bytes())?, |cases| {
            let smaller = self.puzzle().write(cases);
            if self.validate("", smaller.as_bytes()).is_ok() { still_fails(&smaller) } else { Some(false) }
        });
        Ok(self.puzzle().write(&cases))
    }
}

impl Size {
    /// A count from `small`, or else `max`.
    pub(crate) fn pick(self, small: std::ops::RangeInclusive<usize>, max: usize, rng: &mut ChaCha8Rng) -> usize {
        if self == Self::Small { rng.random_range(small) } else { max }
    }
}
