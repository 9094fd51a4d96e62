//! Reads a file of word vectors, in the forms in which they are published.

use std::io::{self, BufRead, BufReader, Read};

use clap::Args;
use flate2::bufread::MultiGzDecoder;

use crate::Memory;
use crate::api::request::request;
use crate::api::{Error, ErrorKind, Location, Reply, Warning, WarningKind};
use crate::codenames::meaning::Meanings;
use crate::memory::Claim;
use crate::text::{Encoding, MAX_BYTES, Text};

/// A number of two bytes, with its space, becomes a float in a list that grows by doubling, and then a byte.
const BYTES_A_BYTE: u64 = 6;
/// Enough to tell a file's form by.
const START_BYTES: u64 = 1 << 16;
const GZIP: &[u8] = b"\x1f\x8b";
/// How the files start that cannot be read, and what they are.
const OTHER_FORMS: [(&[u8], &str); 6] = [
    (b"PK\x03\x04", "a zip archive, which must be unpacked first"),
    (b"BZh9", "a bzip2 file, which must be unpacked first"),
    (b"\xfd7zXZ", "an xz file, which must be unpacked first"),
    (b"\xba\x16\x4f\x2f", "a fastText model, whose vectors are published beside it as `.vec`"),
    (b"\x93NUMPY", "a NumPy array, which has no words"),
    (GZIP, "a file that was gzipped twice"),
];

/// Loads a table of meanings, which can then serve any number of requests.
#[derive(Clone, Debug, Default, Args)]
#[group(skip)]
#[non_exhaustive]
pub struct Vectors {
    /// What the work may use.
    #[arg(skip)]
    pub memory: Memory,
}

request!(Vectors: memory);

impl Vectors {
    /// The meanings in a file of word vectors: text or word2vec's binary form, and either gzipped or not. Such files run
    /// to gigabytes, so only the start is read, with a warning.
    ///
    /// # Errors
    /// If the file cannot be read.
    pub fn read(&self, name: &str, file: impl Read, encoding: Encoding) -> Result<Reply<Meanings>, Error> {
        let unreadable = |error: io::Error| Error::unreadable(name, &error);
        let (start, file) = with_start(file).map_err(unreadable)?;
        let unpacked: Box<dyn Read> =
            if start.starts_with(GZIP) { Box::new(MultiGzDecoder::new(file)) } else { Box::new(file) };
        let (start, file) =
            with_start(Claiming { source: unpacked, claim: self.memory.open_claim() }).map_err(unreadable)?;
        if let Some((_, form)) = OTHER_FORMS.iter().find(|(mark, _)| start.starts_with(mark)) {
            return Err(Error::new(ErrorKind::Input, format_args!("found {form}")).at(Location::input(name)));
        }
        let mut file = file.take(MAX_BYTES);
        let answer = if Meanings::is_binary(&start) {
            Meanings::read_binary(name, &mut file).map_err(unreadable)?
        } else {
            Meanings::read(&Text::decode(name, first_lines(&mut file).map_err(unreadable)?, encoding))?
        };
        let cause = format!("only the first {} words are read", Meanings::MOST_WORDS);
        let warning = answer.unread.clone().map(|place| Warning::new(WarningKind::UnreadWords, cause).at(place));
        Ok(Reply { answer, warnings: warning.into_iter().collect() })
    }
}

/// The first bytes, and a reader that gives them again.
fn with_start(mut source: impl Read) -> io::Result<(Vec<u8>, impl BufRead)> {
    let mut start = Vec::new();
    source.by_ref().take(START_BYTES).read_to_end(&mut start)?;
    Ok((start.clone(), BufReader::new(io::Cursor::new(start).chain(source))))
}

/// Twice the lines that count leaves room for a header and for blank ones.
fn first_lines(file: &mut io::Take<impl BufRead>) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    for _ in 0..2 * Meanings::MOST_WORDS {
        if file.read_until(b'\n', &mut bytes)? == 0 {
            break;
        }
    }
    if file.limit() == 0 {
        return Err(io::Error::new(
            io::ErrorKind::FileTooLarge,
            "its first words are past the limit of 2 GiB for text",
        ));
    }
    Ok(bytes)
}

/// Claims memory for what is read, since a small file may unpack to any size.
struct Claiming<R> {
    source: R,
    claim: Claim,
}

impl<R: Read> Read for Claiming<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.source.read(buffer)?;
        self.claim
            .add(BYTES_A_BYTE * count as u64)
            .map_err(|refusal| io::Error::new(io::ErrorKind::OutOfMemory, refusal))?;
        Ok(count)
    }
}
