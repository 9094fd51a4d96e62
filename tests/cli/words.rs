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
