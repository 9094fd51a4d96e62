//! Reads inputs. No path, or `-`, is standard input.

use std::fs::File;
use std::io::{self, StdinLock};
use std::path::Path;

use ruleout::api;
use ruleout::text::{self, Encoding, Prompts, Text};

use crate::failure::Outcome;
use crate::mapped;

/// What messages call standard input.
pub const STDIN: &str = "<stdin>";

pub fn named(path: Option<&Path>) -> Option<&Path> {
    path.filter(|&path| path != Path::new("-"))
}

pub fn name(path: Option<&Path>) -> String {
    named(path).map_or(STDIN.into(), Path::to_string_lossy).into_owned()
}

pub fn read(path: Option<&Path>, encoding: Encoding) -> Outcome<Text> {
    match named(path).and_then(mapped::large_file) {
        Some(bytes) => Ok(Text::decode_static(&name(path), bytes, encoding)),
        None => Ok(Text::decode(&name(path), read_raw(path)?, encoding)),
    }
}

/// The bytes as they were saved.
pub fn read_raw(path: Option<&Path>) -> Outcome<Vec<u8>> {
    let bytes = match named(path) {
        Some(path) => File::open(path).and_then(|file| text::read_bytes(&file, file.metadata()?.len())),
        None => text::read_bytes(io::stdin().lock(), 0),
    };
    Ok(bytes.map_err(|error| api::Error::unreadable(&name(path), &error))?)
}

pub fn prompts() -> Prompts<StdinLock<'static>> {
    Prompts::new(STDIN, io::stdin().lock())
}

pub fn next_line(prompts: &mut Prompts<StdinLock>) -> Outcome<Option<String>> {
    Ok(prompts.next().transpose().map_err(|error| api::Error::unreadable(STDIN, &error))?)
}
