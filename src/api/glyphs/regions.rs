//! The request to label or measure an array as scikit-image does.

use clap::Args;

use crate::Memory;
use crate::api::request::request;
use crate::api::{Error, ErrorKind};
use crate::glyphs::regions;

/// What the functions of [`regions`] take from a call. Their other arguments are scikit-image's, and no flags.
#[derive(Clone, Debug, Default, Args)]
#[group(skip)]
#[non_exhaustive]
pub struct Regions {
    /// What the work may use.
    #[arg(skip)]
    pub memory: Memory,
}

request!(Regions: memory);

impl From<regions::Error> for Error {
    fn from(error: regions::Error) -> Self {
        match error {
            regions::Error::OutOfMemory(refusal) => refusal.into(),
            _ => Self::new(ErrorKind::Input, error),
        }
    }
}
