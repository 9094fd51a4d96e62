//! What a scan replies with.

use serde::Serialize;

use super::Page;
use super::volume::VolumeScan;

/// A picture, or with [`volume`](super::Scan::volume) a volume. Serialises as whichever it is.
#[derive(Debug, Serialize)]
#[serde(untagged)]
pub enum Found {
    /// One page of a file.
    Page(Box<Page>),
    /// The slices of one time point.
    Volume(Box<VolumeScan>),
}

impl Found {
    /// Keeps the list of shapes out of its JSON.
    pub fn unlist_shapes(&mut self) {
        match self {
            Self::Page(page) => page.scan.shapes = None,
            Self::Volume(volume) => volume.lists_shapes = false,
        }
    }

    /// Whether its file has others.
    pub fn is_one_of_several(&self) -> bool {
        match self {
            Self::Page(page) => page.page.is_some(),
            Self::Volume(volume) => volume.time_point.is_some() || volume.series.is_some(),
        }
    }
}
