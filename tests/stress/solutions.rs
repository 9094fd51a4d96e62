//! Contest solutions that share no code with ruleout. Each is right unless it is given a mistake to make.

use std::collections::{BTreeSet, HashSet};
use std::str::Lines;

pub fn solve(puzzle: &str, mistake: &str, input: &str) -> String {
    let input = input.replace("\n\n", "\n");
    let lines = &mut input.lines();
    match puzzle {
        "ships" => {
            (1..).map_while(|case| Some(format!("Game #{case}\n{}\n\n", ships(&grid(lines, 1)?, mistake)))).collect()
        }
        "glyphs" => {
            (1..).map_while(|case| Some(format!("Case {case}: {}\n", glyphs(&grid(lines, 0)?, mistake)))).collect()
        }
        "chat" => (0..count(lines)).map(|_| chat(lines, mistake)).collect(),
        _ => {
            let words: Vec<&str> = (0..count(lines)).filter_map(|_| lines.next()).collect();
            (0..count(lines)).map(|_| codenames(&words, &lines.take(5).collect::<String>(), mistake)).collect()
        }
    }
}

fn count(lines: &mut Lines) -> usize {
    lines.next().unwrap().parse().unwrap()
}

fn grid<'a>(lines: &mut Lines<'a>, height_at: usize) -> Option<Vec<&'a str>> {
    let height: usize = lines.next()?.split(' ').nth(height_at)?.parse().ok()?;
    (height > 0).then(|| lines.take(height).collect())
}

type Layout = BTreeSet<(i32, i32)>;

fn ships(rows: &[&str], mistake: &str) -> &'static str {
    let cells = |rows: &[&str], wanted: &str| -> Layout {
        (0..)
            .zip(rows)
            .flat_map(|(y, row)| (0..).zip(row.chars()).filter(|(_, c)| wanted.contains(*c)).map(move |(x, _)| (y, x)))
            .collect()
    };
    let (hits, open) = (cells(rows, "x"), cells(rows, "x."));
    let places = ["xx/xx", "xx./.xx", ".xx/xx.", "x../xxx", "..x/xxx", ".x./xxx", "xxxx"].map(|ship| {
        let (mut shape, mut places) = (cells(&ship.split('/').collect::<Vec<_>>(), "x"), BTreeSet::<Layout>::new());
        for turn in 0..if mistake == "mirrored" { 8 } else { 4 } {
            shape = shape.iter().map(|&(y, x)| if turn == 4 { (x, y) } else { (x, -y) }).collect();
            let (top, left) = *shape.first().unwrap();
            let moved = open
                .iter()
                .map(|(y, x)| shape.iter().map(|cell| (cell.0 + y - top, cell.1 + x - left)).collect::<Layout>());
            places.extend(moved.filter(|place| place.is_subset(&open)));
        }
        places
    });
    let options: Vec<_> =
        places.iter().enumerate().flat_map(|(ship, places)| places.iter().map(move |place| (ship, place))).collect();
    let mut tilings = Vec::new();
    lay(&Layout::new(), &hits, &options, &mut tilings);
    if mistake != "tilings-counted" {
        tilings = BTreeSet::from_iter(tilings).into_iter().collect();
    }
    let wins = match mistake {
        "counts-only" => tilings.len() <= 2,
        _ => wins(&tilings.iter().collect::<Vec<_>>(), mistake != "no-miss"),
    };
    if wins { "yes." } else { "no." }
}

/// Stops once there are too many layouts to tell apart.
fn lay(taken: &Layout, hits: &Layout, options: &[(usize, &Layout)], found: &mut Vec<Layout>) {
    if hits.difference(taken).count() + taken.len() > 28 || found.iter().collect::<HashSet<_>>().len() > 29 {
        return;
    }
    if taken.len() == 28 {
        return found.push(taken.clone());
    }
    let through = |hit| options.iter().filter(|(_, place)| place.contains(hit)).collect::<Vec<_>>();
    let first_ship = || options.iter().filter(|(ship, _)| *ship == options[0].0).collect();
    for (ship, place) in hits.difference(taken).map(through).min_by_key(Vec::len).unwrap_or_else(first_ship) {
        let rest: Vec<_> =
            options.iter().copied().filter(|other| other.0 != *ship && other.1.is_disjoint(place)).collect();
        lay(&(taken | *place), hits, &rest, found);
    }
}

fn wins(layouts: &[&Layout], may_miss: bool) -> bool {
    let safe = layouts
        .iter()
        .flat_map(|layout| layout.iter())
        .find(|cell| layouts.iter().filter(|layout| !layout.contains(cell)).count() == 1);
    layouts.len() == 1
        || may_miss
            && safe.is_some_and(|cell| {
                wins(&layouts.iter().copied().filter(|layout| layout.contains(cell)).collect::<Vec<_>>(), true)
            })
}

fn codenames(words: &[&str], board: &str, mistake: &str) -> String {
    let reds = board.matches('r').count();
    let wins = |word: &&&str| {
        let (mut seen, mut guesses) = (BTreeSet::new(), reds);
        for letter in word.bytes() {
            match (board.as_bytes().get(usize::from(letter - b'a')), mistake) {
                _ if guesses == 0 && mistake != "whole-word" => break,
                (Some(b'r'), _) => guesses -= usize::from(seen.insert(letter) || mistake == "repeat-uses-guess"),
                (Some(b'b' | b'n' | b'x'), _) | (None, "z-stops") | (Some(_), "revealed-stops") => return false,
                _ => {}
            }
        }
        seen.len() == reds
    };
    words.iter().find(wins).map_or("IMPOSSIBLE\n".to_owned(), |word| format!("{word} {reds}\n"))
}

fn glyphs(rows: &[&str], mistake: &str) -> String {
    let border = usize::from(mistake != "no-border");
    let (height, width) = (rows.len() + 2 * border, 4 * rows[0].len() + 2 * border);
    let is_black = |y: usize, x: usize| {
        let (y, x) = (y.wrapping_sub(border), x.wrapping_sub(border));
        let digit = rows.get(y).and_then(|row| char::from(*row.as_bytes().get(x / 4)?).to_digit(16)).unwrap_or(0);
        digit >> if mistake == "low-bit-first" { x % 4 } else { 3 - x % 4 } & 1 != 0
    };
    let (mut region_of, mut holes) = (vec![vec![None; width]; height], Vec::<Option<usize>>::new());
    for (top, left) in (0..height).flat_map(|y| (0..width).map(move |x| (y, x))) {
        if region_of[top][left].is_some() {
            continue;
        }
        let (black, mut stack) = (is_black(top, left), vec![(top, left)]);
        while let Some((y, x)) = stack.pop() {
            if y < height && x < width && is_black(y, x) == black && region_of[y][x].is_none() {
                region_of[y][x] = Some(holes.len());
                stack.extend([(y + 1, x), (y, x + 1), (y.wrapping_sub(1), x), (y, x.wrapping_sub(1))]);
            }
        }
        if !black && top > 0 {
            holes[region_of[top - 1][left].unwrap()].iter_mut().for_each(|holes: &mut usize| *holes += 1);
        }
        holes.push(black.then_some(0));
    }
    let mut codes: Vec<char> = holes.into_iter().flatten().map(|holes| char::from(b"WAKJSD"[holes.min(5)])).collect();
    if mistake != "unsorted" {
        codes.sort_unstable();
    }
    codes.dedup_by(|a, b| a == b && mistake == "repeats-dropped");
    codes.into_iter().collect()
}

fn chat(lines: &mut Lines, mistake: &str) -> String {
    let users: Vec<&str> = lines.nth(1).unwrap().split(' ').collect();
    let messages: Vec<_> = (0..count(lines)).filter_map(|_| lines.next()?.split_once(':')).collect();
    let mentions = |text: &str, user: &str| match mistake {
        "inside-word" => text.contains(user),
        _ => text
            .split(|c: char| !c.is_alphanumeric())
            .any(|word| word == user || mistake == "ignores-case" && word.eq_ignore_ascii_case(user)),
    };
    // One filling for each possible last sender.
    let mut fillings = vec![(String::new(), "")];
    for (known, text) in messages {
        let allowed = users.iter().filter(|&&user| user == known || known == "?" && !mentions(text, user));
        let text = if mistake == "trims-text" { text.trim() } else { text };
        let extend = |&user| {
            fillings
                .iter()
                .find(|filling| filling.1 != user)
                .map(|filling| (format!("{}{user}:{text}\n", filling.0), user))
        };
        fillings = allowed.filter_map(extend).take(if mistake == "greedy" { 1 } else { 2 }).collect();
    }
    fillings.pop().map_or("Impossible\n".to_owned(), |filling| filling.0)
}
