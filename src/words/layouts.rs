//! Lists that are published in other shapes than a word and a weight on each line. The first lines tell which.

use super::builder::{Builder, Origin};
use super::entries::{self, fields, is_filler, looks_numeric};
use super::headings::Heading;
use super::{LONGEST_WORD, NoteKind, is_letter, json};
use crate::text::{InputError, Line, Text, is_blank, quoted};

/// How many lines are looked at.
const OPENING_LINES: usize = 200;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Layout {
    /// A count, and then `word/FLAGS`.
    Hunspell,
    /// `WORD what it means`.
    Definitions,
    /// `900 word`, as `uniq -c` writes.
    CountFirst,
    /// `1. word`, `2. word`.
    Numbered,
    /// Every word on the one line.
    OneLine,
}

pub(super) fn read(text: &Text, builder: &mut Builder) -> Result<(), InputError> {
    let mut ahead = text.lines();
    let opening = std::iter::from_fn(|| ahead.next().ok()?).take(OPENING_LINES);
    let opening: Vec<Line> = opening.filter(|line| !is_filler(line) && !line.text.starts_with('#')).collect();
    if json::is_json(text) {
        return json::read(text, builder);
    }
    let Some(layout) = Layout::of(&opening) else { return entries::read(text, builder) };
    builder.once_misread("its layout");
    let mut lines = text.lines();
    while let Some(line) = lines.next()? {
        let is_count = layout == Layout::Hunspell && line.number == opening[0].number;
        if !is_filler(&line) && !is_count {
            layout.read(&line, builder)?;
        }
    }
    Ok(())
}

impl Layout {
    fn of(opening: &[Line]) -> Option<Self> {
        let (first, rest) = opening.split_first()?;
        // One line, such as a title or a header, and a tenth of the others may differ.
        let mostly = |holds: &dyn Fn(&str) -> bool| {
            let others = opening.iter().filter(|line| !holds(line.trimmed())).count();
            others <= usize::from(opening.len() > 2) + opening.len() / 10
        };
        let numbers = || opening.iter().filter_map(|line| split_number(line.trimmed()));
        if rest.is_empty() && words_of_line(first).len() > 2 {
            Some(Self::OneLine)
        } else if first.trimmed().parse::<u64>().is_ok() && rest.iter().any(|line| line.text.contains('/')) {
            Some(Self::Hunspell)
        } else if mostly(&|line| split_definition(line).is_some()) && !has_header(first) {
            Some(Self::Definitions)
        } else if !mostly(&|line| split_number(line).is_some()) || has_header(first) && fields(first).len() > 1 {
            None
        } else {
            let numbers: Vec<Option<u64>> = numbers().map(|(number, _)| number.parse().ok()).collect();
            let is_next = |pair: &[Option<u64>]| pair[0].is_some() && pair[0].map(|number| number + 1) == pair[1];
            let is_numbered = numbers.len() > 1 && matches!(numbers[0], Some(0 | 1)) && numbers.windows(2).all(is_next);
            Some(if is_numbered { Self::Numbered } else { Self::CountFirst })
        }
    }

    fn read(self, line: &Line, builder: &mut Builder) -> Result<(), InputError> {
        let origin = Origin::Line(line);
        let bare = line.trimmed();
        let mut noted = |kind, word| {
            builder.note(kind, &origin);
            word
        };
        let word = match (self, split_number(bare)) {
            _ if bare.starts_with('#') => bare,
            (Self::OneLine, _) => {
                return words_of_line(line).iter().try_for_each(|word| builder.add(&origin, word, None));
            }
            (Self::Hunspell, _) => {
                // Fields such as `po:noun` may follow, after a space or a tab.
                let entry = bare
                    .split_once(':')
                    .map_or(bare, |(start, _)| start.rsplit_once(is_blank).map_or(bare, |parts| parts.0));
                let entry = entry.split('\t').next().unwrap_or(entry);
                entry.split_once('/').map_or(entry, |(stem, _)| noted(NoteKind::Flags, stem))
            }
            (Self::Definitions, _) => match split_definition(bare) {
                Some(word) => noted(NoteKind::Definition, word),
                None if bare.contains(is_blank) => {
                    builder.note(NoteKind::Title, &origin);
                    return Ok(());
                }
                None => bare,
            },
            (Self::Numbered, Some((_, word))) => noted(NoteKind::Numbered, word),
            (Self::CountFirst, Some((number, word))) => {
                let weight = entries::weight(number, bare.contains(';'));
                let weight = weight.map_err(|expected| line.error(number, quoted(number), expected))?;
                return builder.add(&origin, word, Some(weight));
            }
            (_, None) if has_header(line) => return Ok(()),
            (_, None) => bare,
        };
        builder.add(&origin, word, None)
    }
}

fn has_header(line: &Line) -> bool {
    let names: Vec<&str> =
        line.text.split(|c| is_blank(c) || ",;\"".contains(c)).filter(|name| !name.is_empty()).collect();
    names.len() > 1 && names.len() <= 3 && names.iter().any(|name| Heading::of(name) == Heading::Word)
}

/// The words of a line that is nothing but words. Spaces part them only where it is too long to be a phrase.
fn words_of_line(line: &Line) -> Vec<String> {
    let mut words: Vec<String> = fields(line).into_iter().filter(|field| !field.is_empty()).map(String::from).collect();
    if words.len() == 1 && line.text.chars().filter(|&c| is_letter(c)).count() > LONGEST_WORD {
        words = line.tokens().map(String::from).collect();
    }
    if words.iter().any(|word| looks_numeric(word)) { Vec::new() } else { words }
}

/// The word of `WORD what it means`, or of `word<TAB>what it means`.
fn split_definition(line: &str) -> Option<&str> {
    let (word, rest) = line.split_once(is_blank)?;
    let is_capitals = word.chars().count() > 1 && word.chars().all(char::is_uppercase);
    let is_text = rest.split(is_blank).filter(|part| part.contains(char::is_lowercase)).count() > 1;
    let is_tabbed = line[word.len()..].starts_with('\t') && word.chars().all(is_letter) && !rest.contains('\t');
    (is_text && (is_capitals || is_tabbed)).then_some(word)
}

/// The two parts of `900 word`, `900,word` or `1. word`.
fn split_number(line: &str) -> Option<(&str, &str)> {
    let start = line.find(|c: char| is_letter(c) && !"eE".contains(c) || c == '"').unwrap_or(line.len());
    let (number, _) = line[..start].rsplit_once(|c| is_blank(c) || ",;".contains(c))?;
    let is_padding = |c| is_blank(c) || ",;".contains(c);
    let word = line[number.len()..].trim_matches(is_padding).trim_matches('"');
    let number = number.trim_end_matches(is_padding).trim_end_matches(['.', ')']);
    let has_more_fields = word.contains(['\t', ';', ',']) || word.ends_with(|c: char| c.is_ascii_digit());
    (looks_numeric(number) && !word.is_empty() && !has_more_fields).then_some((number, word))
}
