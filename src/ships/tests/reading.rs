use super::*;

#[test]
fn a_hit_can_tell_the_ship() {
    let rules = rules("3,2", Some((5, 5)), true);
    let hint = hinted(&rules, "C3 hit 3\nD3 hit 2").unwrap();
    assert_eq!((hint.arrangements.to_u128(), hint.probabilities[1][2]), (Some(12), 0.5));
    assert_eq!(hinted(&rules, "C3 hit Cruiser\nD3 HIT destroyer").unwrap(), hint);
    for (name, length) in [("carrier", 5), ("battleship", 4), ("cruiser", 3), ("submarine", 3), ("patrol boat", 2)] {
        assert_eq!(format!("sunk {name}").parse(), Ok(Report::Sunk(Some(length))));
    }
}

#[test]
fn a_cell_may_be_written_row_first_but_only_in_latin_letters() {
    for log in ["B7 miss", "7B miss", "b-7 miss", "7-b miss"] {
        assert_eq!(hinted(&Rules::default(), log).unwrap().arrangements.to_u128(), Some(12_372_820_220), "{log}");
    }
    for name in ["", "B", "7", "-7B", "B--7", "B+7", "0B", "7BB", "B7B"] {
        assert!(name.parse::<Cell>().is_err(), "{name}");
    }
    for (input, expected) in [
        ("В7 miss", "f:1:1: found `В7`, whose `В` is a Cyrillic letter"),
        ("7ж мимо", "f:1:1: found `7ж`, whose `ж` is a Cyrillic letter"),
        ("A1 miss\nΒ2 miss", "f:2:1: found `Β2`, whose `Β` is a Greek letter"),
        (
            "к1 miss",
            "f:1:1: found `к1`, whose `к` is a Cyrillic letter, expected a column in Latin letters: A for the first, B for the second, and so J for a Russian board's К",
        ),
        ("..х.", "f:1:3: found `х`, which is a Cyrillic letter"),
    ] {
        let error = hinted(&Rules::default(), input).unwrap_err().to_string();
        assert!(error.starts_with(expected), "{error}");
    }
}

#[test]
fn positions_and_fleets_read_alike_however_they_are_written() {
    let read = |input| hinted(&rules("2,1", Some((3, 2)), true), input).unwrap();
    for input in ["3 2\nX . O\n. . .\n0 0", "2x3\nx,.,o\n.,.,.", "a1 HIT\nC1 miss", "A1,hit\n,\n\"C1\";\"miss\""] {
        assert_eq!(read(input), read("x.o\n..."), "{input}");
    }
    assert_eq!(rules("xxx x\n    x\n\n# . . .\n# . . .\n# . . .", None, true), rules("2, 3,3", None, true));
}

#[test]
fn bad_input_names_the_likely_mistake() {
    for (input, expected) in [
        (
            "A1 miss\nB1 hit\nC1 miss\nB2 miss\nC3 miss",
            "f:4:1: found `B2 miss`, which no arrangement of the fleet gives",
        ),
        ("A1 hit\nA2 sunk 3", "f:2:1: found `A2 sunk 3`"),
        ("A1 hit\nA1 hit", "f:2:1: found a second shot at A1"),
        ("D1 hit", "f:1:1: found `D1`, expected a cell from A1 to C3"),
        ("A1 splash", "f:1:4: found `splash`, expected `miss`"),
        (
            "...\n.#x\n...",
            "f:2:3: found a picture that no arrangement of the fleet fits, expected a change: `#` at C2 would mend it",
        ),
        ("x.x\n...\nx.x", "f:1:1: found a picture that no arrangement of the fleet fits, expected another fleet"),
        ("...\n..", "f:2:3: found a row of 2 cells, expected 3, as above"),
        ("....", "f:1:1: found a picture of 4x1, expected 3x3, as the chosen size says"),
    ] {
        let error = hinted(&rules("2", Some((3, 3)), true), input).unwrap_err().to_string();
        assert!(error.starts_with(expected), "{error}");
    }
}

#[test]
fn every_row_of_a_spaced_fleet_is_read_as_spaced() {
    let tee = rules("x x x\n. x .", Some((3, 2)), true);
    assert_eq!(tee, rules("xxx\n.x.", Some((3, 2)), true));
    assert_eq!(hinted(&tee, "").unwrap().arrangements.to_u128(), Some(2));
    assert_eq!(rules("x x x\n\nx .\nx x", None, true), rules("xxx\n\nx.\nxx", None, true));
}

#[test]
fn plain_values_make_what_text_does() {
    let fleet: Fleet = "tetrominoes".parse().unwrap();
    assert_eq!(Fleet::shaped(fleet.ships()).unwrap().kinds, fleet.kinds);
    assert_eq!(Fleet::straight([3, 27]), Err(Mistake::Ship(1)));
    assert_eq!(Fleet::straight([]), Err(Mistake::ShipCount(0)));
    assert_eq!(Fleet::shaped([[Cell { row: 0, col: 0 }, Cell { row: 1, col: 1 }]]), Err(Mistake::Ship(0)));

    let rules = rules("2,1", None, true);
    let marks = [vec![Mark::Hit, Mark::Unshot], vec![Mark::Miss, Mark::Sunk]];
    assert_eq!(Position::from_marks(&marks, &rules).ok(), Position::read(&Text::new("f", "x.\no#"), &rules).ok());
    assert_eq!(Position::from_marks(&[&marks[0][..], &[]], &rules), Err(Mistake::RaggedRow(1)));
    assert_eq!(Position::from_marks(&marks, &Rules { announced: false, ..rules }), Err(Mistake::SilentSinking));
}

#[test]
fn a_destroyer_has_the_length_of_the_edition_that_the_log_tells() {
    let read = |log: &str| Position::read(&Text::new("f", log.replace(", ", "\n")), &Rules::default());
    let error = read("C3 hit, C4 hit, C5 sunk destroyer").unwrap_err().to_string();
    assert!(error.starts_with("f:3:1: found a destroyer, which has 2 cells in the older"), "{error}");
    assert!(read("C3 hit destroyer").is_err() && "sunk destroyer".parse::<Report>().is_err());
    for (named, numbered) in [
        ("C3 hit, C4 hit, C5 sunk destroyer 3", "C3 hit, C4 hit, C5 sunk 3"),
        ("C3 hit, C4 hit, C5 sunk destroyer, H1 hit Patrol Boat", "C3 hit, C4 hit, C5 sunk 3, H1 hit 2"),
        ("C3 hit, C4 hit, C5 sunk destroyer, H1 hit cruiser", "C3 hit, C4 hit, C5 sunk 2, H1 hit 3"),
        ("C4 hit, C5 sunk destroyer", "C4 hit, C5 sunk 2"),
        ("C3 hit, C5 hit, C4 sunk destroyer, A1 hit, A2 sunk 2", "C3 hit, C5 hit, C4 sunk 3, A1 hit, A2 sunk 2"),
        // Where no edition fits, the one is taken under which the slip comes later.
        ("A1 hit, A2 sunk 2, C3 hit destroyer, J9 sunk", "A1 hit, A2 sunk 2, C3 hit 3, J9 sunk"),
    ] {
        assert_eq!(read(named).unwrap(), read(numbered).unwrap(), "{named}");
    }
}

#[test]
fn a_player_remembers_the_edition_until_that_report_is_taken_back() {
    let mut player = Player::new(&Rules::default(), Policy::Greedy, Budget::default()).unwrap();
    let hear = |player: &mut Player, cell: &str, words| player.hear(Some(cell.parse().unwrap()), words);
    hear(&mut player, "A1", "hit patrol boat").unwrap();
    hear(&mut player, "E5", "hit destroyer").unwrap();
    assert_eq!(player.position().shots().last().unwrap().1, Report::NamedHit(3));
    assert!(player.undo() && player.undo());
    assert_eq!(hear(&mut player, "E5", "hit destroyer"), Err(Mistake::UnknownEdition.into()));
    hear(&mut player, "E5", "hit").unwrap();
    hear(&mut player, "E6", "sunk destroyer").unwrap();
    assert_eq!(player.position().shots().last().unwrap().1, Report::Sunk(Some(2)));
}

#[test]
fn a_board_may_have_its_labels_and_be_a_table() {
    let rules = rules("3,2", None, true);
    let clean = hinted(&rules, ".o...\n.x...\n...o.\n.....").unwrap();
    assert_eq!(clean.arrangements.to_u128(), Some(78));
    for board in [
        "  A B C D E\n1 . o . . .\n2 . x . . .\n3 . . . o .\n4 . . . . .",
        "  abcde\n1 .o...\n2 .x...\n3 ...o.\n4 .....",
        "A B C D E\n. o . . .\n. x . . .\n. . . o .\n. . . . .",
        "1 .o...\n2 .x...\n3 ...o.\n4 .....",
        "| |A|B|C|D|E|\n|---|:-:|-|-|-|-|\n|1|.|o|.|.|.|\n|2|.|x|.|.|.|\n|3|.|.|.|o|.|\n|4|.|.|.|.|.|",
        "| Row | A | B | C | D | E |\n|-|-|-|-|-|-|\n| 1 | | o | | | |\n| 2 | | x | | | |\n| 3 | | | | o | |\n| 4 | | | | | |",
        "| | | | | |\n|-|-|-|-|-|\n|.|o|.|.|.|\n|.|x|.|.|.|\n|.|.|.|o|.|\n|.|.|.|.|.|",
        ",A,B,C,D,E\n1,,o,,,\n2,,x,,,\n3,,,,o,\n4,,,,,",
        "\tA\tB\tC\tD\tE\n1\t\to\t\t\t\n2\t\tx\t\t\t\n3\t\t\t\to\t\n4\t\t\t\t\t",
        ",,\n,.,o,.,.,.,\n,.,x,.,.,.,\n,.,.,.,o,.,\n,.,.,.,.,.,",
        // The boxed game's board has its letters down the side.
        "  1 2 3 4\nA . . . .\nB o x . .\nC . . . .\nD . . o .\nE . . . .",
    ] {
        assert_eq!(hinted(&rules, board).as_ref(), Ok(&clean), "{board}");
    }
    for (board, expected) in [
        ("  A B C\n1 . . .\n3 . . .", "f:3:1: found `3`, expected the label `2`"),
        ("  A B C\n1 . .\n2 . .", "f:2:6: found a row of 2 cells, expected 3"),
        ("x,,\n,o,\n,,x", "f:1:3: found an empty cell"),
        ("x,,.\n.,,.", "f:1:3: found an empty cell"),
    ] {
        let error = hinted(&rules, board).unwrap_err().to_string();
        assert!(error.starts_with(expected), "{error}");
    }
    let error = hinted(&super::rules("x..\nxxx", None, true), "  1 2 3\nA . . .\nB . . .").unwrap_err();
    assert!(error.to_string().contains("would mirror the ships"), "{error}");
}

#[test]
fn a_log_may_be_a_table_with_a_heading() {
    let read = |log: &str| Position::read(&Text::new("f", log), &Rules::default());
    for log in ["cell,result\nB7,miss\n1A,hit", "| Shot | Report |\n|---|---|\n| B7 | miss |\n| A1 | hit |"] {
        assert_eq!(read(log).unwrap(), read("B7 miss\nA1 hit").unwrap());
    }
    assert!(read("BB miss\nA1 hit").is_err());
}

#[test]
fn a_fleet_may_be_listed_or_spaced_out() {
    let read = |drawn: &str| Fleet::read(&Text::new("f", drawn));
    for (drawn, lengths) in [
        ("xxxxx\nxxxx\nxxx\nxxx\nxx", "classic"),
        ("  xx\n  xxx\n  xxxx\n\n.", "4,3,2"),
        ("x x x x\n\nx x x\n\nx x", "4,3,2"),
        ("x x x x   x x x  x x", "4,3,2"),
        ("xxx\n\nxx xx\n\nx x x", "3,2,2,1,1,1"),
        ("x\nx\nx\n\nx\nx", "3,2"),
    ] {
        assert_eq!(read(drawn), Ok(lengths.parse().unwrap()), "{drawn}");
    }
    assert_eq!(read("x x x\n  x\n\nx .\nx x"), read("xxx\n.x.\n\nx.\nxx"));
    for drawn in ["xxx\nxx", "xxxx\nxxx xxx\nxx xx xx", "xx\nxx", "xxxx\n\nxxx\nxxx", "x x x\nx x x\nx x\nx", "x x x"] {
        assert!(read(drawn).unwrap_err().message().contains("that could be"), "{drawn}");
    }
    for (drawn, ships) in [("xxx\nxx.", 1), ("xx.\nxx.", 1), ("xx\nxx\n\n.", 1), ("xx\nxx\n\n x\nxxx", 2)] {
        assert_eq!(read(drawn).unwrap().ships().count(), ships, "{drawn}");
    }
}
