//! Estimates the odds from a population of fleets that is carried from shot to shot.
//!
//! A report leaves only the fleets that would have given it. Those are a fair sample of what still fits, and they make
//! up the number again by moving one or two ships at a time. Only when none is left are new fleets laid from nothing.
//!
//! Under a [`Mixture`], each fleet also has a lean, which changes now and then as its ships do. So the share of the
//! fleets that have a lean is the chance of that lean, given the reports.

mod breeder;
mod chain;
mod known;
mod mixture;
mod odds;
mod places;

pub(super) use breeder::{Breeder, Outlook, Population};
pub(super) use mixture::{Lean, Mixture, Spacing, Weights};
pub(super) use places::{Places, Reach};
