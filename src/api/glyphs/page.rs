//! One scanned picture, as JSON or as a picture of its labels.

use std::io::{self, Write};

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::Inking;
use crate::api::mark;
use crate::api::notice::page_name;
use crate::glyphs::Labelling;
use crate::glyphs::decode::PageChannel;
use crate::glyphs::{Scale, Scan};
use crate::memory::Claim;

/// What one picture holds. Serialises as one flat object.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Page {
    /// The file's name.
    pub file: String,
    /// From 1, in a file that has several.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub page: Option<usize>,
    /// The one in which the shapes were found, if there are several. It serialises as `channel`, which is a number or
    /// `grey`, and any `channel_name`.
    #[serde(flatten, serialize_with = "number_and_name")]
    pub channel: Option<PageChannel>,
    /// The contest's codes, if they were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub codes: Option<String>,
    /// How its ink was told from its paper.
    #[serde(flatten)]
    pub inking: Inking,
    /// The counts and the shapes.
    #[serde(flatten)]
    pub scan: Scan,
    /// If they were asked for: for each pixel in reading order, 0 for paper or else 1 more than its shape's index.
    #[serde(skip)]
    pub labels: Option<Vec<u32>>,
    /// If it was asked for: each pixel's red, green and blue, to look at. Deep values are stretched to fit.
    #[serde(skip)]
    pub picture: Option<Vec<u8>>,
    /// With a picture: the least and the greatest value.
    #[serde(skip)]
    pub(in crate::api) range: Option<[f64; 2]>,
    /// How many channels each shape has intensities of.
    #[serde(skip)]
    pub(super) measured_channels: usize,
    /// As far as it is known, whether or not the shapes were measured.
    #[serde(skip)]
    pub(super) pixel_size: Option<Scale>,
    #[serde(skip)]
    pub(super) runs: Option<Labelling>,
    #[serde(skip)]
    #[expect(dead_code, reason = "it is held for as long as the shapes are")]
    pub(super) claim: Claim,
}

pub(super) fn number_and_name<S: Serializer>(channel: &Option<PageChannel>, serializer: S) -> Result<S::Ok, S::Error> {
    let mut map = serializer.serialize_map(None)?;
    match channel {
        None => {}
        Some(grey @ PageChannel::Grey) => map.serialize_entry("channel", &grey.to_string())?,
        Some(PageChannel::One { number, name }) => {
            map.serialize_entry("channel", number)?;
            name.iter().try_for_each(|name| map.serialize_entry("channel_name", name))?;
        }
    }
    map.end()
}

impl Page {
    /// The file's name and any page number, with nothing that a terminal would obey.
    pub fn name(&self) -> String {
        page_name(&self.file, self.page)
    }

    /// Writes what [`labels`](Self::labels) would hold into memory of the caller's own.
    ///
    /// # Panics
    /// Unless the scan was [`paintable`](super::Scan::paintable) and `labels` has a place for each pixel.
    pub fn paint(&self, labels: &mut [u32]) {
        let runs = self.runs.as_ref().expect("the scan was not paintable");
        assert_eq!(labels.len(), runs.pixel_count(), "the labels are not of the picture's size");
        runs.paint_over(labels);
    }

    /// A PNG whose red, green and blue spell each pixel's label, highest byte first.
    pub(super) fn write_labels_png(&self, out: &mut impl Write) -> io::Result<()> {
        let colour = |label: &u32| {
            let [_, colour @ ..] = label.to_be_bytes();
            colour
        };
        let samples: Vec<u8> = self.labels.iter().flatten().flat_map(colour).collect();
        mark::write_png((self.scan.width as u32, self.scan.height as u32), &samples, out)
    }
}
