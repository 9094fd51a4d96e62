//! The known spellings, and the word that each stands for.

use std::borrow::Cow;
use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::spelling::{lookup_form, unaccented};

#[derive(Clone, Copy)]
struct Spelling {
    start: u32,
    end: u32,
    word: u32,
}

/// Words are numbered from the commonest.
#[derive(Clone, Default)]
pub(super) struct Lexicon {
    text: Cow<'static, str>,
    spellings: Vec<Spelling>,
    /// For each word, the index of its own spelling.
    owns: Vec<u32>,
    /// The spellings' indexes, by the hashes of their lookup forms.
    index: HashTable<u32>,
    has_accents: bool,
}

fn hash(spelling: &str) -> u64 {
    FxBuildHasher.hash_one(lookup_form(spelling))
}

impl Lexicon {
    /// Each line has a word's own spelling, then those that stand for it, between commas.
    pub fn built_in(lines: &'static str) -> Self {
        let ends: Vec<usize> = memchr::memchr2_iter(b',', b'\n', lines.as_bytes()).collect();
        let mut lexicon = Self { text: lines.into(), index: HashTable::with_capacity(ends.len()), ..Self::default() };
        let mut start = 0;
        for end in ends {
            lexicon.enter(start, end, start == 0 || lines.as_bytes()[start - 1] == b'\n');
            start = end + 1;
        }
        lexicon
    }

    /// Adds a word, as it is written.
    pub fn push(&mut self, word: &str) {
        let start = self.text.len();
        self.text.to_mut().push_str(word);
        self.has_accents |= !word.is_ascii();
        self.enter(start, self.text.len(), true);
    }

    fn enter(&mut self, start: usize, end: usize, is_new_word: bool) {
        let Self { text, spellings, owns, index, .. } = self;
        let new = spellings.len() as u32;
        owns.extend(is_new_word.then_some(new));
        spellings.push(Spelling { start: start as u32, end: end as u32, word: owns.len() as u32 - 1 });
        let hash_of =
            |&at: &u32| hash(&text[spellings[at as usize].start as usize..spellings[at as usize].end as usize]);
        index.insert_unique(hash_of(&new), new, hash_of);
    }

    pub fn len(&self) -> usize {
        self.owns.len()
    }

    fn spelling(&self, index: u32) -> (&str, usize) {
        let Spelling { start, end, word } = self.spellings[index as usize];
        (&self.text[start as usize..end as usize], word as usize)
    }

    /// Each with the word that it stands for.
    pub fn spellings(&self) -> impl Iterator<Item = (&str, usize)> {
        (0..self.spellings.len() as u32).map(|index| self.spelling(index))
    }

    pub fn word(&self, word: usize) -> &str {
        self.spelling(self.owns[word]).0
    }

    /// Every spelling that differs from this one only in its capitals and spacing.
    fn alike(&self, typed: &str) -> impl Iterator<Item = (&str, usize)> {
        let wanted = lookup_form(typed).into_owned();
        let found = self.index.iter_hash(hash(typed)).map(|&index| self.spelling(index));
        found.filter(move |(spelling, _)| lookup_form(spelling) == wanted)
    }

    /// The commonest word that is spelt so, whatever its capitals.
    pub fn commonest(&self, typed: &str) -> Option<usize> {
        self.alike(typed).map(|(_, word)| word).min()
    }

    /// German's `Weg` is not `weg`, but a card in capitals could be either. Accents are dropped only if no known word
    /// has any, since Spanish `año` is not `ano`.
    pub fn find(&self, typed: &str) -> Option<usize> {
        let is_same = |&(spelling, _): &(&str, usize)| spelling == typed && typed.contains(char::is_lowercase);
        let exact = self.alike(typed).filter(is_same).map(|(_, word)| word).min();
        exact.or_else(|| self.commonest(typed)).or_else(|| {
            let may_drop_accents = !self.has_accents && !typed.is_ascii();
            may_drop_accents.then(|| self.commonest(&unaccented(typed))).flatten()
        })
    }
}
