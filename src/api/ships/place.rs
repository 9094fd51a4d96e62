use std::num::NonZeroU32;

use clap::Args;
use serde::Serialize;

use super::Setup;
use crate::Budget;
use crate::api::request::{declared_default, request};
use crate::api::seed::fresh_seed;
use crate::api::{Error, Reply};
use crate::ships::{Arrangement, Hiding, Placer, Position};

/// Hides fleets, at random or so that they are slow to find.
#[derive(Clone, Debug, Args)]
#[group(skip)]
#[non_exhaustive]
pub struct Place {
    /// The rules.
    #[command(flatten)]
    pub setup: Setup,
    /// How the fleet is hidden.
    #[arg(long, value_enum, default_value_t)]
    pub style: Hiding,
    /// How many fleets.
    #[arg(long, value_name = "N", default_value = "1")]
    pub count: NonZeroU32,
    /// Fixes the arrangements [default: new ones each time]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// How long finding a way to draw one may take.
    #[command(flatten)]
    pub budget: Budget,
}

declared_default!(Place);
request!(Place: seed, budget);

/// One answer to a [`Place`]. Serialises as the arrangement alone.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(transparent)]
#[non_exhaustive]
pub struct Placed {
    /// The board's width and height.
    #[serde(skip)]
    pub size: (usize, usize),
    /// Where the ships are.
    pub fleet: Arrangement,
}

impl Place {
    /// Calls `visit` with each fleet.
    ///
    /// # Errors
    /// If the fleet does not fit the board, the budget ends first, or `visit` fails.
    pub fn run<E: From<Error>>(&self, mut visit: impl FnMut(Reply<Placed>) -> Result<(), E>) -> Result<(), E> {
        let opening = Position::opening(&self.setup.rules()).map_err(Error::from)?;
        let placer = Placer::new(&opening, self.seed.unwrap_or_else(fresh_seed), &self.budget).map_err(Error::from)?;
        for fleet in placer.hiding(self.style).take(self.count.get() as usize) {
            visit(Reply::new(Placed { size: opening.size(), fleet }))?;
        }
        Ok(())
    }
}
