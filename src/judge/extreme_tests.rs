//! The kinds `limits` and `worst`. That slow programs fail on `worst` is for the end-to-end suite to show.

use std::collections::{BTreeMap, BTreeSet};

use super::Contest::*;
use super::*;
use crate::text::Text;

fn legal(contest: Contest, kind: &str, seed: u64) -> (String, String) {
    let input = contest.generate(Some(kind), Size::Small, seed).unwrap();
    contest.validate("in", input.as_bytes()).unwrap_or_else(|error| panic!("{contest:?} {kind} {seed}: {error}"));
    let output = contest.answer(&Text::new("in", &input[..])).unwrap();
    (input, output)
}

/// The values that each quantity of a statement was seen to take.
#[derive(Default)]
struct Seen(BTreeMap<&'static str, BTreeSet<usize>>);

impl Seen {
    fn note(&mut self, quantity: &'static str, value: usize) -> usize {
        self.0.entry(quantity).or_default().insert(value);
        value
    }

    fn count(&mut self, quantity: &'static str, word: Option<&str>) -> usize {
        self.note(quantity, word.unwrap().parse().unwrap())
    }
}

/// `measure` reads an input and its output. Each bound is a quantity, its least value and its greatest.
fn assert_reached(contest: Contest, measure: fn(&str, &str, &mut Seen), bounds: &[(&str, usize, usize)]) {
    let mut seen = Seen::default();
    for seed in 5..9 {
        let (input, output) = legal(contest, "limits", seed);
        measure(&input, &output, &mut seen);
    }
    for &(quantity, least, most) in bounds {
        let values = &seen.0[quantity];
        assert_eq!((values.first(), values.last()), (Some(&least), Some(&most)), "{quantity}");
    }
}

#[test]
fn limits_reach_each_bound_of_ships() {
    let measure = |input: &str, _: &str, seen: &mut Seen| {
        for game in input.strip_suffix("0 0\n").unwrap().split_terminator("\n\n") {
            let mut size = game.split_whitespace();
            seen.count("w", size.next());
            seen.count("h", size.next());
            seen.note("hits", game.matches('x').count());
            seen.note("misses", game.matches('o').count());
            seen.note("unshot", game.matches('.').count());
        }
    };
    assert_reached(
        Ships,
        measure,
        &[("w", 2, 16), ("h", 2, 16), ("hits", 0, 28), ("misses", 0, 228), ("unshot", 0, 256)],
    );
}

#[test]
fn limits_reach_each_bound_of_codenames() {
    let measure = |input: &str, output: &str, seen: &mut Seen| {
        let mut lines = input.lines();
        for _ in 0..seen.count("n", lines.next()) {
            seen.note("letters", lines.next().unwrap().len());
        }
        for _ in 0..seen.count("q", lines.next()) {
            let board: String = lines.by_ref().take(5).collect();
            for colour in ["r", "b", "n"] {
                seen.note(if colour == "n" { "neutral" } else { colour }, board.matches(colour).count());
            }
        }
        for (_, guesses) in output.lines().filter_map(|line| line.split_once(' ')) {
            seen.count("g", Some(guesses));
        }
    };
    let covered = [("r", 1, 9), ("b", 1, 8), ("neutral", 0, 7)];
    assert_reached(
        Codenames,
        measure,
        &[&[("n", 1, 100_000), ("q", 1, 100_000), ("letters", 1, 30), ("g", 1, 9)], &covered[..]].concat(),
    );
}

#[test]
fn limits_reach_each_bound_of_glyphs() {
    let measure = |input: &str, _: &str, seen: &mut Seen| {
        for picture in crate::glyphs::read(&Text::new("in", input)).map(Result::unwrap) {
            seen.note("H", picture.size().1);
            seen.note("W", picture.size().0 / 4);
            seen.note("signs", picture.shapes().len());
            for sign in picture.shapes() {
                seen.note("holes", sign.holes);
                seen.note("pixels", sign.area as usize);
            }
        }
    };
    assert_reached(
        Glyphs,
        measure,
        &[("H", 1, 200), ("W", 1, 50), ("holes", 0, 5), ("pixels", 2, 40_000), ("signs", 1, 6700)],
    );
}

#[test]
fn limits_reach_each_bound_of_chat() {
    let measure = |input: &str, _: &str, seen: &mut Seen| {
        let mut lines = input.lines();
        for _ in 0..seen.count("t", lines.next()) {
            seen.count("n", lines.next());
            for name in lines.next().unwrap().split(' ') {
                seen.note("name", name.len());
            }
            for _ in 0..seen.count("m", lines.next()) {
                seen.note("text", lines.next().unwrap().split_once(':').unwrap().1.len());
            }
        }
    };
    assert_reached(Chat, measure, &[("t", 1, 10), ("n", 1, 100), ("m", 1, 100), ("name", 1, 10), ("text", 1, 100)]);
}

#[test]
fn extreme_inputs_are_legal_and_their_answers_are_mixed() {
    for (contest, answers, seeds) in [
        (Ships, ["yes.", "no."], 6),
        (Codenames, [" 2", "IMPOSSIBLE"], 1),
        (Glyphs, ["W", "A"], 3),
        (Chat, [":", "Impossible"], 20),
    ] {
        for kind in Contest::EXTREME_KINDS {
            let outputs: String = (0..seeds).map(|seed| legal(contest, kind, seed).1).collect();
            assert!(
                contest == Codenames && kind == "limits" || answers.iter().all(|answer| outputs.contains(answer)),
                "{contest} {kind}"
            );
        }
    }
}

#[test]
fn the_size_of_ships_can_be_written_either_way() {
    let [usual, turned] = [Ships, ShipsHeightFirst].map(|contest| legal(contest, "narrow", 0));
    let size = |input: &str| input.split_whitespace().take(2).map(str::to_owned).collect::<Vec<_>>();
    assert!(size(&usual.0).iter().eq(size(&turned.0).iter().rev()) && usual.1 == turned.1);
    assert!(
        Ships.validate("in", turned.0.as_bytes()).is_err()
            && ShipsHeightFirst.validate("in", usual.0.as_bytes()).is_err()
    );
}
