use serde_json::json;

use crate::{Session, utf16};

#[test]
fn the_referee_scores_and_logs_the_player() {
    let session = Session::new();
    session.write("list", "ab\nac\nad\n");
    let rules = "--words list --lives 2";
    let score =
        session.run(&format!("hangman referee {rules} --json --log log -- ruleout hangman play {rules}")).json();
    assert_eq!(score, json!({"wins": 2, "errors": 3, "lost": ["ad"]}));
    assert!(session.read("log").contains(r#"{"word":"ad","guesses":["b","c"],"misses":2,"won":false}"#));
}

#[test]
fn only_upper_case_end_ends_the_run() {
    let session = Session::new();
    session.write("list", "end\n");
    let script = "___\r\n__d\r\ne_d\r\nend\r\n___\r\nEND\r\nignored";
    for input in [script.as_bytes().to_vec(), utf16(script), script.replace('\n', "").into_bytes()] {
        assert_eq!(session.feed("hangman play --words list", input).ok(), "d\ne\nn\nd\n");
    }
    session.feed("hangman play --words list", "\r\n___\r\n_x_").fails(2, "<stdin>:3:2: found `_x_`");
}

#[test]
fn the_list_defaults_to_the_environment() {
    let session = Session::new();
    session.write("list", "ab\nac\n");
    let output =
        session.command("hangman referee -- ruleout hangman play").env("RULEOUT_WORDS", "list").output().unwrap();
    assert_eq!(output.stdout, b"score is 2, totalerr is 1\n");
}

#[test]
fn a_player_that_stops_is_reported() {
    let session = Session::new();
    session.run("hangman referee -- ruleout --version").fails(1, "the player stopped before END");
    session.run("hangman referee --log absent/log -- ruleout").fails(2, "absent/log: cannot write it");
}

#[test]
fn a_missing_program_is_reported_and_keeps_the_earlier_log() {
    let session = Session::new();
    session.write("log", "earlier");
    for puzzle in ["ships", "hangman"] {
        session.run(&format!("{puzzle} referee --log log -- ./absent")).fails(2, "cannot run `./absent`");
        assert_eq!(session.read("log"), "earlier");
    }
}

#[test]
fn a_saved_strategy_is_played_with_its_own_lives_and_list_only() {
    let session = Session::new();
    let solved = session.run("hangman solve examples/words.txt --lives 3 --out saved --json").json();
    let play = "hangman play --words examples/words.txt --strategy saved";
    let played =
        session.run(&format!("hangman referee --words examples/words.txt --lives 3 --json -- ruleout {play}")).json();
    assert_eq!((&played["wins"], &played["errors"]), (&solved["wins"], &solved["errors"]));
    session.run(&format!("{play} --lives 6")).fails(2, "saved: made for 3 lives, not 6; leave out --lives");
    session.run("hangman play --strategy saved").fails(2, "saved:2:6: found a strategy made for another list");
    session.run("hangman play --strategy examples/words.txt").fails(2, "examples/words.txt:1:1: found `bat`");
}

#[test]
fn skipped_entries_are_reported() {
    let run = Session::new().feed("hangman solve --json", "cat\nr2d2\n");
    assert_eq!(run.err, "warning: <stdin>:2:1: skipped 1 line with a digit or symbol, or no letter: `r2d2`\n");
    assert_eq!(run.json()["words"], 1);
}

#[test]
fn a_piped_list_beats_the_environment() {
    let session = Session::new();
    let piped = std::fs::File::open(session.write("list", "ab\nac\n").0.path().join("list")).unwrap();
    let mut command = session.command("hangman solve --json");
    let output = command.env("RULEOUT_WORDS", "examples/words.txt").stdin(piped).output().unwrap();
    assert!(output.stdout.starts_with(br#"{"lives":6,"words":2,"#));
}

#[test]
fn sides_with_different_lives_are_told_so() {
    let session = Session::new();
    session.write("list", "ab\nac\nad\nae\n");
    session
        .run("hangman referee --words list --lives 3 --timeout 3 -- ruleout hangman play --words list --lives 2")
        .fails(1, "after 2 of 3 lives were lost");
    session.feed("hangman play --words list", "___\n__\n").fails(2, "the same number of lives?");
}

#[test]
fn dashes_are_blanks_where_there_is_no_other() {
    let session = Session::new();
    session.write("list", "cat\ncot\nbat\nx-ray\n");
    let hint = |pattern: &str| session.run(&format!("hangman hint {pattern} --words list --json")).json();
    for (dashed, plain) in [("c-t", "c_t"), ("'c – t'", "c_t"), ("-a-", "_a_"), ("---", "___")] {
        assert_eq!(hint(dashed), hint(plain), "{dashed}");
    }
    assert_eq!(hint("_-ra_")["words"][0], "x-ray");
    assert!(hint("x-ray")["guess"].is_null());
}

#[test]
fn a_blank_that_looks_like_punctuation_is_pointed_out() {
    let session = Session::new();
    session.write("list", "mr\nmrs\nbean\nwho\nthere\n");
    let warns = |pattern: &str| {
        let run = session.run(&format!("hangman hint '{pattern}' --words list --unlisted 0"));
        run.err.contains("that ends a word is read as a blank")
    };
    assert_eq!(["mr. _ean", "who there?", "wh_?"].map(warns), [true; 3]);
    assert_eq!(["mr.", "mr. .ean", "w h .", "who th...", "mr_ _ean"].map(warns), [false; 5]);
}

#[test]
fn hint_uses_the_wide_list_and_the_other_verbs_the_familiar_one() {
    let session = Session::new();
    assert_eq!(session.run("hangman hint 'n_w _ork' --json").json()["words"][0], "new york");
    assert_eq!(session.run("hangman hint actr_ss_s --json").json()["words"][0], "actresses");
    assert_eq!(session.run("hangman hint actr_ss_s --builtin familiar --json").json()["candidates"], 0);
    assert_eq!(session.run("hangman solve --builtin familiar --lives 1 --json").json()["words"], 16_383);
    session.run("hangman hint a_ --builtin wide --words examples/words.txt").fails(2, "cannot be used with");
}

#[test]
fn a_dotless_i_gets_a_warning_that_names_the_flag() {
    let session = Session::new();
    session.write("list", "KIR\nKİR\n");
    let run = session.run("hangman hint kı_ --words list --unlisted 0");
    assert_eq!(run.err.matches("use --language tr").count(), 2, "{run:?}");
    let run = session.run("hangman hint kı_ --words list --unlisted 0 --language tr");
    assert!(run.err.is_empty() && run.out.contains("1 listed word fits: kır"), "{run:?}");
}
