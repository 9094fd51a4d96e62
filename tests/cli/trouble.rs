//! Outputs that cannot be written.

use std::process::Stdio;

use crate::Session;
use crate::help::{examples, verbs};

/// The status and the errors of each verb's example that prints something, when it prints to `sink`.
fn for_each_printing_verb(sink: impl Fn() -> Stdio, check: impl Fn(Option<i32>, &str) -> bool) {
    let session = Session::new();
    for example in verbs(&session, "").iter().flat_map(|verb| examples(&session, verb)) {
        // In a folder of its own, since a package cannot be written twice.
        if !example.starts_with("serve") && !Session::new().run(&example).ok().is_empty() {
            let output = session.command(&example).stdin(Stdio::null()).stdout(sink()).output().unwrap();
            assert!(check(output.status.code(), str::from_utf8(&output.stderr).unwrap()), "{example}: {output:?}");
        }
    }
}

#[test]
fn a_closed_pipe_ends_every_verb_quietly() {
    for_each_printing_verb(|| std::io::pipe().unwrap().1.into(), |status, errors| (status, errors) == (Some(0), ""));
}

/// The examples are so short that they meet the pipe only at the last flush.
#[test]
fn a_closed_pipe_ends_a_long_output_quietly_part_way() {
    let session = Session::new();
    session.write("many", "1 1\n8\n".repeat(100_000));
    let mut child = session.command("glyphs solve many").stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
}

#[test]
fn a_verdict_does_not_depend_on_whether_its_report_can_be_printed() {
    let session = Session::new();
    for message in ["a".to_owned(), "a".repeat(400_000)] {
        session.write("in", format!("1\n2\nada bob\n2\nada:hi\n?:{message}\n"));
        for (sender, status) in [("ada", 1), ("bob", 0)] {
            session.write("out", format!("ada:hi\n{sender}:{message}\n"));
            for arguments in ["chat check in out", "chat check in out --protocol testlib"] {
                let closed = || std::io::pipe().unwrap().1;
                let ending = session.command(arguments).stdout(closed()).stderr(closed()).status().unwrap();
                assert_eq!(ending.code(), Some(status), "{arguments}");
            }
        }
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error_in_every_verb() {
    let full = || std::fs::File::options().write(true).open("/dev/full").unwrap().into();
    for_each_printing_verb(full, |status, errors| status == Some(2) && errors.contains("No space left"));
}

#[test]
fn an_unwritable_file_is_named_before_any_search_and_nothing_is_left() {
    let session = Session::new();
    session.write("plain", "");
    for arguments in [
        "hangman solve --words examples/words.txt --out",
        "hangman golf --words examples/words.txt --lang rust --effort 1000 --out",
        "ships hint --image",
        "glyphs scan examples/parts.png --annotate",
        "chat gen --out",
    ] {
        session.run(&format!("{arguments} plain/out.png")).fails(2, "error: plain/out.png: cannot");
    }
    session.run("glyphs scan examples/parts.png --labels plain/out.tif").fails(2, "error: plain/out.tif: cannot");
    let mut names: Vec<_> = std::fs::read_dir(&session.0).unwrap().map(|entry| entry.unwrap().file_name()).collect();
    names.sort();
    assert_eq!(names, [".stdin", "examples", "plain"]);
}
