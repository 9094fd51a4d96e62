//! What a puzzle provides to become a contest.

use rand_chacha::ChaCha8Rng;

use super::output::{Output, Stop};
use super::size::Size;
use super::strict::Strict;
use crate::text::{InputError, Text};

/// One case as lists of strings, such as a board's rows or a chat's names and messages. The counts and sizes of the
/// contest format are left out, so that any part can be cut.
pub(crate) type Case = Vec<Vec<String>>;

pub(crate) const LIMITS: (&str, &str) =
    ("limits", "every bound of the statement, low and high, within four seeds in a row");
/// Each puzzle says in its own words which slow methods this defeats.
pub(crate) const WORST: &str = "worst";

/// Why [`Puzzle::answer`] need not handle a failed write.
pub(crate) const IN_MEMORY: &str = "memory takes any write";

/// What each contest puzzle provides. Everything else is written once, on this.
pub(crate) trait Puzzle {
    fn name(&self) -> &'static str;
    /// The generator's kinds, as names and descriptions. The last two are [`LIMITS`] and [`WORST`].
    fn kinds(&self) -> &'static [(&'static str, &'static str)];
    /// Legal cases of the ordinary kind with this name.
    fn generate(&self, kind: &str, size: Size, rng: &mut ChaCha8Rng) -> Vec<Case>;
    /// Legal cases that reach the statement's bounds. Any four turns in a row reach them all.
    fn limits(&self, turn: u64, rng: &mut ChaCha8Rng) -> Vec<Case>;
    /// Legal cases on which the slow methods that people try take far too long.
    fn worst(&self, rng: &mut ChaCha8Rng) -> Vec<Case>;
    fn write(&self, cases: &[Case]) -> String;
    /// Reads strictly legal input.
    fn validate(&self, input: &mut Strict) -> Result<Vec<Case>, InputError>;
    /// Whether a case is a grid, from which whole columns go together.
    fn is_grid(&self) -> bool;
    /// What a character of a case's list may be simplified to. No chain of these leads back.
    fn simpler(&self, list: usize, character: char) -> String;
    /// Appends a right output for `input`.
    fn answer(&self, input: &Text, out: &mut Vec<u8>) -> Result<(), InputError>;
    /// Takes each case's answer from `output`.
    fn check(&self, input: &Text, output: &mut Output) -> Result<(), Stop>;
    /// The evidence for one case, counted from 1.
    fn explain(&self, input: &Text, case: usize) -> Option<String>;
}
