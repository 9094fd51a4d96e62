//! Strategy files. The format is described in `docs/hangman.md`.

use std::fmt;

use super::WordList;
use super::game::Secrets;
use crate::search::Strategy as Tree;
use crate::text::{InputError, Line, Lines, Text, counted};

const MAGIC: &str = "ruleout-hangman-strategy";
const VERSION: &str = "1";

/// A strategy for every word of a list. Displays as a strategy file, and equals any that displays the same.
///
/// ```
/// use ruleout::hangman::{self, Player, Strategy, WordList};
/// use ruleout::{Budget, text::Text};
///
/// let list = WordList::read(&Text::new("words", "cat\ncot\ndog\n"))?;
/// let file = hangman::solve(&list, 6, &Budget::default(), |_| {}).strategy.to_string();
/// let mut player = Player::following(Strategy::read(&Text::new("saved", file), &list)?);
/// assert_eq!(player.hear("___")?, Some('c'));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Strategy<'a> {
    pub(super) list: &'a WordList,
    pub(super) lives: u8,
    /// One for each of the list's groups.
    pub(super) trees: Vec<Tree>,
}

impl<'a> Strategy<'a> {
    /// The number of lives that it was made for.
    pub fn lives(&self) -> u8 {
        self.lives
    }

    /// The list that it was made for.
    pub fn list(&self) -> &'a WordList {
        self.list
    }

    /// Reads a strategy file that was made for `list`. If an earlier release made it from the same file, but read
    /// other words or weights there, its [`list`](Self::list) has those.
    ///
    /// # Errors
    /// If it is damaged, of a later version, or made for other words or weights.
    pub fn read(text: &Text, list: &'a WordList) -> Result<Self, InputError> {
        let mut lines = text.lines();
        let (line, [version]) = record(&mut lines, MAGIC)?;
        if version != VERSION {
            return Err(line.unexpected(version, "format version 1; a later version needs a later ruleout"));
        }
        verify_checksum(text)?;

        let (line, [words, fingerprint]) = record(&mut lines, "list")?;
        let fits = |list: &&WordList| words == list.len().to_string() && fingerprint == list_fingerprint(list);
        let Some(list) = Some(list).filter(fits).or_else(|| list.former().filter(fits)) else {
            let found = format_args!("a strategy made for another list, of {words} words");
            let in_use = counted(list.len(), "word");
            let expected = format_args!(
                "one for the words and weights in use ({in_use}); solve this list and save its strategy to make one"
            );
            return Err(line.error(words, found, expected));
        };
        let (line, [lives]) = record(&mut lines, "lives")?;
        let lives = lives.parse().map_err(|_| line.unexpected(lives, "at most 255 lives"))?;
        let mut trees = Vec::new();
        for (blanks, words) in list.groups() {
            let (line, [pattern, letters]) = record(&mut lines, "tree")?;
            let mut probes = letters.trim_start_matches(':').chars().map(|c| list.alphabet.symbol(c));
            let everything: Vec<u32> = (0..words.len() as u32).collect();
            match Tree::from_probes(&Secrets { list, words }, &everything, lives, &mut probes) {
                Some(tree) if pattern == written(list, blanks) && probes.next().is_none() => trees.push(tree),
                _ => return Err(line.error(pattern, "a damaged tree", "one that fits the list")),
            }
        }
        record::<1>(&mut lines, "end")?;
        lines.finish("`end`")?;
        Ok(Self { list, lives, trees })
    }
}

impl PartialEq for Strategy<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.to_string() == other.to_string()
    }
}

impl Eq for Strategy<'_> {}

impl fmt::Display for Strategy<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let list = self.list;
        let mut body =
            format!("{MAGIC} {VERSION}\nlist {} {}\nlives {}\n", list.len(), list_fingerprint(list), self.lives);
        for ((blanks, _), strategy) in list.groups().iter().zip(&self.trees) {
            body += &format!("tree {} :", written(list, blanks));
            strategy.probes(&mut |letter| body.push(list.alphabet.char(letter)));
            body.push('\n');
        }
        writeln!(f, "{body}end {:08x}", crc32fast::hash(body.as_bytes()))
    }
}

fn written(list: &WordList, blanks: &[u8]) -> String {
    list.alphabet.spell(blanks).replace(' ', "+")
}

/// Depends on the words and their weights, but not on their order.
fn list_fingerprint(list: &WordList) -> String {
    let checksum = |word: u32| crc32fast::hash(format!("{} {}", list.spell(word), list.weight(word)).as_bytes());
    format!("{:x}", (0..list.len() as u32).map(|word| u64::from(checksum(word))).sum::<u64>())
}

/// Reads a line of `keyword` and `N` values.
fn record<'t, const N: usize>(lines: &mut Lines<'t>, keyword: &str) -> Result<(Line<'t>, [&'t str; N]), InputError> {
    let expected = || format!("the `{keyword}` line of a saved strategy file");
    let line = lines.require(expected)?;
    let values = match line.tokens().collect::<Vec<_>>().split_first() {
        Some((&first, values)) if first == keyword => values.try_into().ok(),
        _ => None,
    };
    Ok((line, values.ok_or_else(|| line.unexpected(line.trimmed(), expected()))?))
}

fn verify_checksum(text: &Text) -> Result<(), InputError> {
    let mut lines = text.lines();
    let mut hasher = crc32fast::Hasher::new();
    loop {
        let line = lines.require(|| "an `end` line: the strategy file is damaged, probably cut short")?;
        let tokens: Vec<&str> = line.tokens().collect();
        if let ["end", checksum] = tokens[..] {
            let expected = format!("{:08x}", hasher.finalize());
            if checksum == expected {
                return Ok(());
            }
            return Err(
                line.unexpected(checksum, format_args!("the checksum `{expected}`: the strategy file is damaged"))
            );
        }
        hasher.update((tokens.join(" ") + "\n").as_bytes());
    }
}
