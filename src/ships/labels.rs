//! The letters, numbers and rules around a board that is typed or copied from a table.

use super::cell::{LONGEST_SIDE, is_spacing};
use crate::text::Line;

/// How the columns or the rows are named.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Labels {
    Letters,
    Numbers,
}

impl Labels {
    pub fn name(self, index: usize) -> String {
        match self {
            Self::Letters => ('A'..='Z').nth(index).unwrap_or('?').to_string(),
            Self::Numbers => (index + 1).to_string(),
        }
    }

    /// The kind of label that a board's first row starts with, if any.
    pub fn of_first_row(row: &str) -> Option<Self> {
        match row.chars().next()? {
            'A' | 'a' => Some(Self::Letters),
            first => first.is_ascii_digit().then_some(Self::Numbers),
        }
    }

    /// What follows the label of the row with this index, or `None` if it starts with anything else.
    pub fn after(self, index: usize, row: &str) -> Option<&str> {
        let length = match self {
            Self::Letters => row.chars().next().map_or(0, char::len_utf8),
            Self::Numbers => row.find(|c: char| !c.is_ascii_digit()).unwrap_or(row.len()),
        };
        let (label, marks) = row.split_at(length);
        label.trim_start_matches('0').eq_ignore_ascii_case(&self.name(index)).then_some(marks)
    }
}

/// A first line that names the columns.
#[derive(Clone, Copy)]
pub(super) struct Header {
    pub labels: Labels,
    pub width: usize,
}

impl Header {
    pub fn read(line: &Line) -> Option<Self> {
        let words: Vec<&str> =
            line.text.split(is_spacing).filter(|word| !word.is_empty()).take(LONGEST_SIDE + 2).collect();
        // The corner may have a word of its own.
        [&words[..], words.get(1..)?].into_iter().find_map(|words| {
            let written = words.concat();
            [Labels::Letters, Labels::Numbers].into_iter().find_map(|labels| {
                let names = |width| (0..width).map(|index| labels.name(index)).collect::<String>();
                let width = (2..=LONGEST_SIDE).find(|&width| names(width).eq_ignore_ascii_case(&written))?;
                Some(Self { labels, width })
            })
        })
    }
}

/// A rule between the rows of a table, such as Markdown's `|---|:-:|`.
pub(super) fn is_rule(line: &Line) -> bool {
    let text = line.text;
    text.contains('-') && text.contains(['|', '+']) && text.chars().all(|c| "-+=".contains(c) || is_spacing(c))
}
