use std::fmt;

use crate::text::InputError;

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
        if self.evidence.is_empty() {
            Ok(())
        } else {
            write!(f, "\n\nThe right answer, explained:\n{}", self.evidence.trim_end())
        }
    }
}
