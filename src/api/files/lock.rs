//! Sharing a file with other processes.

use std::fs::File;
use std::io;
use std::path::Path;
use std::time::Duration;

const PAUSE: Duration = Duration::from_millis(10);
/// Enough for a reader or a virus scanner to let go.
const MOST_PAUSES: u32 = 200;
/// Windows' `ERROR_SHARING_VIOLATION`.
const IN_USE: i32 = 32;

/// Windows refuses to replace or reopen a file while some others have it open, so there `attempt` is repeated for a while.
pub(super) fn once_free<T>(attempt: impl Fn() -> io::Result<T>) -> io::Result<T> {
    let is_busy =
        |error: &io::Error| error.kind() == io::ErrorKind::PermissionDenied || error.raw_os_error() == Some(IN_USE);
    for _ in 0..MOST_PAUSES {
        match attempt() {
            Err(error) if cfg!(windows) && is_busy(&error) => std::thread::sleep(PAUSE),
            outcome => return outcome,
        }
    }
    attempt()
}

/// Holds the file at `path` against other processes that lock it, until the result is dropped.
#[cfg(unix)]
pub(super) fn lock(path: &Path) -> io::Result<impl Sized> {
    use same_file::Handle;

    loop {
        let held = Handle::from_file(open_or_create(path)?)?;
        held.as_file().lock()?;
        // Whoever held it before may have put another file in its place.
        if Handle::from_path(path).is_ok_and(|current| current == held) {
            return Ok(held);
        }
    }
}

/// A lock on the file itself would keep out readers and its own replacement. So one beside it is held open, unshared,
/// and the system deletes that however we end.
#[cfg(windows)]
pub(super) fn lock(path: &Path) -> io::Result<impl Sized> {
    use std::os::windows::fs::OpenOptionsExt;

    const FILE_FLAG_DELETE_ON_CLOSE: u32 = 0x0400_0000;
    let beside = path.with_added_extension("ruleout-lock");
    let mut options = File::options();
    options.write(true).create(true).share_mode(0).custom_flags(FILE_FLAG_DELETE_ON_CLOSE);
    loop {
        match once_free(|| options.open(&beside)) {
            Err(error) if error.raw_os_error() == Some(IN_USE) => {}
            outcome => return outcome,
        }
    }
}

pub(super) fn open_or_create(path: &Path) -> io::Result<File> {
    File::options().read(true).append(true).create(true).open(path)
}
