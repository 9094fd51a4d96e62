//! Drives the real command.

mod batch;
mod codenames;
mod damage;
mod encoding;
mod glyphs;
mod hangman;
mod help;
mod hosting;
mod judge;
mod lab;
mod options;
mod promises;
#[path = "../sandbox/mod.rs"]
mod sandbox;
mod ships;
mod solitaire;
mod trouble;
mod volumes;
#[cfg(windows)]
mod windows;
mod words;
mod writing;

use std::fs;
use std::process::Command;

use serde_json::Value;

/// A folder with the examples, in which commands run.
struct Session(tempfile::TempDir);

#[derive(Debug, PartialEq)]
struct Run {
    status: i32,
    out: String,
    err: String,
}

impl Session {
    fn new() -> Self {
        Self(sandbox::with_examples())
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        fs::write(self.0.path().join(name), contents).unwrap();
        self
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(sandbox::RULEOUT);
        command.args(shlex::split(arguments).unwrap()).current_dir(&self.0);
        command.env("PATH", sandbox::search_path()).env_remove("RULEOUT_WORDS");
        command
    }

    fn run(&self, arguments: &str) -> Run {
        self.feed(arguments, "")
    }

    fn feed(&self, arguments: &str, input: impl AsRef<[u8]>) -> Run {
        self.write(".stdin", input).run_on(arguments, ".stdin")
    }

    /// With this file as standard input.
    fn run_on(&self, arguments: &str, file: &str) -> Run {
        let output = self.command(arguments).stdin(fs::File::open(self.0.path().join(file)).unwrap()).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Run { status: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
    }
}

impl Run {
    #[track_caller]
    fn ok(self) -> String {
        assert_eq!(self.status, 0, "{self:?}");
        self.out
    }

    #[track_caller]
    fn json(self) -> Value {
        serde_json::from_str(&self.ok()).unwrap()
    }

    #[track_caller]
    fn fails(&self, status: i32, message: &str) {
        assert!(self.status == status && self.err.contains(message), "{self:?}");
    }
}

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}
