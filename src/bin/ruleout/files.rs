//! Reading inputs, and writing files that appear whole or not at all.

use std::io::{self, BufRead, Read, Write};
use std::path::{Path, PathBuf};

use ruleout::text::Text;
use tempfile::NamedTempFile;

use crate::failure::{Failure, Outcome};
use crate::mapped;

pub const STDIN: &str = "<stdin>";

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
    let mut fill = |source: &mut dyn Read| source.take(ruleout::text::MAX_BYTES).read_to_end(&mut bytes);
    let read = match path {
        Some(path) => std::fs::File::open(path).and_then(|mut file| fill(&mut file)),
        None => fill(&mut io::stdin().lock()),
    };
    read.map_err(|error| unreadable(&name, &error))?;
    Ok((name, bytes))
}

pub fn create_folder(path: &Path) -> Outcome {
    std::fs::create_dir_all(path)
        .map_err(|error| Failure::bad(format_args!("{}: cannot make the folder: {error}", path.display())))
}

pub fn unreadable(name: impl std::fmt::Display, error: &io::Error) -> Failure {
    Failure::bad(format_args!("{name}: cannot read it: {error}"))
}

/// The lines of standard input as they arrive, for a dialogue. Blank ones are passed over.
pub struct Prompts {
    source: Box<dyn BufRead>,
    pub line_number: usize,
    after_carriage_return: bool,
}

impl Prompts {
    const LONGEST: usize = 4096;

    pub fn new() -> Self {
        Self { source: Box::new(io::stdin().lock()), line_number: 0, after_carriage_return: false }
    }

    pub fn next(&mut self) -> Outcome<Option<String>> {
        let failed = |error| unreadable(STDIN, &error);
        if self.line_number == 0 && matches!(self.source.fill_buf().map_err(failed)?, [0xff | 0xfe, ..]) {
            // Only a saved script comes as UTF-16, so it can be read to its end.
            let script = Text::read(STDIN, &mut self.source).map_err(failed)?.to_str()?.to_owned();
            self.source = Box::new(io::Cursor::new(script));
        }
        while let Some(bytes) = self.raw_line().map_err(failed)? {
            self.line_number += 1;
            if bytes.len() == Self::LONGEST {
                let place = format!("{STDIN}:{}:1", self.line_number);
                return Err(Failure::bad(format_args!(
                    "{place}: found a line of 4096 bytes or more, expected a short one"
                )));
            }
            let line = String::from_utf8_lossy(&bytes);
            let line = line.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}' || c == '\x1a');
            if !line.is_empty() {
                return Ok(Some(line.to_owned()));
            }
        }
        Ok(None)
    }

    fn raw_line(&mut self) -> io::Result<Option<Vec<u8>>> {
        let mut line = Vec::new();
        for byte in self.source.by_ref().take(Self::LONGEST as u64).bytes() {
            let byte = byte?;
            match (std::mem::replace(&mut self.after_carriage_return, byte == b'\r'), byte) {
                (true, b'\n') => {}
                (_, b'\n' | b'\r') => return Ok(Some(line)),
                _ => line.push(byte),
            }
        }
        Ok((!line.is_empty()).then_some(line))
    }
}

/// A file to be written later. Reserving it first finds a bad path before any long work.
pub struct Reserved {
    path: PathBuf,
}

impl Reserved {
    pub fn new(path: &Path) -> Outcome<Self> {
        // Writing goes through a link, as a shell's `>` does.
        let reserved = Self { path: path.canonicalize().ok().filter(|_| path.is_symlink()).unwrap_or(path.to_owned()) };
        if path.is_dir() {
            return Err(reserved.failure(&io::ErrorKind::IsADirectory.into()));
        }
        if !reserved.is_device() {
            reserved.draft().map_err(|error| reserved.failure(&error))?;
        }
        Ok(reserved)
    }

    pub fn write(self, contents: &[u8]) -> Outcome {
        let replace = || {
            let mut draft = self.draft()?;
            draft.as_file_mut().write_all(contents)?;
            draft.as_file().sync_all()?;
            draft.persist(&self.path).map(drop).map_err(|error| error.error)
        };
        if self.is_device() { std::fs::write(&self.path, contents) } else { replace() }
            .map_err(|error| self.failure(&error))
    }

    /// Such as `/dev/stdout`, which must not be replaced.
    fn is_device(&self) -> bool {
        self.path.metadata().is_ok_and(|metadata| !metadata.is_file())
    }

    fn draft(&self) -> io::Result<NamedTempFile> {
        let folder = self.path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        // Made by hand so that it gets a new file's usual permissions, and errors do not name the draft.
        tempfile::Builder::new().prefix(".ruleout").make_in(folder, |path| std::fs::File::create_new(path))
    }

    fn failure(&self, error: &io::Error) -> Failure {
        Failure::bad(format_args!("{}: cannot write it: {error}", self.path.display()))
    }
}
