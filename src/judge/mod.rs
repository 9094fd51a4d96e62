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

mod contests;
#[cfg(test)]
mod extreme_tests;
mod fault;
mod shrink;
#[cfg(test)]
mod tests;

pub use contests::Contest;
pub use fault::Fault;

pub use crate::contest::Size;
