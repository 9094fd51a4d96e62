//! The English slurs and obscenities that are never said, whatever the table of meanings. `tools/meanings.py` lists them.

use std::collections::HashSet;
use std::sync::LazyLock;

/// In ROT13, so that nobody meets them by chance.
static LISTED: LazyLock<HashSet<&str>> = LazyLock::new(|| include_str!("offensive.txt").lines().collect());

/// `word` is in its lookup form.
pub(super) fn is_offensive(word: &str) -> bool {
    let rot13 = |c: char| if c.is_ascii_lowercase() { char::from(b'a' + (c as u8 - b'a' + 13) % 26) } else { c };
    LISTED.contains(&*word.chars().map(rot13).collect::<String>())
}
