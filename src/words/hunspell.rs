//! Hunspell's `.dic`: a count, and then `stem/FLAGS` on each line, perhaps with fields of grammar after it.

use rustc_hash::FxHashSet;

use super::NoteKind;
use super::affixes::{Affixes, Standing};
use super::builder::{Builder, Origin};
use super::numbers::split_last;
use super::rows::SAMPLE;
use crate::text::{InputError, Line, Text, is_blank};

/// Whether it opens with a count, and has the name or the flags of a dictionary. Thousands of entries may lack flags.
pub(super) fn is_dictionary(text: &Text) -> bool {
    let mut lines = uncommented(text);
    let Some(count) = lines.next().and_then(|line| count_of(&line)) else { return false };
    let has_flags = |line: Line| line.text.contains('/');
    let is_about_count = || uncommented(text).count().abs_diff(count) <= count / 2;
    text.name().to_lowercase().ends_with(".dic")
        || lines.by_ref().take(SAMPLE).any(has_flags)
        || lines.any(has_flags) && is_about_count()
}

pub(super) fn read(text: &Text, affixes: &Affixes, builder: &mut Builder) -> Result<(), InputError> {
    let count = uncommented(text).next().filter(|line| line.trimmed().starts_with(|c: char| c.is_ascii_digit()));
    let was_recognised = was_recognised(text);
    let mut forbidden = FxHashSet::default();
    let mut lines = text.lines();
    while let Some(line) = lines.next()? {
        let origin = Origin::Line(&line);
        let (former_word, former_weight) = former_entry(&line, was_recognised);
        builder.formerly(former_word, former_weight);
        if count.is_some_and(|count| count.number == line.number) || is_comment(&line) {
            continue;
        }
        let (stem, flags) = split_entry(line.trimmed());
        let standing = affixes.standing(stem, flags);
        if standing == Standing::Forbidden {
            // Hunspell then rejects the spelling, whatever later entries say of it.
            forbidden.insert(stem);
        }
        if standing != Standing::Word || forbidden.contains(stem) {
            builder.note(NoteKind::NotAlone, &origin);
            continue;
        }
        if !flags.is_empty() {
            builder.note(NoteKind::Flags, &origin);
        }
        builder.add_anew(&origin, &affixes.without_ignored(stem), None)?;
    }
    Ok(())
}

fn uncommented(text: &Text) -> impl Iterator<Item = Line<'_>> {
    let mut lines = text.lines();
    std::iter::from_fn(move || lines.next().ok()?).filter(|line| !line.text.starts_with('#'))
}

fn count_of(line: &Line) -> Option<usize> {
    line.text.split('#').next()?.trim_matches(is_blank).parse().ok()
}

/// The format has no comments, so dictionaries hide their notices in lines that can match no word.
fn is_comment(line: &Line) -> bool {
    line.text.starts_with(['\t', '#', '/'])
}

/// The stem and its flags. `\/` is a slash within the stem.
fn split_entry(line: &str) -> (&str, &str) {
    // The fields start at a tab, or at a name of two letters, as in `po:noun`.
    let starts_field = |rest: &str| rest.starts_with('#') || rest.as_bytes().get(2) == Some(&b':');
    let end = line.match_indices([' ', '\t']).find(|&(at, gap)| gap == "\t" || starts_field(&line[at + 1..]));
    let entry = end.map_or(line, |(at, _)| &line[..at]);
    let slash = entry.match_indices('/').find(|&(at, _)| !entry[..at].ends_with('\\'));
    let (stem, flags) = slash.map_or((entry, ""), |(at, _)| (&entry[..at], &entry[at + 1..]));
    (stem.trim_end_matches(is_blank), flags.trim_end_matches(' '))
}

/// Whether an earlier release took it for a dictionary, and not for a plain list.
fn was_recognised(text: &Text) -> bool {
    uncommented(text).next().is_some_and(|line| line.trimmed().parse::<u64>().is_ok())
        && uncommented(text).take(SAMPLE).any(|line| line.text.contains('/'))
}

/// The word and the weight that an earlier release found on a line.
fn former_entry<'a>(line: &Line<'a>, was_recognised: bool) -> (&'a str, Option<f64>) {
    let bare = line.trimmed();
    if !was_recognised {
        return split_last(bare).map_or((bare, None), |[word, number]| (word, number.parse().ok()));
    }
    let before_fields = bare.split_once(':').and_then(|(start, _)| start.rsplit_once(is_blank));
    let entry = before_fields.map_or(bare, |(entry, _)| entry);
    (entry.split(['\t', '/']).next().unwrap_or(entry), None)
}
