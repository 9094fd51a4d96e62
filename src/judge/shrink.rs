//! Makes a failing input simpler, one step at a time.

use std::ops::Range;

use crate::contest::{Case, Puzzle};

/// A case, one of its lists, and an item of that.
type Item = (usize, usize, usize);

enum Step {
    DropCases(Range<usize>),
    DropItems(usize, usize, Range<usize>),
    DropColumns(usize, Range<usize>),
    DropCharacters(Item, Range<usize>),
    Replace(Item, usize, char),
}

pub(super) fn shrink(
    puzzle: &dyn Puzzle,
    mut cases: Vec<Case>,
    mut still_fails: impl FnMut(&[Case]) -> Option<bool>,
) -> Vec<Case> {
    // After a success the same step is tried again, and a pass with none ends it.
    let (mut from, mut has_shrunk) = (0, false);
    loop {
        let attempt = |(index, step)| {
            let smaller = apply(cases.clone(), step);
            still_fails(&smaller).map_or(Some(None), |fails| fails.then_some(Some((index, smaller))))
        };
        let found = steps(puzzle, &cases).enumerate().skip(from).find_map(attempt);
        match found {
            Some(Some((index, smaller))) => (cases, from, has_shrunk) = (smaller, index, true),
            None if has_shrunk => (from, has_shrunk) = (0, false),
            _ => return cases,
        }
    }
}

/// Halves, then quarters, and so on down to single places.
fn ranges(length: usize) -> impl Iterator<Item = Range<usize>> {
    let sizes = std::iter::successors(Some(length.div_ceil(2).max(1)), |&size| (size > 1).then(|| size.div_ceil(2)));
    sizes.flat_map(move |size| (0..length).step_by(size).map(move |start| start..length.min(start + size)))
}

/// The boldest first.
fn steps(puzzle: &dyn Puzzle, cases: &[Case]) -> impl Iterator<Item = Step> {
    let lists = || {
        cases
            .iter()
            .enumerate()
            .flat_map(|(case, lists)| lists.iter().enumerate().rev().map(move |(list, items)| (case, list, items)))
    };
    let items = move || {
        lists().flat_map(|(case, list, items)| {
            items.iter().enumerate().map(move |(item, text)| ((case, list, item), text))
        })
    };
    let whole_items = lists()
        .flat_map(|(case, list, items)| ranges(items.len()).map(move |range| Step::DropItems(case, list, range)));
    let grids = lists().filter(|_| puzzle.is_grid());
    let columns =
        grids.flat_map(|(case, _, rows)| ranges(rows[0].len()).map(move |range| Step::DropColumns(case, range)));
    let texts = items().filter(|_| !puzzle.is_grid());
    let characters =
        texts.flat_map(|(item, text)| ranges(text.len()).map(move |range| Step::DropCharacters(item, range)));
    let replacements = items().flat_map(move |(item, text)| {
        text.char_indices().flat_map(move |(at, old)| {
            puzzle.simpler(item.1, old).into_bytes().into_iter().map(move |new| Step::Replace(item, at, new.into()))
        })
    });
    ranges(cases.len()).map(Step::DropCases).chain(whole_items).chain(columns).chain(characters).chain(replacements)
}

fn apply(mut cases: Vec<Case>, step: Step) -> Vec<Case> {
    match step {
        Step::DropCases(range) => drop(cases.drain(range)),
        Step::DropItems(case, list, range) => drop(cases[case][list].drain(range)),
        Step::DropColumns(case, range) => {
            cases[case][0].iter_mut().for_each(|row| row.replace_range(range.clone(), ""))
        }
        Step::DropCharacters((case, list, item), range) => cases[case][list][item].replace_range(range, ""),
        Step::Replace((case, list, item), at, new) => {
            cases[case][list][item].replace_range(at..=at, new.encode_utf8(&mut [0; 4]))
        }
    }
    cases
}
