//! A program that leaves a helper behind, which must end with it on every system.

use std::fs::File;
use std::process::Command;
use std::time::Duration;
use std::{env, thread};

const HELD: &str = "held";
const READY: &str = "ready";

/// Starts the helper, and exits once that is running. The helper keeps the output open.
#[expect(clippy::zombie_processes)]
pub fn leave_helper() {
    Command::new(env::current_exe().unwrap()).arg("help").spawn().unwrap();
    while File::open(READY).is_err() {
        thread::sleep(Duration::from_millis(5));
    }
}

/// Holds a lock, for far longer than the test takes.
pub fn help() {
    let held = File::create(HELD).unwrap();
    held.lock().unwrap();
    File::create(READY).unwrap();
    thread::sleep(Duration::from_secs(120));
    File::create("survived").unwrap();
}

pub fn a_helper_ends_with_its_program() {
    let folder = tempfile::tempdir().unwrap();
    let mut referee = Command::new(env!("CARGO_BIN_EXE_ruleout"));
    referee.args(["ships", "referee", "--timeout", "60", "--"]).arg(env::current_exe().unwrap()).arg("leave-helper");
    let run = referee.current_dir(&folder).output().unwrap();
    assert!(String::from_utf8_lossy(&run.stderr).contains("stopped before END"), "{run:?}");
    File::open(folder.path().join(HELD)).unwrap().lock().unwrap();
    assert!(!folder.path().join("survived").exists());
}
