//! One tolerant reader and one located error, for every text format.
//!
//! A [`Text`] hides how a file was saved: its [`Encoding`], a byte-order mark, and LF, CRLF or CR line ends. Each
//! puzzle's `read` takes one, and reports a fault as an [`InputError`] that names the file, line and column.

mod decode;
mod encoding;
mod error;
mod lines;
mod prompts;

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use decode::Decoded;
pub use encoding::{Encoding, UnknownEncoding};
pub use error::{InputError, InputErrorKind, Place};
pub(crate) use error::{counted, quoted};
pub(crate) use lines::{Cases, Line, Lines, is_blank};
pub use prompts::Prompts;

/// The most bytes that [`Text::open`] and [`read_bytes`] take.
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
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Text {
    name: Box<str>,
    /// Whole lines, separated by `\n`.
    body: Cow<'static, str>,
    /// What is wrong with the line that follows `body`.
    fault: Option<InputError>,
}

impl Text {
    /// Decodes bytes that are already in memory: UTF-8, or UTF-16 with its mark.
    pub fn new(name: &str, bytes: impl Into<Vec<u8>>) -> Self {
        Self::decode(name, bytes, Encoding::default())
    }

    /// Like [`new`](Self::new), for bytes in another encoding.
    pub fn decode(name: &str, bytes: impl Into<Vec<u8>>, encoding: Encoding) -> Self {
        let Decoded { body, fault } = decode::decode(name, Cow::Owned(bytes.into()), encoding);
        Self { name: name.into(), body, fault }
    }

    /// Like [`decode`](Self::decode), but makes no copy of bytes that need no decoding, such as a mapped file.
    pub fn decode_static(name: &str, bytes: &'static [u8], encoding: Encoding) -> Self {
        let Decoded { body, fault } = decode::decode(name, Cow::Borrowed(bytes), encoding);
        Self { name: name.into(), body, fault }
    }

    /// Reads a file, named in errors by its path.
    ///
    /// # Errors
    /// If it cannot be read or is larger than [`MAX_BYTES`].
    pub fn open(path: impl AsRef<Path>) -> io::Result<Self> {
        let file = File::open(&path)?;
        let size = file.metadata()?.len();
        Ok(Self::new(&path.as_ref().to_string_lossy(), read_bytes(file, size)?))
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
        Lines::new(&self.name, &self.body, self.fault.as_ref())
    }

    /// The number of bytes, once decoded.
    #[cfg(feature = "api")]
    pub(crate) fn len(&self) -> usize {
        self.body.len()
    }

    #[cfg(feature = "api")]
    pub(crate) fn line_count(&self) -> usize {
        memchr::memchr_iter(b'\n', self.body.as_bytes()).count() + 1
    }
}

/// Reads a text's bytes as they were saved. `size` is how many to expect, or 0 if that is not known.
///
/// # Errors
/// If they cannot be read, do not fit in memory, or are more than [`MAX_BYTES`].
pub fn read_bytes(source: impl Read, size: u64) -> io::Result<Vec<u8>> {
    let too_large = || io::Error::new(io::ErrorKind::FileTooLarge, "larger than the limit of 2 GiB for text");
    if size > MAX_BYTES {
        return Err(too_large());
    }
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(size as usize)?;
    if source.take(MAX_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_BYTES {
        return Err(too_large());
    }
    Ok(bytes)
}

#[cfg(test)]
mod tests;
