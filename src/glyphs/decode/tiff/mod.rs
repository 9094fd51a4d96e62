//! TIFF. The `tiff` crate reads the tags, and a crate for each compression undoes it. The pixels are put together here,
//! since that crate misreads or refuses many layouts that microscopes and scanners write.

mod codec;
mod description;
mod layout;
mod samples;
mod tags;

use std::collections::HashSet;
use std::io::{Read, Seek, SeekFrom};

use codec::Codec;
use description::Description;
use layout::Layout;
use tags::{Decoder, File, Tags};
use tiff::Directory;
use tiff::tags::{IfdPointer, Tag};

use super::Limits;
use super::error::{Decoded, Error};
use super::page::Calibration;
use super::raster::Raster;

/// The bits of `NewSubfileType` that mark a smaller copy and a mask.
const COPY_OR_MASK: u32 = 0b101;
const OLD_SMALLER_COPY: u32 = 2;
const MASK_COLOURS: u32 = 4;
/// MetaMorph's, with an entry for each plane of a stack.
const STK_PLANES: Tag = Tag::Unknown(33_629);

pub(super) struct Tiff<'f> {
    decoder: Decoder<'f>,
    start: IfdPointer,
    length: u64,
    /// The directories that were read, lest they form a loop.
    seen: HashSet<u64>,
    /// How many there are, by the first one's description.
    stated_pages: u64,
    is_imagej: bool,
    pub calibration: Calibration,
}

/// Where a page is.
pub(super) struct PageAddress {
    directory: Directory,
    /// A stack may have one directory, and all its planes one after another.
    plane: u64,
    planes: u64,
}

impl<'f> Tiff<'f> {
    pub fn open(mut file: impl File + 'f) -> Decoded<Self> {
        let length = file.seek(SeekFrom::End(0)).map_err(Error::unread)?;
        file.rewind().map_err(Error::unread)?;
        let (decoder, start) = tags::open(file)?;
        Ok(Self {
            decoder,
            start,
            length,
            seen: HashSet::new(),
            stated_pages: 0,
            is_imagej: false,
            calibration: Calibration::Unstated,
        })
    }

    fn tags<'a>(&'a mut self, directory: &'a Directory) -> Tags<'a, 'f> {
        Tags { decoder: &mut self.decoder, directory }
    }

    pub fn first_page(&mut self) -> Decoded<PageAddress> {
        let start = self.start;
        let directory = match self.full_page_from(Some(start))? {
            Some(directory) => directory,
            // What was cut out of a larger file may keep its mark.
            None => self.directory(start)?,
        };
        if directory.contains(Tag::SubIfd) && !self.is_full_page(&directory)? {
            let found = "only a thumbnail, with the picture in a sub-directory as in a camera's raw file";
            return Err(Error::unsupported(found, "a TIFF page"));
        }
        let description = Description::read(&mut self.tags(&directory))?;
        let planes = match directory.next() {
            None => self.planes(&directory, start, &description)?,
            Some(_) => 1,
        };
        // A page that was copied out of a stack keeps the stack's description, but the file holds nothing more.
        if planes == 1 && description.planes > 1 && (directory.next().is_some() || self.has_spare_room(&directory)?) {
            self.stated_pages = description.planes;
        }
        self.is_imagej = description.is_imagej;
        self.calibration = description.calibration;
        Ok(PageAddress { directory, plane: 0, planes })
    }

    pub fn page_after(&mut self, address: PageAddress) -> Decoded<Option<PageAddress>> {
        if address.plane + 1 < address.planes {
            return Ok(Some(PageAddress { plane: address.plane + 1, ..address }));
        }
        let next = self.full_page_from(address.directory.next())?;
        let (found, stated) = (self.seen.len() as u64, self.stated_pages);
        if next.is_none() && found < stated {
            let cause =
                format_args!("the TIFF's pages break off after {found} of the {stated} that its description counts");
            return Err(Error::unreadable(cause));
        }
        Ok(next.map(|directory| PageAddress { directory, plane: 0, planes: 1 }))
    }

    fn full_page_from(&mut self, mut next: Option<IfdPointer>) -> Decoded<Option<Directory>> {
        while let Some(pointer) = next {
            if !self.seen.insert(pointer.0) {
                return Err(Error::unreadable("the TIFF's pages form a loop"));
            }
            let directory = self.directory(pointer)?;
            if self.is_full_page(&directory)? {
                return Ok(Some(directory));
            }
            next = directory.next();
        }
        Ok(None)
    }

    fn directory(&mut self, pointer: IfdPointer) -> Decoded<Directory> {
        let damaged = |error| Error::unreadable(format!("the TIFF is cut short, or its directory is damaged: {error}"));
        self.decoder.read_directory(pointer).map_err(damaged)
    }

    fn is_full_page(&mut self, directory: &Directory) -> Decoded<bool> {
        let mut tags = self.tags(directory);
        Ok(tags.number(Tag::NewSubfileType, 0)? & COPY_OR_MASK == 0
            && tags.number(Tag::SubfileType, 0)? != OLD_SMALLER_COPY
            && tags.number(Tag::PhotometricInterpretation, 0)? != MASK_COLOURS)
    }

    /// The number of planes under a file's only directory.
    fn planes(&mut self, directory: &Directory, at: IfdPointer, description: &Description) -> Decoded<u64> {
        let layout = Layout::read(&mut self.tags(directory), false)?;
        let described = if description.is_contiguous { description.planes } else { 0 };
        let stated = described.max(self.tags(directory).count(STK_PLANES));
        let start = layout.offsets.first().copied().unwrap_or(0);
        let spare = self.length.saturating_sub(start).saturating_sub(layout.plane_bytes());
        // A page that was copied out of a stack keeps the stack's description, but has nothing after its pixels
        // save perhaps its directory. A stack that is cut short has something.
        let is_stack = if at.0 < start { spare > 1 } else { spare >= layout.plane_bytes() };
        Ok(if matches!(layout.codec, Codec::None) && is_stack { stated.max(1) } else { 1 })
    }

    /// Whether the file is long enough for another page like this one.
    fn has_spare_room(&mut self, directory: &Directory) -> Decoded<bool> {
        /// For the header, and what writers leave between the parts.
        const SLACK: u64 = 256;
        let pixels = Layout::read(&mut self.tags(directory), false)?.plane_bytes();
        let used = pixels.saturating_add(self.tags(directory).stored_bytes()).saturating_add(SLACK);
        Ok(self.length.saturating_sub(used) > pixels / 2)
    }

    pub fn read(&mut self, address: &PageAddress, limits: &Limits) -> Decoded<Raster> {
        let is_imagej = self.is_imagej;
        let layout = Layout::read(&mut self.tags(&address.directory), is_imagej)?;
        let claim = limits.admit(layout.pixels.size, layout.pixels.peak_bytes())?;
        // Twice, since a codec may hold a copy.
        let _chunk = limits.admit(layout.chunk_size, 2 * layout.chunk_pixel_bytes())?;
        let chunks = layout.chunks()?;
        let (width, height) = layout.pixels.size;
        let mut data = zeroed(width as usize * height as usize * layout.pixel_bytes())?;
        let mut expanded = Vec::new();
        for chunk in chunks.filter(|chunk| !chunk.is_left_out()) {
            let length = layout.chunk_row_bytes() * chunk.rows;
            let stored_length = if matches!(layout.codec, Codec::None) { length as u64 } else { chunk.length };
            // Some writers give 0 for a length that follows from the size.
            if (1..stored_length).contains(&chunk.length) {
                return Err(Error::unreadable("a strip or tile of the TIFF is shorter than its rows"));
            }
            let _stored = limits.memory.claim(stored_length.min(self.length))?;
            let offset = chunk.offset.saturating_add(address.plane.saturating_mul(layout.plane_bytes()));
            let mut stored = self.bytes_at(offset, stored_length)?;
            if layout.is_lowest_bit_first {
                stored.iter_mut().for_each(|byte| *byte = byte.reverse_bits());
            }
            if expanded.len() != length && !matches!(layout.codec, Codec::None) {
                expanded = zeroed(length)?;
            }
            let rows = layout.codec.expand(
                &mut stored,
                &mut expanded,
                layout.chunk_size,
                layout.chunk_row_bytes(),
                layout.most_chunk_rows,
            )?;
            samples::place(&layout, &chunk, rows, &mut data);
        }
        Ok(Raster { pixels: layout.pixels, data, claim })
    }

    fn bytes_at(&mut self, offset: u64, length: u64) -> Decoded<Vec<u8>> {
        if offset.saturating_add(length) > self.length {
            return Err(Error::unreadable("the TIFF is cut short of its pixels"));
        }
        let mut bytes = zeroed(length as usize)?;
        let file = self.decoder.inner();
        file.seek(SeekFrom::Start(offset)).and_then(|_| file.read_exact(&mut bytes)).map_err(Error::unread)?;
        Ok(bytes)
    }
}

fn zeroed(length: usize) -> Decoded<Vec<u8>> {
    bytemuck::try_zeroed_vec(length).map_err(|()| Error::unreadable("the TIFF page does not fit in memory"))
}
