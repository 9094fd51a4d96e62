//! Judges add arguments of their own to a command line, in forms that clap would refuse.

use std::ffi::OsString;

use clap::{ArgMatches, Command};

use super::TESTLIB_FAILED;

/// Parses the command line. With `--protocol`, testlib's `-appes` is a flag too.
pub fn parse(command: fn() -> Command) -> ArgMatches {
    let mut arguments: Vec<OsString> = std::env::args_os().collect();
    let is_protocol = |word: &OsString| word == "--protocol" || word.as_encoded_bytes().starts_with(b"--protocol=");
    let Some(protocol) = arguments.iter().take_while(|word| *word != "--").position(is_protocol) else {
        return command().get_matches_from(arguments);
    };
    for word in arguments.iter_mut().filter(|word| word.eq_ignore_ascii_case("-appes")) {
        *word = "--appes".into();
    }
    command().try_get_matches_from(&arguments).unwrap_or_else(|error| {
        // The usual status for bad usage would blame the contestant.
        let is_testlib = arguments[protocol..].iter().take(2).any(|word| word.as_encoded_bytes().ends_with(b"testlib"));
        if is_testlib && error.use_stderr() {
            let _ = error.print();
            std::process::exit(TESTLIB_FAILED.into());
        }
        error.exit()
    })
}
