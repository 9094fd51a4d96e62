//! Keeps the last word lists, since the page sends the same list with every move and a long one takes seconds to read.

use std::sync::{Arc, Mutex, PoisonError};

use crate::api::{Builtin, Error, Reply, Words};
use crate::hangman::WordList;
use crate::text::Text;
use crate::words::Spelling;

struct Kept {
    source: (Option<Text>, Option<Builtin>, Spelling),
    list: Reply<Arc<WordList>>,
}

// A player may have a game open with each.
static OWN: Mutex<Option<Kept>> = Mutex::new(None);
static BUILT_IN: Mutex<Option<Kept>> = Mutex::new(None);

/// As [`Words::for_hangman`].
pub(super) fn laid_out(words: &Words, text: Option<Text>) -> Result<Reply<Arc<WordList>>, Error> {
    let slot = if text.is_some() { &OWN } else { &BUILT_IN };
    let source = (text, words.builtin, words.spelling);
    // It is held while a list is read, so that the next move waits for that reading and does not start another.
    let mut kept = slot.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(same) = kept.as_ref().filter(|kept| kept.source == source) {
        return Ok(same.list.clone());
    }
    *kept = None;
    let Reply { answer, warnings } = words.for_hangman(source.0.as_ref())?;
    Ok(kept.insert(Kept { source, list: Reply { answer: Arc::new(answer), warnings } }).list.clone())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_is_read_again_only_when_it_changes() {
        let read =
            |listed: &str| laid_out(&Words::default(), Some(Text::new("words", listed.to_owned()))).unwrap().answer;
        let first = read("cat\ndog");
        laid_out(&Words::default(), None).unwrap();
        assert!(Arc::ptr_eq(&first, &read("cat\ndog")));
        assert_eq!(read("owl").alphabet(), ['l', 'o', 'w']);
    }
}
