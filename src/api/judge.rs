//! The requests that [judge](crate::judge) a contest's files.

use std::fmt;

use clap::Args;

use super::error::NAME_THE_ENCODING;
use super::values::{name_of, unexpected};
use super::{Error, ErrorKind, Location, Reply, Warning, WarningKind};
use crate::judge::{Contest, Fault, Size};
use crate::text::{InputErrorKind, Text};

/// Judges a program's output, accepting every right one.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Check {
    /// The judge's own answer. It is not needed, but is checked too if given.
    pub answer: Option<Text>,
}

/// The answer to a [`Check`]. Displays as `accepted`, or as the fault.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verdict {
    /// `None` if the output is right.
    pub fault: Option<Fault>,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.fault {
            Some(fault) => fault.fmt(f),
            None => f.write_str("accepted"),
        }
    }
}

impl Check {
    /// # Errors
    /// If the input is bad, or the judge's own answer is rejected.
    pub fn run(&self, contest: Contest, input: &Text, output: &Text) -> Result<Reply<Verdict>, Error> {
        if let Some(answer) = &self.answer
            && let Some(fault) = contest.check(input, answer)?
        {
            return Err(Error::new(ErrorKind::Input, format_args!("the judge's own answer is rejected: {fault}")));
        }
        let fault = contest.check(input, output)?;
        let is_not_text = fault.as_ref().is_some_and(|fault| fault.error.kind() == InputErrorKind::Encoding);
        Ok(Reply::new(Verdict { fault }).warning_if(is_not_text, || {
            let warning = Warning::new(WarningKind::Encoding, "some of it is not text");
            warning.at(Location::input(output.name())).advising(NAME_THE_ENCODING)
        }))
    }
}

/// Is this strictly legal contest input?
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Validate {
    /// Lines end in CRLF, and not in LF.
    pub crlf: bool,
}

impl Validate {
    /// Takes the bytes as they were saved, since how they were saved is judged too.
    ///
    /// # Errors
    /// The first promise of the contest's statement that is broken.
    pub fn run(&self, contest: Contest, name: &str, input: &[u8]) -> Result<Reply<()>, Error> {
        let validate = if self.crlf { Contest::validate_with_crlf } else { Contest::validate };
        Ok(Reply::new(validate(contest, name, input)?))
    }
}

/// Makes a legal input, aimed at how solutions fail.
#[derive(Clone, Debug, Default, Args)]
#[group(skip)]
#[non_exhaustive]
pub struct Gen {
    /// Fixes the input; each further file takes the next seed.
    #[arg(long, value_name = "N", default_value_t)]
    pub seed: u64,
    /// What the input is aimed at [default: each kind but `limits` and `worst` in turn, by the seed]
    #[arg(long, value_name = "K")]
    pub kind: Option<String>,
    /// Small enough to read, or at the contest's limits; `limits` and `worst` have one size.
    #[arg(long, value_enum, default_value_t)]
    pub size: Size,
}

/// The answer to a [`Gen`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Generated {
    /// Its size, kind and seed, as a name for its files.
    pub name: String,
    /// The input.
    pub input: String,
    contest: Contest,
}

impl Gen {
    /// # Errors
    /// If the contest has no such kind.
    pub fn run(&self, contest: Contest) -> Result<Reply<Generated>, Error> {
        let kind = self.kind.as_deref().unwrap_or(contest.kind_for(self.seed));
        let Some(input) = contest.generate(Some(kind), self.size, self.seed) else {
            let kinds: Vec<&str> = contest.kinds().iter().map(|&(name, _)| name).collect();
            return Err(
                unexpected(kind, format_args!("one of {}", kinds.join(", "))).at(Location::Setting("kind".to_owned()))
            );
        };
        let size = if Contest::EXTREME_KINDS.contains(&kind) { Size::Max } else { self.size };
        let name = format!("{}-{kind}-{:03}", name_of(size), self.seed);
        Ok(Reply::new(Generated { name, input, contest }))
    }
}

impl Generated {
    /// A right output for it.
    ///
    /// # Errors
    /// If the input was changed to a bad one.
    pub fn output(&self) -> Result<String, Error> {
        Ok(self.contest.answer(&Text::new(&self.name, &self.input[..]))?)
    }
}
