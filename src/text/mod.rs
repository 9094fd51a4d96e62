//! One tolerant reader and one located error, for every text format.
//!
//! A [`Text`] hides how a file was saved: LF, CRLF or CR line ends, a UTF-8 mark, or UTF-16 with its mark. Each
//! puzzle's `read` takes one, and reports a fault as an [`InputError`] that names the file, line and column.

mod decode;
mod error;
mod lines;

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

pub use error::{InputError, Place};
pub(crate) use error::{counted, quoted};
pub(crate) use lines::{Cases, Line, Lines, is_blank};

/// The most bytes that [`Text::open`] and [`Text::read`] take.
pub const MAX_BYTES: u64 = 2 << 30;

/// A decoded input, and the name that errors give it.
///
/// Bytes that are not text do not fail at once. The lines before them are read as usual, so that earlier cases get
/// their answers, and the reader reports the fault when it gets there.
///
/// ```
/// use ruleout::{glyphs, text::Text};
///
/// let text = Text::new("signs.txt", "1 2\r\nfg\r\n");
/// let error = glyphs::read(&text).next().unwrap().unwrap_err();
/// assert_eq!(error.to_string(), "signs.txt:2:2: found `g`, expected a hex digit");
/// ```
#[derive(Clone, Debug)]
pub struct Text {
    name: Box<str>,
    /// Whole lines, separated by `\n`.
    body: Cow<'static, str>,
    /// What is wrong with the line that follows `body`.
    fault: Option<InputError>,
}

impl Text {
    /// Decodes bytes that are already in memory.
    pub fn new(name: &str, bytes: impl Into<Vec<u8>>) -> Self {
        let (body, fault) = decode::decode(name, bytes.into());
        Self { name: name.into(), body: body.into(), fault }
    }

    /// Like [`new`](Self::new), but makes no copy of bytes that need no decoding, such as a mapped file.
    pub fn from_static(name: &str, bytes: &'static [u8]) -> Self {
        match decode::as_clean(bytes) {
            Some(body) => Self { name: name.into(), body: body.into(), fault: None },
            None => Self::new(name, bytes),
        }
    }

    /// Reads a file, named in errors by its path.
    ///
    /// # Errors
    /// If it cannot be read or is larger than [`MAX_BYTES`].
    pub fn open(path: impl AsRef<Path>) -> io::Result<Self> {
        let file = File::open(&path)?;
        let size = file.metadata()?.len();
        Self::read_sized(&path.as_ref().to_string_lossy(), file, size)
    }

    /// Reads a stream to its end.
    ///
    /// # Errors
    /// If it cannot be read or is longer than [`MAX_BYTES`].
    pub fn read(name: &str, source: impl Read) -> io::Result<Self> {
        Self::read_sized(name, source, 0)
    }

    fn read_sized(name: &str, source: impl Read, size: u64) -> io::Result<Self> {
        let too_large = || io::Error::new(io::ErrorKind::FileTooLarge, "larger than the limit of 2 GiB for text");
        if size > MAX_BYTES {
            return Err(too_large());
        }
        let mut bytes = Vec::new();
        bytes.try_reserve_exact(size as usize)?;
        if source.take(MAX_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_BYTES {
            return Err(too_large());
        }
        Ok(Self::new(name, bytes))
    }

    /// The name that errors give this input.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The whole text, with `\n` line ends.
    ///
    /// # Errors
    /// If some of it is not text.
    pub fn to_str(&self) -> Result<&str, InputError> {
        self.fault.clone().map_or(Ok(&self.body), Err)
    }

    pub(crate) fn lines(&self) -> Lines<'_> {
        Lines::new(self)
    }
}

#[cfg(test)]
mod tests;
