//! What the readers of a TIFF's pages share.

use std::io::Cursor;

use tiff::decoder::Limits;
use tiff::tags::Tag;

use super::error::{Decoded, OrUnreadable};

pub(super) type Decoder<'a> = tiff::decoder::Decoder<Cursor<&'a [u8]>>;

pub(super) const BLACK_IS_ZERO: u32 = 1;

pub(super) fn open(bytes: &[u8]) -> Decoded<Decoder<'_>> {
    // No strip is longer than the file. The other limits stay, since a damaged tag may claim billions of values.
    let mut limits = Limits::default();
    limits.intermediate_buffer_size = limits.intermediate_buffer_size.max(bytes.len());
    Ok(Decoder::new(Cursor::new(bytes)).or_unreadable()?.with_limits(limits))
}

pub(super) fn tag(decoder: &mut Decoder, tag: Tag, default: u32) -> Decoded<u32> {
    Ok(decoder.find_tag_unsigned(tag).or_unreadable()?.unwrap_or(default))
}
