use serde_json::json;

use crate::Session;

#[test]
fn a_hint_has_string_counts_and_a_named_shot() {
    let hint = Session::new().feed("ships hint --fleet 2 --json", "ooo\n.xo").json();
    assert_eq!((&hint["arrangements"], &hint["exact"]), (&json!("1"), &json!(true)));
    assert_eq!(hint["counts"], json!([["0", "0", "0"], ["1", "1", "0"]]));
    assert_eq!(hint["shot"], json!({"row": 1, "col": 0, "name": "A2"}));
}

#[test]
fn flags_change_the_rules() {
    let session = Session::new();
    session.write("drawn", "xx\n\nx\n");
    let count =
        |flags: &str, board| session.feed(&format!("ships hint --json {flags}"), board).json()["arrangements"].clone();
    assert_eq!([count("--fleet drawn --size 4x1", ""), count("--fleet 2,1 --no-touch", "....")], ["6", "2"]);
    assert_eq!([count("--fleet 2,1", ".x.."), count("--fleet 2,1 --sinks silent", ".x..")], ["4", "5"]);
}

#[test]
fn what_cannot_be_is_bad_input() {
    let session = Session::new();
    session.run("ships hint --size 4x4").fails(2, "the fleet does not fit a board of 4x4");
    session
        .run("ships place --fleet russian --size 6x6")
        .fails(2, "does not fit a board of 6x6 with no two ships touching");
    session.run("ships play --fleet clasic").fails(2, "'--fleet <FLEET>': found `clasic`");
    session.feed("ships play --fleet 2 --size 2x1", "hit\nmiss").fails(2, "<stdin>:2:1: found `miss` at B1");
    session.run("ships hint --image map.gif").fails(2, "ends in .svg or .png");
}

#[test]
fn the_referee_and_the_player_agree_under_every_rule() {
    let session = Session::new();
    for rules in ["--fleet 3,2 --size 5x4", "--fleet 2,1,1 --size 4x4 --no-touch --sinks silent"] {
        let score =
            session.run(&format!("ships referee --games 30 --json {rules} -- ruleout ships play {rules}")).json();
        let lengths = score["histogram"].as_object().unwrap().iter();
        let shots: u64 = lengths.map(|(shots, games)| shots.parse::<u64>().unwrap() * games.as_u64().unwrap()).sum();
        assert_eq!(score["games"], 30);
        // The JSON reader may round a float's last bit the other way.
        assert!((30.0 * score["mean"].as_f64().unwrap() - shots as f64).abs() < 1e-9, "{score}");
    }
}

#[test]
fn a_hint_says_why_it_passes_over_a_likelier_cell() {
    let hint = |flags: &str| Session::new().feed(&format!("ships hint {flags}"), "B2 miss\nE3 hit\n").out;
    assert!(hint("").contains("is likelier, at 4") && !hint("--policy greedy").contains("likelier"), "{}", hint(""));
}

#[test]
fn a_sinking_may_be_told_as_a_hit_too() {
    let hint = |report: &str| Session::new().feed("ships hint --json", format!("A1 hit\nA2 {report}\n")).json();
    assert_eq!([hint("hit, sunk 2"), hint("hit and sunk")], [hint("sunk 2"), hint("sunk")]);
}

#[test]
fn a_seed_fixes_the_placement() {
    let place = |seed| Session::new().run(&format!("ships place --json {seed}")).json();
    assert_eq!(place("--seed 3"), place("--seed 3"));
    assert_ne!(place(""), place(""));
}

#[test]
fn a_history_is_made_if_missing_and_never_overwritten_if_unreadable() {
    let session = Session::new();
    let play = "ships play --fleet 1 --size 1x1 --opponent person --history";
    session.feed(&format!("{play} new"), "sunk\nsunk 1\nEND").ok();
    assert_eq!(session.read("new").lines().count(), 3);
    for (contents, expected) in [
        ("my notes", "old:1:1: found `my notes`, expected `ruleout ships history 1`"),
        ("ruleout ships history 7\n", "old:1:23: found `7`"),
        ("ruleout ships history 1\n1x1 touching announced 1: A1 miss\n", "old:2:1: found a game that is not over"),
    ] {
        session.write("old", contents).feed(&format!("{play} old"), "sunk\n").fails(2, expected);
        assert_eq!(session.read("old"), contents);
    }
    session.run(&format!("{play} nowhere/new")).fails(2, "nowhere/new: cannot write it");
    session.run("ships hint --opponent person --history missing").fails(2, "missing: cannot read it");
    let unused = session.run("ships hint --fleet 1 --size 1x1 --opponent random --history new");
    assert!(unused.status == 0 && unused.err.contains("use --opponent person"), "{unused:?}");
}

#[test]
fn a_referee_replays_placed_and_logged_fleets() {
    let session = Session::new();
    let rules = "--fleet 3,2 --size 5x4 --sinks named";
    let fleets = session.run(&format!("ships place {rules} --style evasive --count 4 --seed 1 --json")).ok();
    session.write("fleets", &fleets);
    let referee =
        |flags: &str| session.run(&format!("ships referee {rules} --json {flags} -- ruleout ships play {rules}"));
    let score = referee("--fleets fleets --log log").json();
    assert_eq!((&score["games"], &referee("--fleets log").json()), (&4.into(), &score));
    let log = session.read("log");
    let ships = |line| serde_json::from_str::<serde_json::Value>(line).unwrap()["ships"].clone();
    assert!(log.lines().map(ships).eq(fleets.lines().map(ships)) && log.contains(" hit 3\""), "{log}");

    referee("--fleets fleets --games 5").fails(2, "--games 5: expected at most the 4 of fleets");
    referee("--fleets fleets --log fleets").fails(2, "this is an input");
    let ship =
        |row: u8, length: u8| (0..length).map(|col| serde_json::json!({"row": row, "col": col})).collect::<Vec<_>>();
    for (ships, expected) in [
        (vec![ship(0, 3)], "bad:1:1: found 1 ships, expected the fleet's 2"),
        (vec![ship(0, 3), ship(0, 2)], "bad:1:1: ship 1, counted from 0, lies on an earlier one"),
        (vec![ship(0, 3), ship(1, 3)], "bad:1:1: ship 1, counted from 0, is off the board or is not one"),
    ] {
        session.write("bad", serde_json::json!({ "ships": ships }).to_string());
        referee("--fleets bad").fails(2, expected);
    }
    session.write("bad", &fleets[..fleets.len() - 9]);
    referee("--fleets bad").fails(2, "bad:4:");
}

#[test]
fn a_history_is_read_as_it_was_written_whatever_the_encoding_of_other_input() {
    let hint = |flags: &str| {
        let run =
            format!("ships hint --fleet 2 --size 3x3 --opponent person --history examples/opponent.history {flags}");
        Session::new().run(&run).ok()
    };
    assert_eq!(hint("--encoding utf-16le"), hint(""));
}

#[test]
fn a_history_alone_is_used() {
    let session = Session::new();
    let hint = |flags: &str| session.run(&format!("ships hint examples/battleship.txt --json {flags}"));
    let history = "--history examples/opponent.history";
    assert_eq!(hint(history), hint(&format!("{history} --opponent person")));
    assert_ne!(hint(history).json()["shot"], hint("").json()["shot"]);
    assert_eq!(hint(&format!("{history} --opponent random")).out, hint("").out);
    assert!(hint(&format!("{history} --size 9x9")).err.contains("no earlier game had this size"));

    let play = |flags: &str| session.feed(&format!("ships play {flags}"), "miss\n".repeat(8)).ok();
    assert_eq!(play("--history new"), play("--opponent person"));
    assert_ne!(play("--history new"), play(""));
}

#[test]
fn a_player_is_told_ships_by_either_edition_s_names() {
    let play = |reports: &str| Session::new().feed("ships play --fleet 3,2 --size 5x5", reports);
    assert_eq!(play("hit Patrol Boat\nhit destroyer\n").ok(), play("hit 2\nhit 3\n").ok());
    play("hit destroyer\n").fails(2, "<stdin>:1:1: found a destroyer");
}
