use serde_json::json;

use crate::Session;

#[test]
fn a_piped_host_hides_the_fleet_of_place_and_ends_with_the_last_ship() {
    let (session, rules) = (Session::new(), "--fleet 2 --size 9x9 --style evasive --seed 4");
    let placed = session.run(&format!("ships place {rules}")).ok();
    let (first, second) = placed.lines().last().unwrap().split_once(' ').unwrap();
    let host = format!("ships host {rules}");
    assert_eq!(session.feed(&host, format!("{first}\n{second}\nnonsense\n")).ok(), "hit\nsunk 2\n");
    session.feed(&host, format!("{first}\n{first}\n")).fails(2, "<stdin>:2:1: found a second shot");
}

#[test]
fn a_review_takes_a_game_on_paper_or_a_referees_log_and_no_picture() {
    let (session, review) = (Session::new(), "ships review --fleet 2 --size 4x1 --json");
    let paper = session.feed(review, "1. B1 miss\n2) a1 miss\n3. D1 hit\n4. C1 sunk").json();
    assert_eq!((&paper["impossible"], &paper["costliest"], &paper["hits"]), (&json!(1), &json!([2]), &json!(2)));
    assert_eq!((&paper["shots"][1]["name"], &paper["shots"][1]["best_chance"]), (&json!("A1"), &json!(1.0)));

    session
        .run("ships referee --fleet 2 --size 4x1 --games 3 --log games -- ruleout ships play --fleet 2 --size 4x1")
        .ok();
    assert_eq!(session.run(&format!("{review} games")).ok().lines().count(), 3);
    session.feed(review, ".o..").fails(2, "not a picture");
    session
        .feed(review, "A1 hit\nB1 sunk\nC1 miss")
        .fails(2, "<stdin>:3:1: found `C1`, expected nothing after the last ship");
    session.feed(review, "B1 miss\nC1 miss").fails(2, "<stdin>:2:1: found `C1 miss`, which no arrangement");
    assert!(session.feed("ships review --fleet tetrominoes --effort 0.001", "A1 miss").ok().contains("is an estimate"));
}

#[test]
fn a_piped_hangman_host_prints_patterns_and_names_its_word_apart() {
    let session = Session::new();
    let run =
        session.write("list", "cat\nhat\n").feed("hangman host --words list --shifty --lives 2", "A\na\nc\nc\nt\n");
    assert_eq!((&*run.out, &*run.err), ("___\n_a_\n_a_\n_a_\n_a_\n", "You lost. The word was `hat`.\n"));
    let word = |seed| session.run(&format!("hangman host --seed {seed}")).err;
    assert!(word(1) == word(1) && word(1) != word(2));
}

#[test]
fn a_list_is_printed_as_it_was_read() {
    let session = Session::new();
    session.write("list.csv", "word,count\nCafé,3\nr2d2,1\nNew  York,2\n");
    assert_eq!(session.run("hangman words --words list.csv --ignore-accents").ok(), "café\nnew york\n");
    assert_eq!(session.run("hangman words").ok().lines().count(), 16_383);
}
