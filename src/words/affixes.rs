//! What a Hunspell `.aff` says of which stems are words by themselves. The format is that of `hunspell(5)`.

use std::borrow::Cow;

use crate::text::{Encoding, Text};

type Flag = u32;

/// The affix file of a Hunspell dictionary, for [`Vocabulary::read_dictionary`](super::Vocabulary::read_dictionary).
///
/// ```
/// use ruleout::text::Text;
/// use ruleout::words::{Affixes, Spelling, Vocabulary};
///
/// let affixes = Affixes::new(b"FORBIDDENWORD !\n");
/// let words = Vocabulary::read_dictionary(&Text::new("en.dic", "2\nweird/S\nwierd/!\n"), &affixes, Spelling::default())?;
/// assert_eq!(words.words().collect::<Vec<_>>(), ["weird"]);
/// # Ok::<(), ruleout::text::InputError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Affixes {
    encoding: Option<Encoding>,
    notation: Notation,
    /// The sets of flags that entries name by a number from 1, if they do.
    aliases: Vec<Vec<Flag>>,
    forbidden: Option<Flag>,
    only_in_compound: Option<Flag>,
    needs_affix: Option<Flag>,
    circumfix: Option<Flag>,
    ignored: Vec<char>,
    zero_affixes: Vec<ZeroAffix>,
}

/// How flags are written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Notation {
    #[default]
    Single,
    Long,
    Numbers,
    Unicode,
}

/// An affix that leaves a stem as it is, and so makes a word of one that needs an affix.
#[derive(Clone, Debug)]
struct ZeroAffix {
    flag: Flag,
    is_prefix: bool,
    /// What the stem must start or end with, such as `[^aeiou]y`.
    condition: String,
    /// What it both strips and adds.
    stripped: String,
    /// The flags of the form that it makes.
    continuation: Vec<Flag>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Standing {
    Word,
    /// Only a part of words.
    Bound,
    /// A misspelling.
    Forbidden,
}

impl Affixes {
    /// Reads the file's bytes, since it names its own encoding. Lines that say nothing of bare stems are passed over.
    pub fn new(bytes: &[u8]) -> Self {
        let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
        let setting = |name: &str| {
            let fields = lines(bytes).find(|fields| fields.len() > 1 && fields[0] == name.as_bytes())?;
            Some(String::from_utf8_lossy(fields[1]))
        };
        let encoding = setting("SET").and_then(|label| {
            label.trim_start_matches("microsoft-").replace("TIS620-2533", "tis-620").parse::<Encoding>().ok()
        });
        let notation = match setting("FLAG").as_deref() {
            Some("long") => Notation::Long,
            Some("num") => Notation::Numbers,
            Some("UTF-8") => Notation::Unicode,
            _ => Notation::Single,
        };
        let mut affixes = Self { encoding, notation, ..Self::default() };
        // One in UTF-8 stays as bytes, since its flags may be bytes that are not text.
        let decoded = encoding.filter(|_| affixes.is_legacy()).map(|encoding| Text::decode("", bytes, encoding));
        let bytes = decoded.as_ref().map_or(bytes, |text| text.lines().rest().as_bytes());
        // The first `AF` line only counts the others.
        let aliases = lines(bytes).filter(|fields| fields.len() > 1 && fields[0] == b"AF").skip(1);
        affixes.aliases = aliases.map(|fields| affixes.spelled_flags(fields[1])).collect();
        lines(bytes).for_each(|fields| affixes.read_line(&fields));
        affixes
    }

    /// The encoding that it gives for itself and its dictionary.
    pub fn encoding(&self) -> Option<Encoding> {
        self.encoding
    }

    /// Whether a character was one byte before it was decoded.
    fn is_legacy(&self) -> bool {
        self.encoding.is_some_and(|encoding| encoding != Encoding::default())
    }

    fn read_line(&mut self, fields: &[&[u8]]) {
        let flag = fields.get(1).and_then(|field| self.spelled_flags(field).first().copied());
        let text =
            |field: &[u8]| if field == b"0" { String::new() } else { String::from_utf8_lossy(field).into_owned() };
        match *fields {
            [b"FORBIDDENWORD", ..] => self.forbidden = flag,
            [b"ONLYINCOMPOUND", ..] => self.only_in_compound = flag,
            [b"NEEDAFFIX" | b"PSEUDOROOT", ..] => self.needs_affix = flag,
            [b"CIRCUMFIX", ..] => self.circumfix = flag,
            [b"IGNORE", characters, ..] => self.ignored = text(characters).chars().collect(),
            [kind @ (b"PFX" | b"SFX"), _, stripped, added, ref rest @ ..] => {
                let mut parts = added.splitn(2, |&byte| byte == b'/');
                if let Some(flag) = flag.filter(|_| parts.next() == Some(stripped)) {
                    self.zero_affixes.push(ZeroAffix {
                        flag,
                        is_prefix: kind == b"PFX",
                        condition: rest.first().map_or_else(String::new, |condition| text(condition)),
                        stripped: text(stripped),
                        continuation: self.flags(parts.next().unwrap_or_default()).into_owned(),
                    });
                }
            }
            _ => {}
        }
    }

    pub(super) fn standing(&self, stem: &str, flags: &str) -> Standing {
        let flags = self.flags(flags.as_bytes());
        let has = |flags: &[Flag], flag: Option<Flag>| flag.is_some_and(|flag| flags.contains(&flag));
        let completes = |affix: &ZeroAffix| {
            let bounds = [self.needs_affix, self.only_in_compound, self.circumfix, self.forbidden];
            flags.contains(&affix.flag)
                && !bounds.iter().any(|&flag| has(&affix.continuation, flag))
                && affix.fits(stem)
        };
        if has(&flags, self.forbidden) {
            Standing::Forbidden
        } else if has(&flags, self.only_in_compound)
            || has(&flags, self.needs_affix) && !self.zero_affixes.iter().any(completes)
        {
            Standing::Bound
        } else {
            Standing::Word
        }
    }

    /// Without the characters that are no part of a spelling, such as marks of stress.
    pub(super) fn without_ignored<'a>(&self, stem: &'a str) -> Cow<'a, str> {
        if self.ignored.is_empty() { stem.into() } else { stem.replace(&self.ignored[..], "").into() }
    }

    /// The flags after a slash.
    fn flags(&self, written: &[u8]) -> Cow<'_, [Flag]> {
        if self.aliases.is_empty() {
            return self.spelled_flags(written).into();
        }
        let alias = number(written).and_then(|number| self.aliases.get((number as usize).checked_sub(1)?));
        alias.map_or(&[][..], Vec::as_slice).into()
    }

    fn spelled_flags(&self, written: &[u8]) -> Vec<Flag> {
        let units: Vec<Flag> = match self.notation {
            Notation::Numbers => return written.split(|&byte| byte == b',').filter_map(number).collect(),
            Notation::Single | Notation::Long if !self.is_legacy() => written.iter().map(|&byte| byte.into()).collect(),
            _ => String::from_utf8_lossy(written).chars().map(Flag::from).collect(),
        };
        if self.notation == Notation::Long {
            units.chunks_exact(2).map(|pair| pair[0] << 16 | pair[1]).collect()
        } else {
            units
        }
    }
}

impl ZeroAffix {
    fn fits(&self, stem: &str) -> bool {
        let mut classes = Vec::new();
        let mut rest = &*self.condition;
        while let Some(first) = rest.chars().next() {
            let bracketed = rest.strip_prefix('[').and_then(|inside| inside.split_once(']'));
            let (class, after) = bracketed.unwrap_or_else(|| rest.split_at(first.len_utf8()));
            classes.push(class);
            rest = after;
        }
        let matches = |(class, c): (&&str, char)| match class.strip_prefix('^') {
            Some(excluded) => !excluded.contains(c),
            None => *class == "." || class.contains(c),
        };
        if stem.chars().count() < classes.len() {
            false
        } else if self.is_prefix {
            stem.starts_with(&self.stripped) && classes.iter().zip(stem.chars()).all(matches)
        } else {
            stem.ends_with(&self.stripped) && classes.iter().rev().zip(stem.chars().rev()).all(matches)
        }
    }
}

/// The fields of each line.
fn lines(bytes: &[u8]) -> impl Iterator<Item = Vec<&[u8]>> {
    let lines = bytes.split(|byte| b"\r\n".contains(byte));
    lines.map(|line| line.split(|byte| b" \t".contains(byte)).filter(|field| !field.is_empty()).collect())
}

fn number(digits: &[u8]) -> Option<u32> {
    str::from_utf8(digits).ok()?.parse().ok()
}
