//! The requests of [Battleship](crate::ships).

mod fleets;
#[cfg(feature = "os")]
mod history_file;
mod host;
mod logs;
mod place;
mod setup;
mod shots;
mod solitaire;
mod solve;

pub use fleets::read_fleets;
#[cfg(feature = "os")]
pub use history_file::HistoryFile;
pub use host::Host;
pub use place::{Place, Placed};
pub use setup::{Setup, Sinks, Size};
pub use shots::{Hint, Hinted};
pub use solitaire::{Answered, Compose, Composed, Solitaire};
pub use solve::Solve;

pub use super::seed::fresh_seed;
