//! Scans the pages of a stack as the slices of a volume.

mod chunks;
mod passes;
mod recipe;
mod report;
mod stack;

pub use chunks::Chunks;
pub use recipe::Recipe;
pub use report::VolumeScan;
