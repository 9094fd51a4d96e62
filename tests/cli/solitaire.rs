use serde_json::json;

use crate::Session;

const OPEN: &str = "fleet 1,1\n... 1\n... 0\n... 1\n1 0 1\n";

#[test]
fn each_puzzle_gets_its_verdict_and_one_past_its_budget_gets_none() {
    let session = Session::new();
    let several = session.feed("ships solitaire --json --count", OPEN).json();
    assert_eq!((&several["verdict"], &several["count"]), (&json!("several"), &json!("2")));
    assert_ne!(several["grid"], several["other"]);
    let none = session.feed("ships solitaire --json", "fleet 2\n.. 1\n.. 1\n1 1").json();
    assert_eq!(none, json!({"case": 1, "verdict": "none", "grid": null}));

    let countless = format!("{}??????????\n\n{OPEN}", "..........?\n".repeat(10));
    let run = session.feed("ships solitaire --count --effort 0.001", countless);
    run.fails(3, "<stdin>:1:1: puzzle 1: the search reached its limit without an answer, so nothing is claimed");
    assert!(run.out.starts_with("Puzzle 2: 2 solutions."), "{run:?}");
}

#[test]
fn a_hint_never_blames_a_given_cell_and_wants_the_same_puzzle() {
    let session = Session::new();
    let hint = "ships solitaire --hint --given examples/solitaire.txt";
    assert_eq!(session.run(&format!("{hint} examples/solitaire-marked.txt --json")).json()["wrong"]["name"], "A1");
    session.feed(hint, OPEN).fails(2, "found another puzzle");
    session
        .feed(hint, session.read("examples/solitaire.txt").replace('@', "o"))
        .fails(2, "found `o` at D3, expected `@`");
}

#[test]
fn composed_puzzles_are_the_same_at_any_thread_count_and_read_back() {
    let session = Session::new();
    let compose = "ships compose --size 8x7 --level expert --count 5 --seed 9";
    let puzzles = session.run(&format!("{compose} --threads 1")).ok();
    assert_eq!(session.run(&format!("{compose} --threads 3")).ok(), puzzles);
    assert_eq!(session.feed("ships solitaire --explain", puzzles).ok().matches("Level: expert.").count(), 5);
    session.run("ships compose --size 4x4 --fleet 4,4,4").fails(2, "does not fit a board of 4x4");
    session.run("ships compose --size 2x2 --level hard --effort 0.001").fails(3, "try a lower --level");
}

#[test]
fn a_sheet_has_every_ship_of_the_fleet_and_replaces_no_other_file() {
    let session = Session::new();
    session.run("ships solitaire examples/solitaire.txt --image sheet.svg").ok();
    // Each of the six ship cells is in the solution, and in the fleet below it.
    assert_eq!(session.read("sheet.svg").matches("<circle").count(), 12);
    session.write("mine.png", "mine").run("ships compose --image mine.png").fails(2, "--force");
    session.run("ships compose --count 25 --image sheet.svg").fails(2, "at most 24 puzzles");
    session.run("ships compose --count 3 --image mine.png --force").ok();
}
