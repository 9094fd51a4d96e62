//! The one way in which a front end writes a file. Needs the feature `os`.

mod destination;
mod lock;

use std::collections::HashSet;
use std::fs::File;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use destination::Destination;
use same_file::Handle;

use super::{Error, ErrorKind, Location, mark};
use crate::text::{self, Text};

/// The files of one run. No output may replace an input, standard input included, under any of its names. Clones share
/// what they know.
#[derive(Clone, Debug, Default)]
pub struct Files(Arc<Mutex<Known>>);

#[derive(Debug, Default)]
struct Known {
    /// Most runs write nothing, so these are looked at only when there is an output.
    unidentified: Vec<PathBuf>,
    /// Hashed, since a handle would keep each file open.
    inputs: HashSet<u64>,
    hasher: RandomState,
    outputs: HashSet<PathBuf>,
}

/// Why a file is not written.
#[derive(Debug)]
pub enum Unwritten {
    /// Writing it would lose something.
    Refused(Error),
    /// The system failed.
    Failed(PathBuf, io::Error),
}

/// A file to be written once there is a result. Reserving it first finds a bad path before any long work.
#[derive(Debug)]
pub struct Reserved {
    files: Files,
    path: PathBuf,
    destination: Destination,
}

impl Files {
    fn known(&self) -> MutexGuard<'_, Known> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// From now on, nothing replaces this file. It need not exist.
    pub fn add_input(&self, path: &Path) {
        self.known().unidentified.push(path.to_owned());
    }

    /// # Errors
    /// If the file cannot be written, or is an input or another output.
    pub fn reserve(&self, path: &Path) -> Result<Reserved, Unwritten> {
        self.spare_inputs(path)?;
        let destination = Destination::of(path).map_err(failed(path))?;
        if let Destination::File(file) = &destination {
            let is_printed_to = |file: Handle| Handle::stdout().is_ok_and(|stdout| stdout == file);
            if Handle::from_path(file).is_ok_and(is_printed_to) || !self.known().outputs.insert(file.clone()) {
                return Err(Unwritten::Refused(refusal(path, "two outputs name the same file; give each its own")));
            }
        }
        Ok(Reserved { files: self.clone(), path: path.to_owned(), destination })
    }

    /// Like [`reserve`](Self::reserve), for a picture that will carry ruleout's [`mark`].
    ///
    /// # Errors
    /// Also if the file holds something without the mark, unless `force` is set.
    pub fn reserve_picture(&self, path: &Path, force: bool) -> Result<Reserved, Unwritten> {
        let reserved = self.reserve(path)?;
        let holds_something = |file: &Path| file.metadata().is_ok_and(|found| found.len() > 0);
        match &reserved.destination {
            Destination::File(file) if !force && holds_something(file) => {
                if File::open(file).and_then(mark::is_on).map_err(failed(path))? {
                    return Ok(reserved);
                }
                let error = refusal(path, "this file exists, and ruleout did not write it");
                Err(Unwritten::Refused(error.advising("name another file to write, or replace it with {force}")))
            }
            _ => Ok(reserved),
        }
    }

    fn spare_inputs(&self, output: &Path) -> Result<(), Unwritten> {
        // Opening a named pipe would wait, and only an ordinary file has anything to lose.
        let open = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
        let Some(existing) = open(output) else { return Ok(()) };
        let Known { unidentified, inputs, hasher, .. } = &mut *self.known();
        inputs.extend(unidentified.drain(..).filter_map(|input| open(&input)).map(|input| hasher.hash_one(input)));
        if inputs.contains(&hasher.hash_one(&existing)) || Handle::stdin().is_ok_and(|stdin| stdin == existing) {
            return Err(Unwritten::Refused(refusal(output, "this is an input; name another file to write")));
        }
        Ok(())
    }
}

impl Reserved {
    /// Whether it is a device, a pipe or an open descriptor, to which a write may never end.
    pub fn is_stream(&self) -> bool {
        !matches!(self.destination, Destination::File(_))
    }

    /// Replaces the file whole, or not at all.
    ///
    /// # Errors
    /// If that fails, or the file has since turned out to be an input.
    pub fn write(&self, mut contents: impl Read) -> Result<(), Unwritten> {
        self.files.spare_inputs(&self.path)?;
        self.destination.write(&mut contents).map_err(failed(&self.path))
    }

    /// Replaces the file with what `change` makes of its text, while no other process can.
    pub(super) fn update(&self, change: impl FnOnce(&Text) -> Result<String, Error>) -> Result<(), Unwritten> {
        let (Destination::File(file) | Destination::Descriptor(file) | Destination::Device(file)) = &self.destination;
        let _held = lock::lock(file).map_err(failed(&self.path))?;
        let stored = lock::open_or_create(file).and_then(|file| text::read_bytes(&file, 0));
        let stored = stored.map_err(failed(&self.path))?;
        let changed = change(&Text::new(&self.path.to_string_lossy(), stored)).map_err(Unwritten::Refused)?;
        self.write(changed.as_bytes())
    }
}

impl Drop for Reserved {
    fn drop(&mut self) {
        if let Destination::File(file) = &self.destination {
            self.files.known().outputs.remove(file);
        }
    }
}

/// Whether this is a picture that ruleout wrote, by its [`mark`].
pub fn is_own_picture(path: &Path) -> bool {
    File::open(path).map(io::BufReader::new).and_then(mark::is_on).unwrap_or(false)
}

fn refusal(path: &Path, cause: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::Setting, cause).at(Location::input(&path.to_string_lossy()))
}

fn failed(path: &Path) -> impl Fn(io::Error) -> Unwritten {
    move |error| Unwritten::Failed(path.to_owned(), error)
}

impl From<Unwritten> for Error {
    fn from(unwritten: Unwritten) -> Self {
        match unwritten {
            Unwritten::Refused(error) => error,
            Unwritten::Failed(path, error) => refusal(&path, format_args!("cannot write it: {error}")),
        }
    }
}
