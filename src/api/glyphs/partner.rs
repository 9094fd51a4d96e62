//! The second picture of a scan, in which intensities are measured. Each of its pages goes with that of the first.

use super::input::{Input, placed};
use crate::api::{Error, ErrorKind};
use crate::glyphs::decode::{self, Channel, Limits, Reading};
use crate::text::quoted;

pub(super) struct Partner<'a> {
    input: Input<'a>,
    was_read: bool,
}

impl<'a> Partner<'a> {
    pub fn new(input: Input<'a>) -> Self {
        Self { input, was_read: false }
    }

    /// Calls `scan` with the page that goes with `page` of the picture that is called `name`.
    pub fn beside<T>(
        &mut self,
        name: &str,
        page: &decode::Page,
        with_channels: bool,
        limits: &Limits,
        mut scan: impl FnMut(&decode::Page) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let number = page.number().unwrap_or(1);
        let mut scanned = None;
        self.read(number, with_channels, limits, &mut |own| {
            let ((width, height), (wanted_width, wanted_height)) = (own.bitmap().size(), page.bitmap().size());
            if (width, height) != (wanted_width, wanted_height) {
                return Err(unlike(
                    &format!("{width}x{height} pixels"),
                    &format!("{wanted_width}x{wanted_height}"),
                    name,
                ));
            }
            if page.number().is_none() && own.number().is_some() {
                return Err(unlike("several pages", "one", name));
            }
            // What goes wrong from here on is no fault of this file's.
            scanned = Some(scan(&own));
            Ok(())
        })?;
        let missing = || placed(unlike(&format!("no page {number}"), "as many pages", name), self.input.name, None);
        scanned.ok_or_else(missing)?
    }

    /// Once every one of the `count` pages of the picture that is called `name` is scanned.
    pub fn check_end(&mut self, name: &str, count: usize, limits: &Limits) -> Result<(), Error> {
        if count == 1 {
            return Ok(());
        }
        self.read(count + 1, false, limits, &mut |_| Err(unlike("more pages", &count.to_string(), name)))
    }

    fn read(
        &mut self,
        number: usize,
        with_channels: bool,
        limits: &Limits,
        visit: &mut dyn FnMut(decode::Page) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut reading = Reading { only: Some(number), with_channels, ..Reading::new(Channel::Grey, limits) };
        let at_start = if std::mem::replace(&mut self.was_read, true) { self.input.rewind() } else { Ok(()) };
        let read = at_start.and_then(|()| self.input.read(&mut reading, visit));
        read.map_err(|error| placed(error, self.input.name, reading.next_number(false)))
    }
}

fn unlike(found: &str, expected: &str, name: &str) -> Error {
    Error::new(ErrorKind::Input, format_args!("found {found}, expected {expected} as in {}", quoted(name)))
}
