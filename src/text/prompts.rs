//! Lines as they arrive, for a dialogue.

use std::fmt;
use std::io::{self, BufRead};

use super::decode::END_OF_FILE;
use super::{InputError, Place, is_blank};

/// In bytes. No protocol has a long line, so one that never ends is not waited for.
const LONGEST: usize = 4096;

/// The lines of a dialogue, trimmed and without the blank ones. It never waits for more than the next line.
///
/// A dialogue is UTF-8. A saved script of one may also be UTF-16 with its mark.
///
/// ```
/// use ruleout::text::Prompts;
///
/// let mut prompts = Prompts::new("referee", &b"hit\r\n\r\n sunk 2\r\n"[..]);
/// assert_eq!(prompts.by_ref().collect::<Result<Vec<_>, _>>()?, ["hit", "sunk 2"]);
/// assert_eq!(prompts.place().to_string(), "referee:3:1");
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct Prompts<R> {
    source: R,
    /// `None` once the source has ended.
    decoder: Option<encoding_rs::Decoder>,
    /// Decoded, and not yet handed out.
    pending: String,
    after_carriage_return: bool,
    place: Place,
}

impl<R: BufRead> Prompts<R> {
    /// `name` is what errors call the source.
    pub fn new(name: &str, source: R) -> Self {
        let decoder = Some(encoding_rs::UTF_8.new_decoder());
        Self { source, decoder, pending: String::new(), after_carriage_return: false, place: Place::line(name, 0) }
    }

    /// The start of the last line that was read.
    pub fn place(&self) -> &Place {
        &self.place
    }

    /// The next line as it came, blank or not, with the first character of its line end if it has one.
    ///
    /// # Errors
    /// If the source fails, or with [`io::ErrorKind::InvalidData`] if the line is too long.
    pub fn next_line(&mut self) -> io::Result<Option<String>> {
        let line = self.take_line()?;
        self.place.line += usize::from(line.is_some());
        Ok(line)
    }

    fn take_line(&mut self) -> io::Result<Option<String>> {
        loop {
            if self.after_carriage_return && !self.pending.is_empty() {
                self.after_carriage_return = false;
                self.pending.drain(..usize::from(self.pending.starts_with('\n')));
            }
            let end = self.pending.find(['\r', '\n']);
            if end.unwrap_or(self.pending.len()) >= LONGEST {
                let place = Place::line(&self.place.file, self.place.line + 1);
                let error = InputError::new(place, format_args!("a line of {LONGEST} bytes or more"), "a short one");
                (self.decoder, self.pending) = (None, String::new());
                return Err(io::Error::new(io::ErrorKind::InvalidData, error));
            }
            if let Some(end) = end {
                let line: String = self.pending.drain(..=end).collect();
                self.after_carriage_return = line.ends_with('\r');
                return Ok(Some(line));
            }
            let Some(decoder) = &mut self.decoder else {
                return Ok(Some(std::mem::take(&mut self.pending)).filter(|last| !last.is_empty()));
            };
            let bytes = self.source.fill_buf()?;
            let bytes = &bytes[..bytes.len().min(LONGEST)];
            self.pending.reserve(decoder.max_utf8_buffer_length(bytes.len()).unwrap_or(0));
            let (_, read, _) = decoder.decode_to_string(bytes, &mut self.pending, bytes.is_empty());
            if bytes.is_empty() {
                self.decoder = None;
            }
            self.source.consume(read);
        }
    }
}

/// A line that is too long is an error that holds an [`InputError`].
impl<R: BufRead> Iterator for Prompts<R> {
    type Item = io::Result<String>;

    fn next(&mut self) -> Option<io::Result<String>> {
        loop {
            let line = match self.next_line().transpose()? {
                Ok(line) => line,
                Err(error) => return Some(Err(error)),
            };
            let line = line.trim_matches(|c| is_blank(c) || c == END_OF_FILE);
            if !line.is_empty() {
                return Some(Ok(line.to_owned()));
            }
        }
    }
}

impl<R> fmt::Debug for Prompts<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Prompts").field("place", &self.place).finish_non_exhaustive()
    }
}
