//! Judges add arguments of their own to a command line, in forms that clap would refuse.

use std::ffi::OsString;
use std::io::Write;

use clap::error::{ContextKind, ErrorKind};
use clap::{ArgMatches, Command};

use super::TESTLIB_FAILED;

/// Parses the command line. After `--protocol`, flags that we do not know are the judge's, and are passed over.
pub fn parse(command: fn() -> Command) -> ArgMatches {
    let mut arguments: Vec<OsString> = std::env::args_os().collect();
    let is_protocol = |word: &OsString| word == "--protocol" || word.as_encoded_bytes().starts_with(b"--protocol=");
    let Some(protocol) = arguments.iter().take_while(|word| *word != "--").position(is_protocol) else {
        return command().get_matches_from(arguments);
    };
    for word in arguments.iter_mut().filter(|word| word.eq_ignore_ascii_case("-appes")) {
        *word = "--appes".into();
    }
    loop {
        let error = match command().try_get_matches_from(&arguments) {
            Ok(matches) => return matches,
            Err(error) => error,
        };
        if let Some(unknown) = unknown_flag(&error, &arguments[protocol..]) {
            let flag = arguments.remove(protocol + unknown);
            let _ = writeln!(std::io::stderr(), "warning: passing over {flag:?}, as one of the judge's own flags");
            continue;
        }
        // The usual status for bad usage would blame the contestant.
        let is_testlib = arguments[protocol..].iter().take(2).any(|word| word.as_encoded_bytes().ends_with(b"testlib"));
        if is_testlib && error.use_stderr() {
            let _ = error.print();
            std::process::exit(TESTLIB_FAILED.into());
        }
        error.exit();
    }
}

/// The place of the flag that `error` complains of. clap names it without its value, or by its first letter.
fn unknown_flag(error: &clap::Error, arguments: &[OsString]) -> Option<usize> {
    let name = error.get(ContextKind::InvalidArg).filter(|_| error.kind() == ErrorKind::UnknownArgument)?.to_string();
    arguments.iter().position(|word| {
        let word = word.to_string_lossy();
        if name.starts_with("--") {
            word.split('=').next() == Some(&name)
        } else {
            name.starts_with('-') && word.starts_with(&name)
        }
    })
}
