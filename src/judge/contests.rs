//! The list of contests, and the tools that are written once for all of them.

use std::fmt;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::fault::Fault;
use super::shrink;
use crate::contest::{Case, Output, Puzzle, Size, Stop, Strict, check_bytes, without_returns};
use crate::text::{InputError, Text};

const LIMITS: &str = "limits";
const WORST: &str = "worst";

/// A puzzle that has a contest format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
    /// [`Ships`](Self::Ships) as POJ has it, with each board's height before its width.
    ShipsHeightFirst,
}

impl fmt::Display for Contest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl Contest {
    /// The kinds that every contest has. They have one size, and are only made when they are named.
    pub const EXTREME_KINDS: [&str; 2] = [LIMITS, WORST];

    /// The puzzle's name in the command, such as `ships`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Ships | Self::ShipsHeightFirst => "ships",
            Self::Codenames => "codenames",
            Self::Glyphs => "glyphs",
            Self::Chat => "chat",
        }
    }

    fn puzzle(self) -> &'static dyn Puzzle {
        match self {
            Self::Ships => &crate::ships::Judge { is_height_first: false },
            Self::ShipsHeightFirst => &crate::ships::Judge { is_height_first: true },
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
        let mut output = Vec::new();
        self.puzzle().answer(input, &mut output)?;
        Ok(String::from_utf8(output).expect("answers are made of text"))
    }

    /// Judges an output: `None` for every right one, however it is spaced or saved.
    ///
    /// # Errors
    /// If the input is bad.
    pub fn check(self, input: &Text, output: &Text) -> Result<Option<Fault>, InputError> {
        let mut output = Output::new(output);
        let checked = self.puzzle().check(input, &mut output).and_then(|()| output.finish());
        let case = output.case;
        let (malformed, error) = match checked {
            Ok(()) => return Ok(None),
            Err(Stop::BadInput(error)) => return Err(error),
            Err(Stop::Malformed(error)) => (true, error),
            Err(Stop::Wrong(error)) => (false, error),
        };
        let evidence = if malformed { String::new() } else { self.puzzle().explain(input, case).unwrap_or_default() };
        Ok(Some(Fault { case, malformed, error, evidence }))
    }

    /// Checks every promise of the contest's statement: its layout, its limits, and what the data means.
    ///
    /// # Errors
    /// The first one that is broken.
    pub fn validate(self, name: &str, input: &[u8]) -> Result<(), InputError> {
        self.cases(name, input).map(drop)
    }

    /// As [`validate`](Self::validate), for a judge whose lines end in CRLF.
    ///
    /// # Errors
    /// Also if a line ends otherwise.
    pub fn validate_with_crlf(self, name: &str, input: &[u8]) -> Result<(), InputError> {
        self.validate(name, &without_returns(name, input)?)
    }

    fn cases(self, name: &str, input: &[u8]) -> Result<Vec<Case>, InputError> {
        check_bytes(name, input)?;
        self.puzzle().validate(&mut Strict::new(&Text::new(name, input)))
    }

    /// The kinds of input that [`generate`](Self::generate) makes, as names and descriptions.
    pub fn kinds(self) -> Vec<(&'static str, &'static str)> {
        let limits = (LIMITS, "every bound of the statement, low and high, within four seeds in a row");
        [self.puzzle().kinds(), &[limits, (WORST, self.puzzle().extremes().about_worst)]].concat()
    }

    /// The kind that [`generate`](Self::generate) picks when none is named: each ordinary one in turn, as the seed rises.
    pub fn kind_for(self, seed: u64) -> &'static str {
        let kinds = self.puzzle().kinds();
        let (name, _) = kinds[(seed % kinds.len() as u64) as usize];
        name
    }

    /// A legal input, the same on every platform. `None` if there is no such kind.
    pub fn generate(self, kind: Option<&str>, size: Size, seed: u64) -> Option<String> {
        let kind = kind.unwrap_or(self.kind_for(seed));
        if !self.kinds().iter().any(|&(name, _)| name == kind) {
            return None;
        }
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let cases = match kind {
            WORST => (self.puzzle().extremes().worst)(rng),
            LIMITS => (self.puzzle().extremes().limits)(seed, rng),
            _ => self.puzzle().generate(kind, size, rng),
        };
        Some(self.puzzle().write(&cases))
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
