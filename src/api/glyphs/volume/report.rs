//! One scanned volume.

use serde::{Serialize, Serializer};

use crate::api::glyphs::Inking;
use crate::api::glyphs::page::number_and_name;
use crate::api::notice::page_name;
use crate::glyphs::decode::PageChannel;
use crate::glyphs::volume::{Labels, Solid, Volume};
use crate::glyphs::{Scale, whole_if_possible};

/// What one volume holds. Serialises as one flat object.
#[derive(Debug)]
#[non_exhaustive]
pub struct VolumeScan {
    /// The name of its file or folder.
    pub file: String,
    /// From 2, for a file's later stacks.
    pub series: Option<usize>,
    /// From 1, in a file that has several.
    pub time_point: Option<usize>,
    /// The one in which the shapes were found, if there are several.
    pub channel: Option<PageChannel>,
    /// How its ink was told from its paper.
    pub inking: Inking,
    /// The counts and the shapes.
    pub volume: Volume,
    /// If the scan asked for labels, or is paintable.
    pub labels: Option<Labels>,
    /// False for a summary.
    pub lists_shapes: bool,
    /// Each slice's page of the file, from 1.
    pub(in crate::api) pages: Vec<usize>,
    /// How many channels each shape has intensities of.
    pub(in crate::api::glyphs) measured_channels: usize,
    /// As far as it is known, whether or not the shapes were measured.
    pub(in crate::api::glyphs) voxel_size: Option<Scale>,
    /// How many volumes its file has, if all are known to be time points of one depth.
    pub(in crate::api::glyphs) time_points: Option<usize>,
}

#[derive(Serialize)]
struct Json<'a> {
    file: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    series: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    time_point: Option<usize>,
    #[serde(flatten, serialize_with = "number_and_name")]
    channel: Option<PageChannel>,
    #[serde(flatten)]
    inking: Inking,
    #[serde(serialize_with = "whole_if_possible")]
    level: Option<f64>,
    #[serde(flatten)]
    volume: &'a Volume,
    #[serde(skip_serializing_if = "Option::is_none")]
    total_volume: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    shapes: Option<&'a [Solid]>,
}

impl VolumeScan {
    /// The file's name and any time point, with nothing that a terminal would obey.
    pub fn name(&self) -> String {
        let part = |name, number: Option<usize>| number.map_or(String::new(), |number| format!(", {name} {number}"));
        page_name(&self.file, None) + &part("series", self.series) + &part("time point", self.time_point)
    }

    /// Of all its shapes in the unit cubed, if they were measured.
    pub fn total_volume(&self) -> Option<f64> {
        let measures = self.volume.shapes.iter().filter_map(|shape| shape.measures.as_ref());
        self.volume.scale.as_ref().map(|_| measures.fold(0.0, |total, measures| total + measures.scaled_volume))
    }
}

impl Serialize for VolumeScan {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let json = Json {
            file: &self.file,
            series: self.series,
            time_point: self.time_point,
            channel: self.channel.clone(),
            inking: self.inking,
            level: self.inking.level,
            volume: &self.volume,
            total_volume: self.total_volume(),
            shapes: self.lists_shapes.then_some(&self.volume.shapes),
        };
        json.serialize(serializer)
    }
}
