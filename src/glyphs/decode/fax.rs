//! The fax compressions of TIFF.

use hayro_ccitt::{DecodeSettings, EncodingMode};
use image::{DynamicImage, GrayImage};
use tiff::tags::Tag;

use super::error::{Decoded, Error, OrUnreadable};
use super::tags::{BLACK_IS_ZERO, Decoder, tag};

/// Modified Huffman, Group 3 and Group 4.
pub(super) const COMPRESSIONS: [u32; 3] = [2, 3, 4];
const GROUP_3_OPTIONS: Tag = Tag::Unknown(292);

struct FaxRows {
    levels: Vec<u8>,
    width: usize,
    /// The level of the runs that start each row.
    first: u8,
}

impl hayro_ccitt::Decoder for FaxRows {
    fn push_row(&mut self, changes: &[u32]) {
        let start = self.levels.len();
        for (end, level) in
            changes.iter().map(|&x| x as usize).chain([self.width]).zip([self.first, !self.first].into_iter().cycle())
        {
            self.levels.resize(self.levels.len().max(start + end.min(self.width)), level);
        }
    }
}

pub(super) fn decode(decoder: &mut Decoder, bytes: &[u8], compression: u32, photometric: u32) -> Decoded<DynamicImage> {
    const CUT: &str = "the fax data is cut short";
    let (width, height) = decoder.dimensions().or_unreadable()?;
    let (strip_rows, is_reversed) =
        (tag(decoder, Tag::RowsPerStrip, height)?.max(1), tag(decoder, Tag::FillOrder, 1)? == 2);
    let encoding = match (compression, tag(decoder, GROUP_3_OPTIONS, 0)? & 1) {
        (4, _) => EncodingMode::Group4,
        (3, 1) => EncodingMode::Group3_2D,
        _ => EncodingMode::Group3_1D,
    };
    let mut rows = FaxRows {
        levels: Vec::new(),
        width: width as usize,
        first: if photometric == BLACK_IS_ZERO { 0 } else { u8::MAX },
    };
    let strips = decoder
        .get_tag_u64_vec(Tag::StripOffsets)
        .or_unreadable()?
        .into_iter()
        .zip(decoder.get_tag_u64_vec(Tag::StripByteCounts).or_unreadable()?);
    for ((start, length), top) in strips.zip((0..height).step_by(strip_rows as usize)) {
        let strip = bytes
            .get(start as usize..)
            .and_then(|rest| rest.get(..length as usize))
            .ok_or_else(|| Error::unreadable(CUT))?;
        let strip: Vec<u8> = strip.iter().map(|&byte| if is_reversed { byte.reverse_bits() } else { byte }).collect();
        let settings = DecodeSettings {
            columns: width,
            rows: strip_rows.min(height - top),
            end_of_block: false,
            end_of_line: compression == 3,
            rows_are_byte_aligned: compression == 2,
            encoding,
            strict: true,
            cancel: None,
        };
        hayro_ccitt::decode(&strip, &mut rows, &settings)
            .map_err(|error| Error::unreadable(format!("the fax data is damaged: {error}")))?;
    }
    Ok(GrayImage::from_raw(width, height, rows.levels).ok_or_else(|| Error::unreadable(CUT))?.into())
}
