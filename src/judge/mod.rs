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

mod fault;
mod output;
mod puzzle;
mod shrink;
mod strict;
#[cfg(test)]
mod tests;

pub use fault::Fault;
pub(crate) use output::{Output, Stop};
pub(crate) use puzzle::{Case, Puzzle};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
pub(crate) use strict::Strict;

use crate::text::{InputError, Text};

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

impl Contest {
    /// The puzzle's name in the command, such as `ships`.
    pub fn name(self) -> &'static str {
        self.puzzle().name()
    }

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

    /// The kind that [`generate`](Self::generate) picks when none is named: each in turn, as the seed rises.
    pub fn kind_for(self, seed: u64) -> &'static str {
        self.kinds()[(seed % self.kinds().len() as u64) as usize].0
    }

    /// A legal input, the same on every platform. `None` if there is no such kind.
    pub fn generate(self, kind: Option<&str>, size: Size, seed: u64) -> Option<String> {
        let (kind, puzzle) = (kind.unwrap_or(self.kind_for(seed)), self.puzzle());
        let is_known = self.kinds().iter().any(|known| known.0 == kind);
        is_known.then(|| puzzle.write(&puzzle.generate(kind, size, &mut ChaCha8Rng::seed_from_u64(seed))))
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
