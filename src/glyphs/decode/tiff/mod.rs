//! TIFF. The `tiff` crate reads the tags, and a crate for each compression undoes it. The pixels are put together here,
//! since that crate misreads or refuses many layouts that microscopes and scanners write.

mod codec;
mod description;
mod dialects;
mod function;
mod imagej;
mod layout;
mod ome;
mod pixel_size;
mod samples;
mod stack;
mod tags;

use std::collections::HashSet;
use std::io::{Read, Seek, SeekFrom};
use std::ops::Range;

use codec::Codec;
use description::Description;
use layout::{Layout, Writer};
use stack::Stacks;
use tags::{Decoder, File, Tags};
use tiff::Directory;
use tiff::tags::{IfdPointer, Tag};

use super::assemble::{Claimed, Wanted};
use super::channels::Channels;
use super::error::{Decoded, Error};
use super::page::Calibration;
use super::raster::Raster;
use super::{Limits, Position};

/// The bits of `NewSubfileType` that mark a smaller copy and a mask.
const COPY_OR_MASK: u32 = 0b101;
const OLD_SMALLER_COPY: u32 = 2;
const MASK_COLOURS: u32 = 4;
/// MetaMorph's, with an entry for each plane of a stack.
const STK_PLANES: Tag = Tag::Unknown(33_629);

/// A plane's *index* counts the file's directories from 0, or the planes that share its only one.
pub(super) struct Tiff<'f> {
    decoder: Decoder<'f>,
    length: u64,
    /// The directories that were reached, and the one after them.
    chain: Vec<IfdPointer>,
    next: Option<IfdPointer>,
    /// The same, lest they form a loop.
    seen: HashSet<u64>,
    /// A stack may have one directory, and all these planes one after another.
    contiguous: Range<u64>,
    /// The planes ahead that are channels of an earlier page.
    taken: HashSet<u64>,
    /// How many directories there are, by the first one's description.
    stated_directories: u64,
    description: Description,
    writer: Writer,
}

/// Where a page is.
pub(super) struct PageAddress {
    /// The index of its first plane in the file.
    index: u64,
    /// Those of all its planes, in the order of their channels.
    planes: Vec<Option<u64>>,
    position: Option<Position>,
}

impl<'f> Tiff<'f> {
    pub fn open(mut file: impl File + 'f) -> Decoded<Self> {
        let length = file.seek(SeekFrom::End(0)).map_err(Error::unread)?;
        file.rewind().map_err(Error::unread)?;
        let (decoder, start) = tags::open(file)?;
        Ok(Self {
            decoder,
            length,
            chain: Vec::new(),
            next: Some(start),
            seen: HashSet::new(),
            contiguous: 0..0,
            taken: HashSet::new(),
            stated_directories: 0,
            description: Description::default(),
            writer: Writer::default(),
        })
    }

    fn tags<'a>(&'a mut self, directory: &'a Directory) -> Tags<'a, 'f> {
        Tags { decoder: &mut self.decoder, directory }
    }

    pub fn first_page(&mut self) -> Decoded<PageAddress> {
        // What was cut out of a larger file may keep its mark.
        let index = self.next_full_plane(0)?.unwrap_or(0);
        let directory = self.directory_of(index)?.ok_or_else(|| self.broken_off())?;
        if directory.contains(Tag::SubIfd) && !self.is_full_page(&directory)? {
            let found = "only a thumbnail, with the picture in a sub-directory as in a camera's raw file";
            return Err(Error::unsupported(found, "a TIFF page"));
        }
        let mut description = Description::read(&mut self.tags(&directory), index)?;
        let start = self.chain[0];
        self.writer = Writer::read(&mut self.tags(&directory), description.dialect, start);
        let planes = match directory.next() {
            None => self.planes(&directory, start, &description)?,
            Some(_) => 1,
        };
        self.contiguous = index..index.saturating_add(planes);
        if planes == 1 && description.planes > 1 {
            // A page that was copied out of a stack keeps the stack's description, but the file holds nothing more.
            if directory.next().is_some() || self.has_spare_room(&directory)? {
                self.stated_directories = description.planes;
            } else {
                description.stacks = Stacks::default();
            }
        }
        self.description = description;
        Ok(self.page_at(index))
    }

    pub fn page_after(&mut self, address: &PageAddress) -> Decoded<Option<PageAddress>> {
        let next = self.next_full_plane(address.index + 1)?;
        if next.is_none() && (self.chain.len() as u64) < self.stated_directories {
            return Err(self.broken_off());
        }
        Ok(next.map(|index| self.page_at(index)))
    }

    fn broken_off(&self) -> Error {
        let (found, stated) = (self.chain.len(), self.stated_directories.max(self.description.planes));
        Error::unreadable(format!(
            "the TIFF's pages break off after {found} of the {stated} that its description counts"
        ))
    }

    fn page_at(&mut self, index: u64) -> PageAddress {
        let Some(group) = self.description.stacks.group(index) else {
            return PageAddress { index, planes: vec![Some(index)], position: None };
        };
        self.taken.extend(group.indexes.iter().flatten().filter(|&&other| other > index));
        PageAddress { index, planes: group.indexes, position: Some(group.position) }
    }

    /// The first plane from `index` on that starts a page.
    fn next_full_plane(&mut self, mut index: u64) -> Decoded<Option<u64>> {
        while let Some(directory) = self.directory_of(index)? {
            if !self.taken.remove(&index) && (self.contiguous.contains(&index) || self.is_full_page(&directory)?) {
                return Ok(Some(index));
            }
            index += 1;
        }
        Ok(None)
    }

    fn directory_of(&mut self, index: u64) -> Decoded<Option<Directory>> {
        let index = if self.contiguous.contains(&index) { self.contiguous.start } else { index };
        if index < self.chain.len() as u64 {
            return self.directory(self.chain[index as usize]).map(Some);
        }
        while let Some(pointer) = self.next {
            let directory = self.directory(pointer)?;
            if !self.seen.insert(pointer.0) {
                return Err(Error::unreadable("the TIFF's pages form a loop"));
            }
            self.chain.push(pointer);
            self.next = directory.next();
            if index < self.chain.len() as u64 {
                return Ok(Some(directory));
            }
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
        let layout = self.layout(directory)?;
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
        let pixels = self.layout(directory)?.plane_bytes();
        let used = pixels.saturating_add(self.tags(directory).stored_bytes()).saturating_add(SLACK);
        Ok(self.length.saturating_sub(used) > pixels / 2)
    }

    fn layout(&mut self, directory: &Directory) -> Decoded<Layout> {
        let writer = self.writer;
        Layout::read(&mut self.tags(directory), writer)
    }

    pub fn read(&mut self, address: &PageAddress, wanted: Wanted, limits: &Limits) -> Decoded<Claimed<'static>> {
        let directory = self.directory_of(address.index)?.ok_or_else(|| self.broken_off())?;
        let pixels = self.layout(&directory)?.pixels;
        let series = address.position.map(|position| self.description.stacks.series(position));
        let names = series.map(|series| series.names.clone()).unwrap_or_default();
        let own = series.and_then(|series| series.calibration.clone()).filter(|own| *own != Calibration::Unstated);
        let shared = self.description.calibration.clone().filter(|_| series.is_none_or(|it| it.calibration.is_none()));
        // A damaged resolution spoils no pixel.
        let by_resolution = || pixel_size::of_resolution(&mut self.tags(&directory)).unwrap_or_default();
        let calibration = own.or(shared).unwrap_or_else(by_resolution);

        let planes: Vec<bool> = address.planes.iter().map(Option::is_some).collect();
        let channels = Channels { pixels: &pixels, planes: &planes, names: &names };
        let (mut page, claims) = wanted.of_planes(&channels, &mut |plane, with_extras| {
            let Some(index) = address.planes[plane] else {
                let channel = channels.describe(plane * pixels.channel_count());
                return Err(Error::unreadable(format_args!("channel {channel} of this page is not in this file")));
            };
            let mut layout =
                self.directory_of(index)?.ok_or_else(|| self.broken_off()).and_then(|it| self.layout(&it))?;
            if layout.pixels.channel_count() != pixels.channel_count() {
                return Err(Error::unsupported("planes with different samples in one page", "all alike"));
            }
            if !with_extras {
                layout.leave_out_extras();
            }
            let plane = if self.contiguous.contains(&index) { index - self.contiguous.start } else { 0 };
            self.raster(layout, plane, limits)
        })?;
        page.position = address.position;
        page.calibration = match calibration {
            Calibration::Known(scale) if pixels.is_sideways() => Calibration::Known(scale.transposed()),
            other => other,
        };
        Ok((page, claims))
    }

    /// `plane` counts those under the layout's directory.
    fn raster(&mut self, layout: Layout, plane: u64, limits: &Limits) -> Decoded<Raster<'static>> {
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
            let offset = chunk.offset.saturating_add(plane.saturating_mul(layout.plane_bytes()));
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
        let mut raster = Raster { pixels: layout.pixels, data: data.into(), claim };
        if let Some(function) = &self.description.function {
            function.apply(&mut raster, layout.is_shown_inverted)?;
        }
        Ok(raster)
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
