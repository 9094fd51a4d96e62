//! The words that may be given as clues.

use crate::codenames::error::Error;

/// The words that may be given as clues: letters a to z, in either case.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Words<'a> {
    pub(super) list: Vec<&'a str>,
}

impl<'a> Words<'a> {
    /// Checks and borrows some words. [`WordsBuf`] owns them.
    ///
    /// ```
    /// use ruleout::codenames::{Error, Words};
    ///
    /// assert_eq!(Words::new(["bead", "cab"])?.as_slice(), ["bead", "cab"]);
    /// assert_eq!(Words::new(["cab", "x-ray"]), Err(Error::NotALetter { word: 1, character: '-' }));
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// At the first word that is empty, or holds anything but the letters a to z.
    pub fn new(words: impl IntoIterator<Item = &'a str>) -> Result<Self, Error> {
        let list: Vec<&str> = words.into_iter().collect();
        for (word, letters) in list.iter().enumerate() {
            if letters.is_empty() {
                return Err(Error::EmptyWord { word });
            }
            if let Some(character) = letters.chars().find(|c| !c.is_ascii_alphabetic()) {
                return Err(Error::NotALetter { word, character });
            }
        }
        Ok(Self { list })
    }

    /// The words, as listed.
    pub fn as_slice(&self) -> &[&'a str] {
        &self.list
    }
}

/// Owned [`Words`], as a `PathBuf` is an owned `Path`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct WordsBuf {
    list: Vec<String>,
}

impl WordsBuf {
    /// Checks and keeps some words.
    ///
    /// ```
    /// use ruleout::codenames::WordsBuf;
    ///
    /// let words = WordsBuf::new("BEAD CAB".split(' ').map(str::to_lowercase))?;
    /// assert_eq!(words.as_words().as_slice(), ["bead", "cab"]);
    /// # Ok::<(), ruleout::codenames::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`Words::new`].
    pub fn new(words: impl IntoIterator<Item = impl Into<String>>) -> Result<Self, Error> {
        let list: Vec<String> = words.into_iter().map(Into::into).collect();
        Words::new(list.iter().map(String::as_str))?;
        Ok(Self { list })
    }

    /// Lends the words, to read or to solve with. Their letters are not copied.
    pub fn as_words(&self) -> Words<'_> {
        Words { list: self.list.iter().map(String::as_str).collect() }
    }
}

impl From<&Words<'_>> for WordsBuf {
    fn from(words: &Words<'_>) -> Self {
        Self { list: words.list.iter().map(|&word| word.to_owned()).collect() }
    }
}
