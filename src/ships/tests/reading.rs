use super::*;

#[test]
fn a_hit_can_tell_the_ship() {
    let rules = rules("3,2", Some((5, 5)), true);
    let hint = hinted(&rules, "C3 hit 3\nD3 hit 2").unwrap();
    assert_eq!((hint.arrangements.to_u128(), hint.probabilities[1][2]), (Some(12), 0.5));
    assert_eq!(hinted(&rules, "C3 hit Cruiser\nD3 HIT destroyer").unwrap(), hint);
    for (name, length) in [("carrier", 5), ("battleship", 4), ("cruiser", 3), ("submarine", 3), ("destroyer", 2)] {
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
    assert_eq!(rules("x x x\n\nx .\nx x", None, true), rules("x.x.x\n\nx.\nxx", None, true));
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
