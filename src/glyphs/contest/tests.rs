use rand::prelude::*;

use super::{read, solve};
use crate::glyphs::Connectivity;
use crate::glyphs::tests::{plain_shapes, random_grid};
use crate::testing::for_seeds;
use crate::text::Text;

#[test]
fn hex_of_either_case_gives_the_same_picture() {
    for_seeds(60, |rng| {
        let mut grid = random_grid(rng);
        let digits = grid[0].len().div_ceil(4);
        let mut input = format!("{} {digits}\n", grid.len());
        for row in &mut grid {
            row.resize(4 * digits, false);
            let gap = if rng.random_bool(0.2) { " " } else { "" };
            for pixels in row.chunks(4) {
                let digit = pixels.iter().fold(0, |digit, &ink| 2 * digit + u8::from(ink));
                input += &if rng.random() { format!("{digit:x}{gap}") } else { format!("{digit:X}{gap}") };
            }
            input += "\n";
        }
        let text = Text::new("f", input);
        assert_eq!(read(&text).next().unwrap().unwrap().shapes(), plain_shapes(&grid, Connectivity::Eight));
    });
}

fn solved(input: &str) -> Result<Vec<String>, String> {
    let text = Text::new("f", input);
    read(&text).map(|picture| solve(&picture?)).collect::<Result<_, _>>().map_err(|error| error.to_string())
}

#[test]
fn each_number_of_holes_has_its_code() {
    let ladders = ["800", "e00", "f80", "fe0", "ff8", "ffe"].iter().zip(["800", "a00", "a80", "aa0", "aa8", "aaa"]);
    let input: String = ladders.map(|(rail, rungs)| format!("3 3\n{rail}\n{rungs}\n{rail}\n")).collect();
    assert_eq!(solved(&(input + "1 1\n0\n1 1\na")).unwrap(), ["W", "A", "K", "J", "S", "D", "", "WW"]);
}

#[test]
fn bad_input_names_the_place_and_cause() {
    for (input, expected) in [
        (
            "3 5\n\n0fff8\n0aaa8\n0fff8",
            "3:2: found a shape with 6 holes that starts at pixel x=4, y=0, expected a sign, which has at most 5",
        ),
        ("2 2\nff\nf", "3:2: found a row of 1 hex digit, expected 2"),
        ("2 2\nff\n", "3:1: found the end of the input, expected row 2 of 2"),
        ("0 2", "1:1: found `0 2`, expected a size of at least 1 by 1, and at most 2^31 pixels"),
        ("99999 99999", "1:1: found `99999 99999`, expected a size of at least 1 by 1, and at most 2^31 pixels"),
    ] {
        assert_eq!(solved(input), Err(format!("f:{expected}")));
    }
}
