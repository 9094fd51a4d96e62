//! Estimates the odds with a particle filter: resample-move (Gilks and Berzuini, 2001), carried from shot to shot.
//!
//! Each particle is a whole fleet. After a report, the particles that contradict it are dropped, which leaves a fair
//! sample of the fleets that still fit. Markov chains then start from the survivors, with Gibbs moves of one ship and
//! Metropolis-Hastings moves of two, until there are as many particles as before. Every state of a chain is kept, as in
//! waste-free sequential Monte Carlo (Dau and Chopin, 2022). If none survives, importance sampling lays new fleets.
//!
//! Under a [`Mixture`], each particle also has a [`Component`], which the chain moves too. So the share of the
//! particles that have a component is its posterior probability.

mod chain;
mod filter;
mod known;
mod mixture;
mod numbering;
mod odds;

pub(super) use filter::{ParticleFilter, Particles, Posterior};
pub(super) use mixture::{Component, Mixture, Spacing, Weights};
pub(super) use numbering::{Numbering, Reach};
