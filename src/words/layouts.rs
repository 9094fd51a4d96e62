//! Tells from the first lines which shape a list has. Reads definitions and a list on one line, and hands on the rest.

use super::builder::{Builder, Origin};
use super::headings::Heading;
use super::numbers::{looks_numeric, split_last};
use super::rows::{Dialect, SAMPLE, is_filler};
use super::{Affixes, LONGEST_WORD, NoteKind, hunspell, is_letter, json, table};
use crate::text::{InputError, Line, Text, is_blank};

/// A line of this many words is a list, even if `word` and `count` are among them.
const FEWEST_UNLIKE_HEADER: usize = 10;

pub(super) fn read(text: &Text, builder: &mut Builder) -> Result<(), InputError> {
    let mut ahead = text.lines();
    let opening = std::iter::from_fn(|| ahead.next().ok()?).take(SAMPLE);
    let opening: Vec<Line> = opening.filter(|line| !is_filler(line) && !line.text.starts_with('#')).collect();
    if json::is_json(text) {
        return json::read(text, builder);
    }
    if hunspell::is_dictionary(text) {
        return hunspell::read(text, &Affixes::default(), builder);
    }
    if has_definitions(&opening) {
        return read_definitions(text, builder);
    }
    let dialect = Dialect::of(text)?;
    if let [line] = &opening[..]
        && let words @ [_, _, _, ..] = &words_of_line(line, dialect)[..]
    {
        return words.iter().try_for_each(|word| builder.add(&Origin::Line(line), word, None));
    }
    table::read(dialect, builder)
}

/// The words of a line that is nothing but words. Spaces part them only where it is too long to be a phrase.
fn words_of_line(line: &Line, dialect: Dialect) -> Vec<String> {
    let Some(row) = dialect.rows().find(|row| row.line.number == line.number) else { return Vec::new() };
    let is_long = |text: &str| text.chars().filter(|&c| is_letter(c)).count() > LONGEST_WORD;
    let words: Vec<String> = match row.only() {
        Some(text) if is_long(text) && split_last(text).is_none() => line.tokens().map(String::from).collect(),
        _ => row.filled().map(String::from).collect(),
    };
    let has = |wanted| words.iter().any(|word| Heading::of(word) == wanted);
    let is_header =
        words.len() < FEWEST_UNLIKE_HEADER && has(Heading::Word) && (has(Heading::Weight) || has(Heading::Rank));
    if is_header || words.iter().any(|word| looks_numeric(word)) { Vec::new() } else { words }
}

fn has_definitions(opening: &[Line]) -> bool {
    // One line, such as a title, and a tenth of the others may differ.
    let others = opening.iter().filter(|line| split_definition(line.trimmed()).is_none()).count();
    others <= usize::from(opening.len() > 2) + opening.len() / 10
        && opening.first().is_some_and(|first| !is_header(first))
}

fn is_header(line: &Line) -> bool {
    let names: Vec<&str> =
        line.text.split(|c| is_blank(c) || ",;\"".contains(c)).filter(|name| !name.is_empty()).collect();
    names.len() > 1 && names.len() <= 3 && names.iter().any(|name| Heading::of(name) == Heading::Word)
}

fn read_definitions(text: &Text, builder: &mut Builder) -> Result<(), InputError> {
    let mut lines = text.lines();
    while let Some(line) = lines.next()? {
        let (origin, bare) = (Origin::Line(&line), line.trimmed());
        match split_definition(bare) {
            _ if is_filler(&line) => {}
            Some(word) => {
                builder.note(NoteKind::Definition, &origin);
                builder.add(&origin, word, None)?;
            }
            None if bare.contains(is_blank) && !bare.starts_with('#') => builder.note(NoteKind::Title, &origin),
            None => builder.add(&origin, bare, None)?,
        }
    }
    Ok(())
}

/// The word of `WORD what it means`, or of `word<TAB>what it means`.
fn split_definition(line: &str) -> Option<&str> {
    let (word, rest) = line.split_once(is_blank)?;
    let is_capitals = word.chars().count() > 1 && word.chars().all(char::is_uppercase);
    let is_text = rest.split(is_blank).filter(|part| part.contains(char::is_lowercase)).count() > 1;
    let is_tabbed = line[word.len()..].starts_with('\t') && word.chars().all(is_letter) && !rest.contains('\t');
    (is_text && (is_capitals || is_tabbed)).then_some(word)
}
