//! A program together with the helpers that it starts, so that all of them can be ended.

#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

#[cfg(unix)]
pub use unix::{Group, end_all_then};
#[cfg(windows)]
pub use windows::Group;
