//! The data of the Hangman problem, whose inputs are word lists that only the interactor reads.

use ruleout::words::Vocabulary;

use super::contents::Contents;

/// As the statement has them.
const DICTIONARY_WORDS: usize = 2000;
const PERCENT_TO_WIN: usize = 80;
const SAMPLE_WORD: &str = "house";
const SAMPLE_DIALOGUE: &str = "<_____\n>e\n<____e\n>a\n<____e\n>o\n<_o__e\n>s\n<_o_se\n>u\n<_ouse\n>h\n<house\n<END\n";

/// Adds the dictionary and the tests, and gives the dictionary to the submissions.
pub fn add_data(contents: &mut Contents) {
    let familiar = Vocabulary::english();
    let is_plain =
        |word: &&str| *word != SAMPLE_WORD && word.len() > 2 && word.bytes().all(|byte| byte.is_ascii_lowercase());
    let mut words: Vec<&str> =
        familiar.words().filter(is_plain).take(DICTIONARY_WORDS - 1).chain([SAMPLE_WORD]).collect();
    words.sort_unstable();
    let lines = |words: &[&str]| words.iter().map(|word| format!("{word}\n")).collect::<String>();
    for file in &mut contents.0 {
        file.text = file.text.replace("@DICTIONARY@", &lines(&words));
    }
    contents.add("attachments/dictionary.txt", lines(&words));
    contents.add("data/sample/1.interaction", SAMPLE_DIALOGUE);

    let chosen = |is_wanted: fn(&str) -> bool| words.iter().copied().filter(|word| is_wanted(word)).collect::<Vec<_>>();
    for (name, secrets) in [
        ("sample/1", vec![SAMPLE_WORD]),
        ("secret/short", chosen(|word| word.len() <= 5)),
        ("secret/long", chosen(|word| word.len() >= 9)),
        ("secret/no-e", chosen(|word| !word.contains('e'))),
        ("secret/all", chosen(|_| true)),
    ] {
        contents.add(format!("data/{name}.in"), lines(&secrets));
        contents.add(format!("data/{name}.ans"), format!("wins {}\n", secrets.len() * PERCENT_TO_WIN / 100));
    }
}
