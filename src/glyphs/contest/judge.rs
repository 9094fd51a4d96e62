//! Glyphs as a contest: its promises and its checker.

use std::io::{self, Write};

use rand_chacha::ChaCha8Rng;

use super::generate::{self, MOST_DIGITS, MOST_ROWS};
use super::{Picture, explain, extremes, read, solve};
use crate::contest::{Case, Extremes, IN_MEMORY, Kind, Output, Puzzle, Size, Stop, Strict};
use crate::text::{InputError, Text};

pub(crate) struct Judge;

impl Judge {
    /// Writes the answer for a picture, counted from 1.
    pub(crate) fn write_answer(out: &mut impl Write, case: usize, codes: &str) -> io::Result<()> {
        writeln!(out, "Case {case}: {codes}")
    }
}

impl Puzzle for Judge {
    fn kinds(&self) -> &'static [Kind] {
        generate::KINDS
    }

    fn generate(&self, kind: &str, size: Size, rng: &mut ChaCha8Rng) -> Vec<Case> {
        (0..size.pick(1..=3, 12, rng)).map(|case| vec![generate::picture(kind, size, case, rng)]).collect()
    }

    fn extremes(&self) -> Extremes {
        extremes::EXTREMES
    }

    fn write(&self, cases: &[Case]) -> String {
        let picture = |case: &Case| {
            format!("{} {}\n{}\n", case[0].len(), case[0].first().map_or(0, String::len), case[0].join("\n"))
        };
        cases.iter().map(picture).collect::<String>() + "0 0\n"
    }

    fn validate(&self, input: &mut Strict) -> Result<Vec<Case>, InputError> {
        let mut cases = Vec::new();
        while cases.is_empty() || !input.closes() {
            let [height, width] = input
                .numbers([("the height (or the closing `0 0`)", 1..=MOST_ROWS), ("the width", 1..=MOST_DIGITS)])?;
            cases.push(vec![input.words(height, "a row of hex digits", width..=width, |c| c.is_ascii_hexdigit())?]);
        }
        input.end()?;
        for picture in read(input.text) {
            check_signs(&picture?)?;
        }
        Ok(cases)
    }

    fn is_grid(&self) -> bool {
        true
    }

    fn simpler(&self, _: usize, digit: char) -> String {
        let value = digit.to_digit(16).unwrap_or(0);
        // Whitens all four pixels, or any one.
        [0b1111, 0b1000, 0b0100, 0b0010, 0b0001]
            .into_iter()
            .filter(|bits| value & bits != 0)
            .filter_map(|bits| char::from_digit(value & !bits, 16))
            .collect()
    }

    fn answer(&self, input: &Text, out: &mut Vec<u8>) -> Result<(), InputError> {
        for (case, picture) in (1..).zip(read(input)) {
            Self::write_answer(out, case, &solve(&picture?)?).expect(IN_MEMORY);
        }
        Ok(())
    }

    fn check(&self, input: &Text, output: &mut Output) -> Result<(), Stop> {
        for codes in read(input).map(|picture| solve(&picture?)).collect::<Result<Vec<_>, _>>()? {
            output.case += 1;
            let (line, rest) = output.headed(&format!("Case {}:", output.case))?;
            if let Some(extra) = rest.get(1) {
                return Err(Stop::Malformed(line.unexpected(extra, "the codes as one word")));
            }
            let said = rest.first().copied().unwrap_or(line.end());
            if said != codes {
                return Err(Stop::Wrong(line.unexpected(said, format_args!("`{codes}`"))));
            }
        }
        Ok(())
    }

    fn explain(&self, input: &Text, case: usize) -> Option<String> {
        Some(explain(&read(input).nth(case - 1)?.ok()?).ok()?.to_string())
    }
}

fn check_signs(picture: &Picture) -> Result<(), InputError> {
    solve(picture)?;
    let (width, height) = picture.size();
    let is_diagonal = |&(x, y): &(usize, usize)| {
        let [a, b, c, d] = [(x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)].map(|(x, y)| picture.is_black(x, y));
        a == d && b == c && a != b
    };
    if let Some((x, y)) = (0..height - 1).flat_map(|y| (0..width - 1).map(move |x| (x, y))).find(is_diagonal) {
        return Err(picture.error(
            x,
            y,
            "black pixels that meet only at a corner",
            "them to share a side, or not to touch",
        ));
    }
    let shapes = picture.shapes();
    for shape in &shapes {
        let (x, y) = (shape.first_x as usize, shape.bounds[1] as usize);
        if shape.area == 1 {
            return Err(picture.error(x, y, "a lone black pixel", "a black one beside, above or below it"));
        }
        if shape.parent.is_some() {
            return Err(picture.error(x, y, "a sign inside another", "each on the background"));
        }
    }
    if shapes.is_empty() { Err(picture.error(0, 0, "a picture with no sign", "at least one")) } else { Ok(()) }
}
