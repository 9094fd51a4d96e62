//! That an entry really scores what is claimed is tested end to end, by running it.

use super::*;
use crate::testing::with_threads;
use crate::text::Text;

fn sample() -> WordList {
    let words: Vec<String> = WordList::english().words().filter(|word| !word.contains('-')).take(300).collect();
    WordList::read(&Text::new("words", words.join("\n"))).unwrap()
}

fn built(options: Options, effort: f64) -> Result<Entry, Error> {
    build(&sample(), options, &Budget::effort(effort), |_| {})
}

#[test]
fn the_smallest_size_named_is_the_smallest_that_works() {
    for language in [Language::Python, Language::Rust] {
        let limited = |max_bytes| built(Options { max_bytes, ..Options::new(language) }, 0.0);
        let Err(Error::TooSmall(smallest)) = limited(100) else { panic!("100 bytes were enough") };
        assert_eq!(limited(smallest - 1), Err(Error::TooSmall(smallest)));
        let (bare, seeded) = (limited(smallest).unwrap(), limited(smallest + 100).unwrap());
        assert!(bare.source.len() == smallest && seeded.source.len() <= smallest + 100);
        assert!(seeded.wins > bare.wins + 30, "{} {}", bare.wins, seeded.wins);
    }
}

#[test]
fn threads_change_nothing() {
    let run = || built(Options { max_bytes: 1000, ..Options::new(Language::Python) }, 0.005).unwrap();
    assert_eq!(with_threads(1, run), with_threads(3, run));
}

#[test]
fn other_letters_are_refused_by_name() {
    let list = WordList::read(&Text::new("words", "cat\ncafé")).unwrap();
    let error = build(&list, Options::new(Language::Rust), &Budget::default(), |_| {});
    assert_eq!(error, Err(Error::OtherLetters("café".into())));
}
