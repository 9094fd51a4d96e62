//! Reads a description in whichever dialect it is.

use tiff::tags::Tag;

use super::description::Description;
use super::stack::{Series, Stacks};
use super::tags::Tags;
use super::{imagej, ome};
use crate::glyphs::decode::error::Decoded;
use crate::glyphs::decode::page::Calibration;

impl Description {
    /// Of the directory at `index`. One of another kind says nothing, since any text may stand there.
    pub fn read(tags: &mut Tags, index: u64) -> Decoded<Self> {
        let bytes = tags.bytes(Tag::ImageDescription)?;
        let stored = bytes.split(|&byte| byte == 0).next().unwrap_or_default();
        // ImageJ reads Latin-1, in which old files have their micro sign.
        let text = str::from_utf8(stored).map_or_else(|_| encoding_rs::mem::decode_latin1(stored), Into::into);
        match text.trim() {
            text if text.starts_with("ImageJ=") || text.starts_with("SCIFIO=") => imagej::read(text, tags, index),
            _ if (bytes.len() as u64) < tags.count(Tag::ImageDescription) => {
                Ok(Self { calibration: Some(Calibration::Unusable), ..Self::default() })
            }
            text if text.starts_with('<') => ome::read(text),
            text => {
                let page = [tags.number(Tag::ImageLength, 0)?, tags.number(Tag::ImageWidth, 0)?].map(u64::from);
                Ok(shaped(text, page, tags.number(Tag::SamplesPerPixel, 1)?.into(), index).unwrap_or_default())
            }
        }
    }
}

/// `tifffile` gives an array's shape. One that lacks the `page`'s height and width was copied from another picture.
fn shaped(text: &str, page: [u64; 2], samples: u64, index: u64) -> Option<Description> {
    let fields: serde_json::Value = serde_json::from_str(text).ok()?;
    let shape: Vec<u64> = fields["shape"].as_array()?.iter().map(serde_json::Value::as_u64).collect::<Option<_>>()?;
    let is_contiguous = fields["truncated"] == true;
    if !is_contiguous && !shape.windows(2).any(|sides| sides == page) {
        return None;
    }
    let total = shape.iter().copied().try_fold(1, u64::checked_mul)?;
    let planes = total.checked_div((page[0] * page[1]).checked_mul(samples)?)?;
    let series = fields["axes"].as_str().and_then(|axes| named_axes(axes, &shape));
    let stacks = series.filter(|series| series.plane_count() == planes).map(|series| Stacks::of(series, index));
    Some(Description { planes, is_contiguous, stacks: stacks.unwrap_or_default(), ..Description::default() })
}

/// The stack of an array whose axes are named as in `TZCYX`, the slowest first.
fn named_axes(axes: &str, shape: &[u64]) -> Option<Series> {
    let (outer, _) = axes.split_once("YX").filter(|_| axes.len() == shape.len())?;
    let sizes = ['C', 'Z', 'T'].map(|letter| outer.find(letter).map_or(1, |axis| shape[axis]));
    let order: String = outer.chars().rev().chain("CZT".chars().filter(|&letter| !outer.contains(letter))).collect();
    Series::new(sizes, &order)
}
