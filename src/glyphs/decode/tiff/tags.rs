//! A page's tags, as the `tiff` crate reads them.

use std::io::{Cursor, ErrorKind, Read, Seek};

use tiff::decoder::ifd::Value;
use tiff::tags::{IfdPointer, Tag, Type};
use tiff::{Directory, TiffError};

use crate::glyphs::decode::error::{Decoded, Error, OrUnreadable};

const BIG_TIFF: u8 = 43;
/// More of a text than this is not read.
const LONGEST_TEXT: u64 = 64 << 20;

pub(in crate::glyphs::decode) trait File: Read + Seek {}

impl<F: Read + Seek> File for F {}

pub(super) type Decoder<'a> = tiff::decoder::Decoder<Box<dyn File + 'a>>;

/// A reader of the file's directories, and where the first one is.
///
/// The crate opens only a file whose first page it could decode, and says little of why not. So it opens a blank
/// page with the same header, and is then handed the file.
pub(super) fn open<'a>(mut file: impl File + 'a) -> Decoded<(Decoder<'a>, IfdPointer)> {
    let mut signature = [0; 4];
    file.read_exact(&mut signature).or_unreadable()?;
    let is_big_tiff = signature.contains(&BIG_TIFF);
    let blank: Box<dyn File> = Box::new(Cursor::new(blank_page(signature, is_big_tiff)));
    let mut decoder = Decoder::new(blank).or_unreadable()?;
    *decoder.inner() = Box::new(file);
    decoder.goto_offset(if is_big_tiff { 8 } else { 4 }).or_unreadable()?;
    let first = decoder.read_ifd_offset().or_unreadable()?;
    Ok((decoder, IfdPointer(first)))
}

fn blank_page(signature: [u8; 4], is_big_tiff: bool) -> Vec<u8> {
    const NEEDED: [Tag; 5] =
        [Tag::ImageWidth, Tag::ImageLength, Tag::PhotometricInterpretation, Tag::StripOffsets, Tag::StripByteCounts];
    // Each field is a value and its size in bytes. The header's end and the number of entries come first.
    let (mut fields, long) = match is_big_tiff {
        true => (vec![(8, 2), (0, 2), (16, 8), (NEEDED.len() as u16, 8)], 8),
        false => (vec![(8, 4), (NEEDED.len() as u16, 2)], 4),
    };
    for tag in NEEDED {
        fields.extend([(tag.to_u16(), 2), (Type::SHORT.to_u16(), 2), (1, long), (1, 2), (0, long - 2)]);
    }
    fields.push((0, long));
    let mut bytes = signature.to_vec();
    for (value, size) in fields {
        match signature[0] {
            b'I' => bytes.extend(&u64::from(value).to_le_bytes()[..size]),
            _ => bytes.extend(&u64::from(value).to_be_bytes()[8 - size..]),
        }
    }
    bytes
}

pub(super) struct Tags<'a, 'f> {
    pub decoder: &'a mut Decoder<'f>,
    pub directory: &'a Directory,
}

impl Tags<'_, '_> {
    /// Empty if the tag is missing.
    pub fn numbers(&mut self, tag: Tag) -> Decoded<Vec<u64>> {
        let numbers = self.decoder.read_directory_tags(self.directory).find_tag_unsigned_vec(tag);
        Ok(numbers.map_err(|error| damaged(tag, error))?.unwrap_or_default())
    }

    pub fn number(&mut self, tag: Tag, default: u32) -> Decoded<u32> {
        Ok(self.numbers(tag)?.first().map_or(default, |&number| u32::try_from(number).unwrap_or(u32::MAX)))
    }

    pub fn count(&self, tag: Tag) -> u64 {
        self.directory.get(tag).map_or(0, |entry| entry.count())
    }

    pub fn bytes(&mut self, tag: Tag) -> Decoded<Vec<u8>> {
        let mut bytes = vec![0; self.count(tag).min(LONGEST_TEXT) as usize];
        let mut tags = self.decoder.read_directory_tags(self.directory);
        tags.find_tag_bytes(tag, &mut bytes, 0).map_err(|error| damaged(tag, error))?;
        Ok(bytes)
    }

    pub fn fraction(&mut self, tag: Tag) -> Decoded<Option<(u32, u32)>> {
        match self.decoder.read_directory_tags(self.directory).find_tag(tag).map_err(|error| damaged(tag, error))? {
            Some(Value::Rational(numerator, denominator)) => Ok(Some((numerator, denominator))),
            _ => Ok(None),
        }
    }

    /// At least the bytes that the directory and its values take in the file.
    pub fn stored_bytes(&self) -> u64 {
        const BIG_TIFF_ENTRY: u64 = 20;
        let value_bytes = |kind| match kind {
            Type::BYTE | Type::SBYTE | Type::ASCII | Type::UNDEFINED => 1,
            Type::SHORT | Type::SSHORT => 2,
            Type::LONG | Type::SLONG | Type::FLOAT | Type::IFD => 4,
            _ => 8,
        };
        let values =
            self.directory.iter().map(|(_, entry)| entry.count().saturating_mul(value_bytes(entry.field_type())));
        values.fold(0, |sum, bytes| sum.saturating_add(bytes).saturating_add(BIG_TIFF_ENTRY))
    }
}

fn damaged(tag: Tag, error: TiffError) -> Error {
    match error {
        TiffError::IoError(error) if error.kind() == ErrorKind::UnexpectedEof => {
            Error::unreadable(format!("the TIFF is cut short of its tag {tag:?}"))
        }
        _ => Error::unreadable(format!("the TIFF tag {tag:?} is damaged: {error}")),
    }
}
