//! What ImageJ, OME and `tifffile` write in the first page's description: the pixels' size, and a stack's.

use super::function::Function;
use super::stack::Stacks;
use crate::glyphs::decode::page::Calibration;

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Dialect {
    #[default]
    Plain,
    ImageJ,
    Ome,
}

#[derive(Default)]
pub(super) struct Description {
    pub dialect: Dialect,
    /// `None` leaves it to each page's resolution.
    pub calibration: Option<Calibration>,
    /// From stored values to measured ones.
    pub function: Option<Function>,
    pub stacks: Stacks,
    /// How many planes the file is said to have, or 0.
    pub planes: u64,
    /// Whether they may all follow the first, with no directories of their own.
    pub is_contiguous: bool,
}
