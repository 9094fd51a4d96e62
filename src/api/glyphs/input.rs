//! Where a picture's pixels come from.

use std::fmt;
use std::fs::File;
use std::io::{BufRead, BufReader, Cursor, Read, Seek};
use std::path::{Path, PathBuf};

use crate::api::{Error, ErrorKind, Location};
use crate::glyphs::decode::{self, Array, Reading, Source};
use crate::memory::Claim;

/// Enough of a file's start to tell whether it is an image.
const START_BYTES: u64 = 64;

/// An image file, an array or several of them, with the name that pages and errors call it by.
pub struct Input<'a> {
    pub(super) name: &'a str,
    pub(super) pixels: Pixels<'a>,
}

pub(super) enum Pixels<'a> {
    Encoded(Source<'a>),
    /// What came through a pipe.
    Held(Vec<u8>),
    /// A page each.
    Arrays(Vec<Array<'a>>),
    Files(&'a [PathBuf]),
}

type Visit<'a> = &'a mut dyn FnMut(decode::Page) -> Result<(), Error>;

impl<'a> Input<'a> {
    /// A file that can be read only once. It is held in memory, unless it is a PBM.
    pub fn stream(name: &'a str, stream: &'a mut dyn BufRead) -> Self {
        Self { name, pixels: Pixels::Encoded(Source::Stream(stream)) }
    }

    /// A file at its start. A TIFF takes the memory of one page.
    pub fn file(name: &'a str, file: &'a mut (impl BufRead + Seek)) -> Self {
        Self { name, pixels: Pixels::Encoded(Source::File(file)) }
    }

    /// Pixels in memory, which have no [`picture`](super::Scan::picture).
    pub fn array(name: &'a str, array: Array<'a>) -> Self {
        Self::arrays(name, vec![array])
    }

    /// A stack in memory.
    pub fn arrays(name: &'a str, pages: Vec<Array<'a>>) -> Self {
        Self { name, pixels: Pixels::Arrays(pages) }
    }

    /// A stack with a file for each page.
    pub fn files(name: &'a str, pages: &'a [PathBuf]) -> Self {
        Self { name, pixels: Pixels::Files(pages) }
    }

    /// Visits the pages that `reading` wants, from where the file stands.
    pub(super) fn read(&mut self, reading: &mut Reading, visit: Visit) -> Result<(), Error> {
        match &mut self.pixels {
            Pixels::Encoded(Source::Stream(stream)) => reading.for_each_page(Source::Stream(&mut **stream), visit),
            Pixels::Encoded(Source::File(file)) => reading.for_each_page(Source::File(&mut **file), visit),
            Pixels::Held(bytes) => reading.for_each_page(Source::File(&mut Cursor::new(&bytes[..])), visit),
            Pixels::Arrays(arrays) => read_each(arrays, reading, visit, |array, reading, visit| {
                let (page, _claims) =
                    array.page(reading.channel, reading.choice, reading.with_channels, reading.limits)?;
                visit(page)
            }),
            Pixels::Files(paths) => read_each(paths, reading, visit, |path, reading, visit| {
                read_only_page(path, reading, visit).map_err(|error| placed(error, &path.to_string_lossy(), None))
            }),
        }
    }

    pub(super) fn rewind(&mut self) -> Result<(), Error> {
        let is_rewound = match &mut self.pixels {
            Pixels::Encoded(Source::Stream(_)) => false,
            Pixels::Encoded(Source::File(file)) => file.rewind().is_ok(),
            _ => true,
        };
        let refusal = || Error::new(ErrorKind::Input, "a pipe cannot be read again for each page; save it as a file");
        if is_rewound { Ok(()) } else { Err(refusal()) }
    }

    /// Takes a pipe into memory, so that it can be read again.
    pub(super) fn hold(&mut self, claim: &mut Claim) -> Result<(), Error> {
        let (Err(_), Pixels::Encoded(source)) = (self.rewind(), &mut self.pixels) else { return Ok(()) };
        let (mut bytes, unreadable) = (Vec::new(), |error| Error::unreadable(self.name, &error));
        source.reader().take(START_BYTES).read_to_end(&mut bytes).map_err(unreadable)?;
        if decode::is_image(&bytes) {
            source.reader().read_to_end(&mut bytes).map_err(unreadable)?;
        }
        claim.add(bytes.len() as u64)?;
        self.pixels = Pixels::Held(bytes);
        Ok(())
    }
}

/// Takes `items` as the pages of one stack.
fn read_each<T>(
    items: &[T],
    reading: &mut Reading,
    visit: Visit,
    read: impl Fn(&T, &Reading, Visit) -> Result<(), Error>,
) -> Result<(), Error> {
    let wanted = reading.only.map_or(1..=items.len(), |only| only..=only.min(items.len()));
    for number in wanted {
        reading.passed = number - 1;
        read(&items[number - 1], reading, &mut |page| {
            visit(if items.len() > 1 { page.numbered(number) } else { page })
        })?;
    }
    reading.passed = items.len();
    Ok(())
}

fn read_only_page(path: &Path, reading: &Reading, visit: Visit) -> Result<(), Error> {
    let file = File::open(path).map_err(|error| Error::unreadable(&path.to_string_lossy(), &error))?;
    let mut own = Reading { only: None, passed: 0, ..*reading };
    own.for_each_page(Source::File(&mut BufReader::new(file)), &mut |page| match page.number() {
        None => visit(page),
        Some(_) => Err(Error::new(ErrorKind::Input, "found several pages, expected one slice")),
    })
}

/// Says where an error arose, unless it says so already.
pub(super) fn placed(error: Error, name: &str, page: Option<usize>) -> Error {
    if error.location().is_some() { error } else { error.at(Location::Input { name: name.to_owned(), page }) }
}

impl fmt::Debug for Input<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Input").field("name", &self.name).finish_non_exhaustive()
    }
}
