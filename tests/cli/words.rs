//! Which word list a verb reads, and what it may hold.

use std::process::Stdio;
use std::time::Duration;

use crate::Session;

#[test]
fn a_named_list_that_the_environment_also_names_does_not_wait_for_standard_input() {
    let session = Session::new();
    session.write("list", "ab\nac\n");
    let mut command = session.command("hangman solve --words list --json");
    let mut child = command.env("RULEOUT_WORDS", "list").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    // Closed in the end, so that a command that waits fails the test instead of hanging it.
    let held_open = child.stdin.take();
    std::thread::spawn(move || {
        std::thread::sleep(Duration::from_secs(60));
        drop(held_open);
    });
    let started = std::time::Instant::now();
    assert!(child.wait_with_output().unwrap().stdout.starts_with(br#"{"lives":6,"words":2,"#));
    assert!(started.elapsed() < Duration::from_secs(59));
}

#[test]
fn an_empty_variable_names_no_list() {
    let session = Session::new();
    for arguments in ["hangman hint _a___a_ --missed eo", "codenames hint examples/codenames-board.txt"] {
        let output = session.command(arguments).env("RULEOUT_WORDS", "").output().unwrap();
        assert_eq!(String::from_utf8(output.stdout).unwrap(), session.run(arguments).ok());
    }
}

#[test]
fn only_hangman_limits_the_alphabet() {
    let session = Session::new();
    session.write("list", ('一'..).take(70).map(|letter| format!("{letter}\n")).collect::<String>() + "ba\n");
    session.run("hangman solve list").fails(2, "64");
    let board = "rrnnn\nnnnnn\nnnnnn\nnnnnn\nnnnnn\n";
    assert_eq!(session.feed("codenames hint --words list", board).ok(), "These clues win at once:\nba 2\n");
}

#[test]
fn a_dictionary_is_read_with_the_affix_file_beside_it() {
    let session = Session::new();
    session.write("pl.dic", b"3\n\xbfuk/S\n\xbfuh/!\nbuk\n").write("pl.aff", "SET ISO8859-2\nFORBIDDENWORD !\n");
    let words = || session.run("hangman hint _u_ --words pl.dic --unlisted 0 --json").json()["words"].to_string();
    assert_eq!(words(), r#"["żuk","buk"]"#);
    session.write("pl.dic", "3\nżuk/S\nżuh/!\nbuk\n");
    assert_eq!(words(), r#"["żuk","buk"]"#);
}

#[test]
fn a_title_is_played_with_its_number_shown() {
    let session = Session::new();
    session.write("list", "Rocky 4\nRambo 3\nUp\nThe Birds\nHeat\n");
    let hint = session.run("hangman hint 'r____ 4' --words list --unlisted 0 --json").json();
    assert_eq!((hint["words"].to_string(), &hint["proven"]), (r#"["rocky 4"]"#.to_owned(), &true.into()));
    assert_eq!(session.run("hangman hint 'r____ 3' --words list --json").json()["words"][0], "rambo 3");
    assert_eq!(session.run("hangman solve list --out saved --json").json()["wins"], 5);
    let run = session.feed("hangman play --words list --strategy saved", "_____ 4\nEND\n");
    assert!("rocky".contains(run.out.trim()) && run.out.len() == 2, "{run:?}");
}

#[test]
fn greek_words_are_shown_with_their_final_sigma() {
    let session = Session::new();
    session.write("list", "ΣΟΦΟΣ\n").write("pair", "ΑΣ\nΩΣ\nΗΣ\n");
    for pattern in ["Σ___Σ", "σ___ς"] {
        assert_eq!(session.run(&format!("hangman hint {pattern} --words list --json")).json()["words"][0], "σοφος");
    }
    let lost = session.run("hangman solve pair --lives 1 --json").json()["lengths"][0]["lost"].clone();
    assert!(lost[0].as_str().unwrap().ends_with('ς'), "{lost}");
}

/// Each strategy was written by the release of commit 40805ba, which read most of these lists in another way.
#[test]
fn stored_strategies_open_though_their_lists_are_now_read_better() {
    let session = Session::new();
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/promised/lists");
    let strategies = std::fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path());
    let strategies: Vec<_> = strategies.filter(|path| path.extension().is_some_and(|end| end == "strategy")).collect();
    assert_eq!(strategies.len(), 9);
    for strategy in strategies {
        let list = strategy.with_extension("");
        let mut command = session.command("hangman play");
        let output = command.arg("--words").arg(&list).arg("--strategy").arg(&strategy).stdin(Stdio::null()).output();
        let output = output.unwrap();
        let warnings = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.success(), "{warnings}");
        assert_eq!(warnings.contains("solve the list again"), !list.ends_with("greek.txt"), "{warnings}");
    }
}
