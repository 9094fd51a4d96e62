//! Runs other people's programs, and leaves nothing of them running.

mod batch;
mod dialogue;
pub mod group;
mod pipe;
mod program;

pub use batch::feed;
pub use dialogue::{Opponent, hear};
pub use program::Ending;
