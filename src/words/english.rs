//! The built-in words as one string. As 16,383 separate strings, each would need its address fixed at every start of
//! a program, which takes longer than many whole commands.

use memorable_wordlist::WORDS;

const LENGTH: usize = {
    let (mut length, mut word) = (0, 0);
    while word < WORDS.len() {
        length += WORDS[word].len() + 1;
        word += 1;
    }
    length
};

static JOINED: [u8; LENGTH] = {
    let (mut bytes, mut at, mut word) = ([b'\n'; LENGTH], 0, 0);
    while word < WORDS.len() {
        let mut letter = 0;
        while letter < WORDS[word].len() {
            bytes[at + letter] = WORDS[word].as_bytes()[letter];
            letter += 1;
        }
        at += letter + 1;
        word += 1;
    }
    bytes
};

/// Best known first.
pub(super) fn words() -> impl Iterator<Item = &'static str> {
    str::from_utf8(&JOINED).expect("strings joined by line ends are text").lines()
}
