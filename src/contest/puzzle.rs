//! What a puzzle provides to become a contest.

use rand_chacha::ChaCha8Rng;

use super::output::{Output, Stop};
use super::size::Size;
use super::strict::Strict;
use crate::text::{InputError, Text};

/// One case as lists of strings, such as a board's rows or a chat's names and messages. The counts and sizes of the
/// contest format are left out, so that any part can be cut.
pub(crate) type Case = Vec<Vec<String>>;

/// A kind of generated input: its name and its description.
pub(crate) type Kind = (&'static str, &'static str);

/// The two kinds of input that every contest has.
pub(crate) struct Extremes {
    /// Legal cases that reach the statement's bounds. Any four turns in a row reach them all.
    pub limits: fn(turn: u64, &mut ChaCha8Rng) -> Vec<Case>,
    /// Legal cases on which the slow methods that people try take far too long.
    pub worst: fn(&mut ChaCha8Rng) -> Vec<Case>,
    /// Which methods those are.
    pub about_worst: &'static str,
}

/// Why [`Puzzle::answer`] need not handle a failed write.
pub(crate) const IN_MEMORY: &str = "memory takes any write";

/// What each contest puzzle provides. Everything else is written once, on this.
pub(crate) trait Puzzle {
    /// The ordinary kinds of input.
    fn kinds(&self) -> &'static [Kind];
    /// Legal cases of the ordinary kind with this name.
    fn generate(&self, kind: &str, size: Size, rng: &mut ChaCha8Rng) -> Vec<Case>;
    fn extremes(&self) -> Extremes;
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
