//! Where a picture's pixels come from.

use std::fmt;
use std::io::{BufRead, Seek};

use crate::api::{Error, ErrorKind, Location};
use crate::glyphs::decode::{self, Array, Reading, Source};

/// An image file or an array, with the name that pages and errors call it by.
pub struct Input<'a> {
    pub(super) name: &'a str,
    pub(super) pixels: Pixels<'a>,
}

pub(super) enum Pixels<'a> {
    Encoded(Source<'a>),
    Array(Array<'a>),
}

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
        Self { name, pixels: Pixels::Array(array) }
    }

    /// Visits the pages that `reading` wants, from where the file stands.
    pub(super) fn read(
        &mut self,
        reading: &mut Reading,
        visit: &mut dyn FnMut(decode::Page) -> Result<(), Error>,
    ) -> Result<(), Error> {
        match &mut self.pixels {
            Pixels::Encoded(Source::Stream(stream)) => reading.for_each_page(Source::Stream(&mut **stream), visit),
            Pixels::Encoded(Source::File(file)) => reading.for_each_page(Source::File(&mut **file), visit),
            Pixels::Array(array) => {
                if reading.only.is_none_or(|only| only == 1) {
                    let Reading { channel, choice, with_channels, limits, .. } = *reading;
                    let (page, _claims) = array.page(channel, choice, with_channels, limits)?;
                    visit(page)?;
                }
                reading.passed = 1;
                Ok(())
            }
        }
    }

    pub(super) fn rewind(&mut self) -> Result<(), Error> {
        let is_rewound = match &mut self.pixels {
            Pixels::Encoded(Source::Stream(_)) => false,
            Pixels::Encoded(Source::File(file)) => file.rewind().is_ok(),
            Pixels::Array(_) => true,
        };
        let refusal = || Error::new(ErrorKind::Input, "a pipe cannot be read again for each page; save it as a file");
        if is_rewound { Ok(()) } else { Err(refusal()) }
    }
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
