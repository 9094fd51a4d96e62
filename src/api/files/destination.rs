//! What a path to write leads to, and how each kind is written.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf, Prefix};

use tempfile::NamedTempFile;

use super::lock::once_free;

/// As on Linux. A longer chain is taken for a loop.
const MOST_LINKS: usize = 40;

#[derive(Debug)]
pub(super) enum Destination {
    /// An ordinary file, or none yet, by its full path at the end of any links. It is replaced.
    File(PathBuf),
    /// An open descriptor, such as `/dev/stdout`. Whoever opened it chose whether to keep what its file held.
    Descriptor(PathBuf),
    /// A device or a named pipe.
    Device(PathBuf),
}

impl Destination {
    /// Fails now if writing would.
    pub fn of(path: &Path) -> io::Result<Self> {
        if path.is_dir() {
            return Err(io::ErrorKind::IsADirectory.into());
        }
        if is_windows_device(path) {
            return Ok(Self::Device(path.to_owned()));
        }
        let path = follow_links(path)?;
        if is_descriptor(&path) {
            // Linux would reopen for writing what was opened only for reading, but the link's mode tells.
            if path.symlink_metadata()?.permissions().readonly() {
                return Err(io::Error::other("it is open only for reading"));
            }
            return Ok(Self::Descriptor(path));
        }
        if let Ok(existing) = path.metadata() {
            if !existing.is_file() {
                return Ok(Self::Device(path));
            }
            // Renaming over a file needs no right to write to it, but its owner expects that to be respected.
            once_free(|| File::options().append(true).open(&path))?;
        }
        let name = path.file_name().ok_or(io::ErrorKind::InvalidFilename)?;
        let file = folder_of(&path).canonicalize()?.join(name);
        draft(&file)?;
        Ok(Self::File(file))
    }

    pub fn write(&self, contents: &mut dyn Read) -> io::Result<()> {
        match self {
            Self::Descriptor(path) => io::copy(contents, &mut open_descriptor(path)?).map(drop),
            Self::Device(path) => io::copy(contents, &mut File::options().write(true).open(path)?).map(drop),
            Self::File(file) => {
                let mut draft = draft(file)?;
                io::copy(contents, draft.as_file_mut())?;
                if let Ok(old) = file.metadata() {
                    draft.as_file().set_permissions(old.permissions())?;
                }
                draft.as_file().sync_all()?;
                let mut draft = draft.into_temp_path();
                once_free(|| std::fs::rename(&draft, file))?;
                draft.disable_cleanup(true);
                Ok(())
            }
        }
    }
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

/// Such as `NUL` or `\\.\pipe\NAME`. Joined to its folder's full path, the first would name a file.
fn is_windows_device(path: &Path) -> bool {
    let is_device =
        |first: Component| matches!(first, Component::Prefix(prefix) if matches!(prefix.kind(), Prefix::DeviceNS(_)));
    std::path::absolute(path).is_ok_and(|path| path.components().next().is_some_and(is_device))
}

fn is_descriptor(path: &Path) -> bool {
    let Ok(folder) = folder_of(path).canonicalize() else { return false };
    folder == Path::new("/dev/fd") || folder.starts_with("/proc") && folder.ends_with("fd")
}

fn open_descriptor(path: &Path) -> io::Result<File> {
    // Reopened, a file has a position of its own, and what we print next would land on what we wrote.
    #[cfg(unix)]
    {
        use std::os::unix::fs::MetadataExt;

        use same_file::Handle;

        let wanted = path.metadata()?;
        for stream in [Handle::stdout(), Handle::stderr()].into_iter().flatten() {
            if (stream.dev(), stream.ino()) == (wanted.dev(), wanted.ino()) {
                return stream.as_file().try_clone();
            }
        }
    }
    File::options().append(true).open(path)
}

fn draft(file: &Path) -> io::Result<NamedTempFile> {
    // Opened by hand so that it gets a new file's usual permissions, and errors do not name the draft.
    let create = |path: &Path| File::create_new(path);
    tempfile::Builder::new().prefix(".ruleout").make_in(folder_of(file), create)
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
