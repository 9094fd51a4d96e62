//! No slip on a command line loses a file.

use std::fs;
use std::process::{Command, Stdio};

use crate::help::verbs;
use crate::{Run, Session};

/// A working run of each verb that writes. A word after `<` is a file that it reads, and one after `>` a file that it
/// writes. `<-` comes before the file on its standard input.
const WRITING_RUNS: &[&str] = &[
    "ships hint <log.txt --fleet <fleet.txt --size 4x4 --history <empty.history --force --image >odds.svg",
    "ships hint <-log.txt --fleet 2 --size 4x4 --force --image >odds.png",
    "ships play --fleet <fleet.txt --size 2x1 --history >games.history <-reports.txt",
    "ships referee --fleet <fleet.txt --size 2x1 --fleets <fleets.json --log >games.json -- ruleout ships play --fleet 2 --size 2x1",
    "ships referee --fleet 2 --size 2x1 --games 1 --log >games.json -- ruleout ships play --fleet <fleet.txt --size 2x1",
    "ships solitaire <puzzle.txt --hint --given <printed.txt --force --image >sheet.svg",
    "ships compose --force --image >sheet.png",
    "hangman solve <words.txt --out >strategy",
    "hangman solve --words <words.txt --out >strategy",
    "hangman solve <-words.txt --out >strategy",
    "hangman golf --words <words.txt --lang rust --effort 0.001 --out >entry.rs",
    "hangman referee --words <words.txt --log >games.json -- ruleout hangman play --words <more.txt",
    "hangman referee --protocol testlib <words.txt >score <answer.txt >report --log >games.json <-guesses.txt",
    "glyphs scan <parts.png --force --annotate >drawn.png --labels >labels.tif",
    "glyphs scan <-parts.png --force --annotate >drawn.png --labels >labels.tif",
    "glyphs scan <parts.png --intensity <same.png --force --labels >labels.tif",
    "ships check --protocol testlib <ships.txt <ships.out <ships.ans >report",
    "codenames check --protocol testlib <codenames.txt <codenames.out <codenames.ans >report",
    "glyphs check --protocol testlib <glyphs.txt <glyphs.out <glyphs.ans >report",
    "chat check --protocol testlib <chat.txt <chat.out <chat.ans >report",
];
/// These choose their files' names themselves, in a folder, and read none.
const FOLDER_VERBS: [&str; 3] = ["gen", "stress", "package"];
/// The flags with a path that are only ever read.
const READ_FLAGS: [&str; 3] = ["--words", "--vectors", "--strategy"];
/// These write no file, though other verbs write one that a like flag names.
const READING_VERBS: [&str; 1] = ["review"];

fn with_inputs() -> Session {
    let session = Session::new();
    for (name, contents) in [
        ("log.txt", "A1 miss\n"),
        ("fleet.txt", "xx\n"),
        ("empty.history", "ruleout ships history 1\n"),
        ("reports.txt", "hit\nsunk\n"),
        ("fleets.json", r#"{"ships": [[{"row": 0, "col": 0}, {"row": 0, "col": 1}]]}"#),
        ("puzzle.txt", "fleet 1\n. 1\n1\n"),
        ("printed.txt", "fleet 1\n. 1\n1\n"),
        ("words.txt", "aa\n"),
        ("more.txt", "aa\nab\n"),
        ("answer.txt", "wins 1\n"),
        ("guesses.txt", "a\n"),
        ("parts.png", "P1 3 3 000 010 000"),
        ("same.png", "P2 3 3 9 1 2 3 4 5 6 7 8 9"),
    ] {
        session.write(name, contents);
    }
    for puzzle in ["ships", "codenames", "glyphs", "chat"] {
        for (from, to) in [("txt", "txt"), ("out", "out"), ("out", "ans")] {
            session.write(&format!("{puzzle}.{to}"), session.read(&format!("examples/{puzzle}.{from}")));
        }
    }
    session
}

fn marked(run: &str, mark: char) -> impl Iterator<Item = &str> {
    run.split(' ').filter_map(move |word| Some(word.strip_prefix(mark)?.trim_start_matches('-')))
}

fn perform(session: &Session, run: &str) -> Run {
    let words = run.split(' ').filter(|word| !word.starts_with("<-")).map(|word| word.trim_start_matches(['<', '>']));
    let stdin = run.split(' ').find_map(|word| word.strip_prefix("<-")).unwrap_or("examples/words.txt");
    session.run_on(&words.collect::<Vec<_>>().join(" "), stdin)
}

#[test]
fn no_output_of_any_verb_replaces_any_of_its_inputs() {
    for run in WRITING_RUNS {
        let session = with_inputs();
        perform(&session, run).ok();
        for (input, output) in marked(run, '<').flat_map(|input| marked(run, '>').map(move |output| (input, output))) {
            // A second name for the same file, which has the ending that the flag wants.
            let [input_path, output_path] = [input, output].map(|name| session.0.path().join(name));
            fs::remove_file(&output_path).unwrap();
            fs::hard_link(&input_path, &output_path).unwrap();
            let before = fs::read(&input_path).unwrap();

            let status = if run.contains("testlib") { 3 } else { 2 };
            perform(&session, run).fails(status, &format!("{output}: this is an input"));
            assert_eq!(fs::read(&output_path).unwrap(), before, "{input} as {output} in {run}");
            fs::remove_file(&output_path).unwrap();
            session.write(output, "");
        }
    }
}

#[test]
fn every_flag_with_a_path_is_in_a_writing_run_or_known_to_be_read() {
    let session = Session::new();
    for verb in verbs(&session, "")
        .iter()
        .filter(|verb| !FOLDER_VERBS.iter().chain(&READING_VERBS).any(|name| verb.ends_with(name)))
    {
        for line in session.run(&format!("{verb} -h")).ok().lines() {
            let [flag, "<FILE>" | "<OUT>" | "<DIR>" | "<STRATEGY>", ..] =
                line.split_whitespace().collect::<Vec<_>>()[..]
            else {
                continue;
            };
            let has_flag = |run: &&str| run.starts_with(verb) && run.split(' ').any(|word| word == flag);
            assert!(
                READ_FLAGS.contains(&flag) || WRITING_RUNS.iter().any(has_flag),
                "add {verb} {flag} to WRITING_RUNS"
            );
        }
    }
}

#[test]
fn a_picture_replaces_only_one_of_ours_unless_it_is_forced() {
    for (run, name) in [
        ("glyphs scan parts.png --labels", "out.tif"),
        ("glyphs scan parts.png --annotate", "out.png"),
        ("ships hint --fleet 2 --size 3x3 --image", "out.png"),
        ("ships hint --fleet 2 --size 3x3 --image", "out.svg"),
    ] {
        let session = with_inputs();
        let (run, path) = (format!("{run} {name}"), session.0.path().join(name));
        let theirs = match name {
            "out.tif" => &include_bytes!("../../examples/cells.tif")[..],
            "out.png" => include_bytes!("../../examples/parts.png"),
            _ => br#"<svg xmlns="http://www.w3.org/2000/svg"><title>ruleout</title></svg>"#,
        };
        session
            .write(name, theirs)
            .run(&run)
            .fails(2, "ruleout did not write it; name another file to write, or replace it with --force");
        assert_eq!(fs::read(&path).unwrap(), theirs);
        session.run(&format!("{run} --force")).ok();
        assert_ne!(fs::read(&path).unwrap(), theirs);
        session.run(&run).ok();
    }
}

#[test]
fn two_outputs_never_share_a_file() {
    let session = with_inputs();
    session.run("glyphs scan parts.png --annotate out --labels ./out").fails(2, "two outputs name the same file");
    let printed = fs::File::create(session.0.path().join("out")).unwrap();
    assert_eq!(
        session.command("hangman solve words.txt --out out").stdout(printed).output().unwrap().status.code(),
        Some(2)
    );
}

#[test]
fn a_match_that_never_began_keeps_the_earlier_log() {
    let session = Session::new();
    session.write("log", "earlier");
    for puzzle in ["ships", "hangman"] {
        assert_eq!(session.run(&format!("{puzzle} referee --log log -- ruleout --typo")).status, 1);
        assert_eq!(session.read("log"), "earlier");
    }
}

#[test]
fn stress_keeps_an_earlier_failure_and_does_not_repeat_one() {
    let session = Session::new();
    session.write("failure.in", "earlier");
    for _ in 0..2 {
        assert!(session.run("glyphs stress -- ruleout --version").out.contains("failure-2.in"));
    }
    assert_eq!(session.read("failure.in"), "earlier");
    session.run("glyphs check failure-2.in failure-2.out").ok();
}

#[test]
fn matches_that_share_a_history_keep_every_game() {
    const MATCHES: usize = 4;
    const GAMES: usize = 25;
    let session = Session::new();
    session.write("reports", "sunk 1\n".repeat(GAMES));
    let start = |mut command: Command| {
        command.stdin(fs::File::open(session.0.path().join("reports")).unwrap()).stdout(Stdio::null()).spawn().unwrap()
    };
    let matches = [(); MATCHES].map(|()| start(session.command("ships play --fleet 1 --size 1x1 --history games")));
    for mut child in matches {
        assert!(child.wait().unwrap().success());
    }
    assert_eq!(session.read("games").lines().count(), 1 + MATCHES * GAMES);
}
