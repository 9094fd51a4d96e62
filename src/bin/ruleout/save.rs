//! Writes files that appear whole or not at all.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::failure::{Failure, Outcome};
use crate::interrupt;

/// As on Linux. A longer chain is taken for a loop.
const MOST_LINKS: usize = 40;

pub fn create_folder(path: &Path) -> Outcome {
    std::fs::create_dir_all(path)
        .map_err(|error| Failure::bad(format_args!("{}: cannot make the folder: {error}", path.display())))
}

/// A file to be written later. Reserving it first finds a bad path before any long work.
pub struct Reserved {
    path: PathBuf,
    destination: Destination,
}

enum Destination {
    /// An ordinary file, or none yet, at the end of any links. It is replaced.
    File(PathBuf),
    /// An open descriptor, such as `/dev/stdout`. Whoever opened it chose whether to keep what its file held.
    Descriptor,
    /// A device or a named pipe.
    Device,
}

impl Reserved {
    pub fn new(path: &Path) -> Outcome<Self> {
        let destination = reserve(path).map_err(|error| unwritable(path, &error))?;
        Ok(Self { path: path.to_owned(), destination })
    }

    /// Like [`new`](Self::new), but refuses to replace one of the command's own `inputs`.
    pub fn sparing<'a>(inputs: impl IntoIterator<Item = &'a PathBuf>, path: &Path) -> Outcome<Self> {
        let target = path.canonicalize().ok().filter(|target| target.is_file());
        if target.is_some() && inputs.into_iter().any(|input| input.canonicalize().ok() == target) {
            return Err(Failure::bad(format_args!("{}: this is an input; name another file to write", path.display())));
        }
        Self::new(path)
    }

    pub fn write(self, mut contents: &[u8]) -> Outcome {
        self.copy(&mut contents)
    }

    pub fn copy(self, contents: &mut dyn Read) -> Outcome {
        let mut stream = |open: fn(&Path) -> io::Result<File>| {
            interrupt::streaming(|| io::copy(contents, &mut open(&self.path)?).map(drop))
        };
        let written = match &self.destination {
            Destination::Descriptor => stream(open_descriptor),
            Destination::Device => stream(|path| File::create(path)),
            Destination::File(file) => replace(file, contents),
        };
        written.map_err(|error| unwritable(&self.path, &error))
    }
}

fn unwritable(path: &Path, error: &io::Error) -> Failure {
    Failure::bad(format_args!("{}: cannot write it: {error}", path.display()))
}

fn reserve(path: &Path) -> io::Result<Destination> {
    if path.is_dir() {
        return Err(io::ErrorKind::IsADirectory.into());
    }
    let path = follow_links(path)?;
    if is_descriptor(&path) {
        // Linux would reopen for writing what was opened only for reading, but the link's mode tells.
        if path.symlink_metadata()?.permissions().readonly() {
            return Err(io::Error::other("it is open only for reading"));
        }
        return Ok(Destination::Descriptor);
    }
    if let Ok(existing) = path.metadata() {
        if !existing.is_file() {
            return Ok(Destination::Device);
        }
        // Renaming over a file needs no right to write to it, but its owner expects that to be respected.
        File::options().append(true).open(&path)?;
    }
    draft(&path)?;
    Ok(Destination::File(path))
}

/// Writing goes through links, as a shell's `>` does. Unlike `canonicalize`, this needs no file at their end.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..=MOST_LINKS {
        if !path.is_symlink() || is_descriptor(&path) {
            return Ok(path);
        }
        path = folder_of(&path).join(path.read_link()?);
    }
    Err(io::Error::other("too many levels of symbolic links"))
}

fn is_descriptor(path: &Path) -> bool {
    let Ok(folder) = folder_of(path).canonicalize() else { return false };
    folder == Path::new("/dev/fd") || folder.starts_with("/proc") && folder.ends_with("fd")
}

fn open_descriptor(path: &Path) -> io::Result<File> {
    // Reopened, a file has a position of its own, and what we print next would land on what we wrote.
    #[cfg(unix)]
    {
        use std::os::fd::AsFd;
        use std::os::unix::fs::MetadataExt;

        let wanted = path.metadata()?;
        for stream in [io::stdout().as_fd(), io::stderr().as_fd()] {
            let stream = File::from(stream.try_clone_to_owned()?);
            if stream.metadata().is_ok_and(|open| open.dev() == wanted.dev() && open.ino() == wanted.ino()) {
                return Ok(stream);
            }
        }
    }
    File::options().append(true).open(path)
}

fn replace(file: &Path, contents: &mut dyn Read) -> io::Result<()> {
    let mut draft = draft(file)?;
    io::copy(contents, draft.as_file_mut())?;
    if let Ok(old) = file.metadata() {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.as_file().sync_all()?;
    draft.persist(file).map(drop).map_err(|error| error.error)
}

fn draft(file: &Path) -> io::Result<NamedTempFile> {
    // Made by hand so that it gets a new file's usual permissions, and errors do not name the draft.
    tempfile::Builder::new().prefix(".ruleout").make_in(folder_of(file), |path| File::create_new(path))
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
