//! A scratch folder in which the command runs as it would for a user.

use std::ffi::OsString;
use std::path::Path;
use std::{env, fs};

use tempfile::TempDir;

pub const RULEOUT: &str = env!("CARGO_BIN_EXE_ruleout");

pub fn with_examples() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("examples")).unwrap();
    for entry in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("examples")).unwrap() {
        let entry = entry.unwrap();
        fs::copy(entry.path(), folder.path().join("examples").join(entry.file_name())).unwrap();
    }
    folder
}

/// `PATH` with the command under test first, for examples in which it runs itself.
pub fn search_path() -> OsString {
    let inherited = env::var_os("PATH").unwrap_or_default();
    env::join_paths([Path::new(RULEOUT).parent().unwrap().to_owned()].into_iter().chain(env::split_paths(&inherited)))
        .unwrap()
}
