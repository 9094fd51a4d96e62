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
    session.run("ships play --fleet clasic").fails(2, "--fleet: found `clasic`");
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
        assert_eq!((&score["games"], score["mean"].as_f64()), (&json!(30), Some(shots as f64 / 30.0)));
    }
}

#[test]
fn a_seed_fixes_the_placement() {
    let place = |seed| Session::new().run(&format!("ships place --json {seed}")).json();
    assert_eq!(place("--seed 3"), place("--seed 3"));
    assert_ne!(place(""), place(""));
}
