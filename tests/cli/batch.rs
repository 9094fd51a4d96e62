//! What holds for all four contest formats.

use crate::{Session, utf16};

pub const PUZZLES: [&str; 4] = ["ships", "codenames", "glyphs", "chat"];

#[test]
fn files_as_people_save_them_read_like_clean_ones() {
    let session = Session::new();
    for puzzle in PUZZLES {
        let clean = session.read(&format!("examples/{puzzle}.txt"));
        let expected = session.run(&format!("{puzzle} solve examples/{puzzle}.txt")).ok();
        let windows = clean.replace('\n', "\r\n");
        let padded = clean.replace('\n', "\n\n") + &"\n".repeat(1 << 20);
        let forms =
            [format!("\u{feff}{windows}"), clean.replace('\n', "\r"), clean.trim_end().replace("\n0 0", ""), padded];
        for bytes in forms.map(String::into_bytes).into_iter().chain([utf16(&windows)]) {
            assert_eq!(session.feed(&format!("{puzzle} solve -"), &bytes).ok(), expected);
            assert_eq!(session.write("saved", bytes).run(&format!("{puzzle} solve saved")).ok(), expected);
        }
    }
}

#[test]
fn earlier_answers_come_before_an_error_at_any_thread_count() {
    let session = Session::new();
    for (puzzle, input, answers, error) in [
        ("ships", "1 1\n.\n1 1\n?", "Game #1\nno.\n", "<stdin>:4:1: found `?`"),
        ("codenames", "1\na\n2\nrnnnn\nnnnnn\nnnnnn\nnnnnn\nnnnnn\n?", "a 1\n", "<stdin>:9:1: found `?`"),
        ("glyphs", "1 1\nF\n1 1\n?", "Case 1: W\n", "<stdin>:4:1: found `?`"),
        ("chat", "2\n1\na\n1\n?: hi \n?", "a: hi \n", "<stdin>:6:1: found `?`"),
    ] {
        for arguments in [format!("--threads 1 {puzzle} solve"), format!("{puzzle} solve --threads 3")] {
            let run = session.feed(&arguments, input);
            run.fails(2, &format!("error: {error}"));
            assert_eq!(run.out, answers);
        }
    }
}

#[test]
fn many_cases_come_out_in_order() {
    let input: String = (0..1000).map(|case| format!("1 1\n{}\n", ["8", "a"][case % 2])).collect();
    let expected: String = (0..1000).map(|case| format!("Case {}: {}\n", case + 1, ["W", "WW"][case % 2])).collect();
    assert_eq!(Session::new().feed("glyphs solve --threads 3", input).ok(), expected);
}

#[test]
fn an_empty_ships_board_is_no_and_an_impossible_one_warns() {
    let run = Session::new().feed("ships solve", format!("16 16\n{}1 1\nx", "................\n".repeat(16)));
    assert_eq!(run.err, "warning: <stdin>:18:1: no fleet fits game 2, so its answer is `no.`\n");
    assert_eq!(run.ok(), "Game #1\nno.\n\nGame #2\nno.\n");
}

#[test]
fn a_search_past_its_budget_exits_3() {
    let board = format!("16 16\n{}", "................\n".repeat(16));
    Session::new().feed("ships solve --misses 30 --effort 0.001", board).fails(3, "<stdin>:1:1: game 1: the search");
}

#[test]
fn an_unreadable_file_is_named() {
    Session::new().run("chat solve absent.txt").fails(2, "error: absent.txt: cannot read it");
    Session::new().run("chat solve examples").fails(2, "error: examples: cannot read it");
}

#[test]
fn commas_between_names_are_not_taken_into_them() {
    Session::new()
        .feed("chat solve", "1\n2\nann, bob\n1\n?:hi ann\n")
        .fails(2, "3:1: found `ann,`, expected names with only spaces");
}
