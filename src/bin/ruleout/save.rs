//! Writes files that appear whole or not at all.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::failure::{Failure, Outcome};

pub fn create_folder(path: &Path) -> Outcome {
    std::fs::create_dir_all(path)
        .map_err(|error| Failure::bad(format_args!("{}: cannot make the folder: {error}", path.display())))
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
            // Renaming over a file needs no right to write to it, but its owner expects that to be respected.
            let existing = if path.exists() { File::options().append(true).open(path).map(drop) } else { Ok(()) };
            existing.and_then(|()| reserved.draft()).map_err(|error| reserved.failure(&error))?;
        }
        Ok(reserved)
    }

    /// Like [`new`](Self::new), but refuses to replace one of the command's own `inputs`.
    pub fn sparing<'a>(inputs: impl IntoIterator<Item = &'a PathBuf>, path: &Path) -> Outcome<Self> {
        let target = path.canonicalize().ok().filter(|target| target.is_file());
        if target.is_some() && inputs.into_iter().any(|input| input.canonicalize().ok() == target) {
            return Err(Failure::bad(format_args!("{}: this is an input; name another file to write", path.display())));
        }
        Self::new(path)
    }

    pub fn write(self, contents: &[u8]) -> Outcome {
        let replace = || {
            let mut draft = self.draft()?;
            draft.as_file_mut().write_all(contents)?;
            if let Ok(old) = self.path.metadata() {
                draft.as_file().set_permissions(old.permissions())?;
            }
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
        tempfile::Builder::new().prefix(".ruleout").make_in(folder, |path| File::create_new(path))
    }

    fn failure(&self, error: &io::Error) -> Failure {
        Failure::bad(format_args!("{}: cannot write it: {error}", self.path.display()))
    }
}
