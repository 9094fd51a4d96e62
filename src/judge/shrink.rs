//! Makes a failing input simpler, one step at a time.

use std::ops::Range;

use crate::contest::{Case, Puzzle};

/// Where one string is among the cases.
#[derive(Clone, Copy)]
struct Item {
    case: usize,
    list: usize,
    index: usize,
}

enum Step {
    DropCases(Range<usize>),
    DropItems { case: usize, list: usize, range: Range<usize> },
    DropColumns { case: usize, range: Range<usize> },
    DropCharacters { item: Item, range: Range<usize> },
    Replace { item: Item, at: usize, new: char },
}

/// Takes every step after which the cases still fail, until there is none or `still_fails` returns `None`.
pub(super) fn shrink(
    puzzle: &dyn Puzzle,
    mut cases: Vec<Case>,
    mut still_fails: impl FnMut(&[Case]) -> Option<bool>,
) -> Vec<Case> {
    // After a success the same step is tried again, and a pass with none ends it.
    let mut from = 0;
    let mut has_shrunk = false;
    loop {
        let mut found = None;
        for (index, step) in steps(puzzle, &cases).enumerate().skip(from) {
            let smaller = apply(cases.clone(), step);
            match still_fails(&smaller) {
                None => return cases.clone(),
                Some(false) => {}
                Some(true) => {
                    found = Some((index, smaller));
                    break;
                }
            }
        }
        match found {
            Some((index, smaller)) => {
                cases = smaller;
                from = index;
                has_shrunk = true;
            }
            None if has_shrunk => {
                from = 0;
                has_shrunk = false;
            }
            None => return cases,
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
            items.iter().enumerate().map(move |(index, text)| (Item { case, list, index }, text))
        })
    };
    let whole_items = lists()
        .flat_map(|(case, list, items)| ranges(items.len()).map(move |range| Step::DropItems { case, list, range }));
    let grids = lists().filter(|_| puzzle.is_grid());
    let columns =
        grids.flat_map(|(case, _, rows)| ranges(rows[0].len()).map(move |range| Step::DropColumns { case, range }));
    let texts = items().filter(|_| !puzzle.is_grid());
    let characters =
        texts.flat_map(|(item, text)| ranges(text.len()).map(move |range| Step::DropCharacters { item, range }));
    let replacements = items().flat_map(move |(item, text)| {
        text.char_indices().flat_map(move |(at, old)| {
            puzzle.simpler(item.list, old).into_bytes().into_iter().map(move |new| Step::Replace {
                item,
                at,
                new: new.into(),
            })
        })
    });
    ranges(cases.len()).map(Step::DropCases).chain(whole_items).chain(columns).chain(characters).chain(replacements)
}

fn apply(mut cases: Vec<Case>, step: Step) -> Vec<Case> {
    match step {
        Step::DropCases(range) => drop(cases.drain(range)),
        Step::DropItems { case, list, range } => drop(cases[case][list].drain(range)),
        Step::DropColumns { case, range } => {
            for row in &mut cases[case][0] {
                row.replace_range(range.clone(), "");
            }
        }
        Step::DropCharacters { item, range } => cases[item.case][item.list][item.index].replace_range(range, ""),
        Step::Replace { item, at, new } => {
            cases[item.case][item.list][item.index].replace_range(at..=at, new.encode_utf8(&mut [0; 4]))
        }
    }
    cases
}
