//! Reads inputs.

use std::io::{self, Read};
use std::path::Path;

use ruleout::text::{MAX_BYTES, Text};

use crate::failure::{Outcome, STDIN, unreadable};
use crate::mapped;

/// Reads a file, or standard input for no path or `-`.
pub fn read(path: Option<&Path>) -> Outcome<Text> {
    match path.filter(|&path| path != Path::new("-")) {
        Some(path) => match mapped::large_file(path) {
            Some(bytes) => Ok(Text::from_static(&path.to_string_lossy(), bytes)),
            None => Text::open(path).map_err(|error| unreadable(path.display(), &error)),
        },
        None => Text::read(STDIN, io::stdin().lock()).map_err(|error| unreadable(STDIN, &error)),
    }
}

/// Like [`read`], but gives the name and the bytes as they were saved.
pub fn read_raw(path: Option<&Path>) -> Outcome<(String, Vec<u8>)> {
    let path = path.filter(|&path| path != Path::new("-"));
    let (name, mut bytes) = (path.map_or(STDIN.into(), Path::to_string_lossy).into_owned(), Vec::new());
    let mut fill = |source: &mut dyn Read, size: u64| {
        let is_too_large = size > MAX_BYTES || source.take(MAX_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_BYTES;
        if is_too_large { Err(io::Error::other("larger than the limit of 2 GiB for text")) } else { Ok(()) }
    };
    let read = match path {
        Some(path) => std::fs::File::open(path).and_then(|file| fill(&mut &file, file.metadata()?.len())),
        None => fill(&mut io::stdin().lock(), 0),
    };
    read.map_err(|error| unreadable(&name, &error))?;
    Ok((name, bytes))
}
