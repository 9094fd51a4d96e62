//! Chats at the statement's bounds, and chats that defeat backtracking.

use std::collections::BTreeSet;

use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use super::generate::{LONGEST_NAME, MOST, MOST_CHATS};
use super::mentions::mentions_from;
use crate::contest::{Case, Extremes};

pub(super) const EXTREMES: Extremes =
    Extremes { limits, worst, about_worst: "a conflict amid many free choices, which defeats backtracking" };

/// The letters, then the digits, and then the rest of what a text may hold.
const CHARACTERS: &[u8] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789 .,!?";
const LETTERS: usize = 52;
const LETTERS_AND_DIGITS: usize = 62;

fn character(choices: usize, rng: &mut ChaCha8Rng) -> char {
    CHARACTERS[rng.random_range(0..choices)].into()
}

/// Different names, of the lengths by turns.
fn names(count: usize, lengths: &[usize], rng: &mut ChaCha8Rng) -> Vec<String> {
    let mut names = BTreeSet::new();
    while names.len() < count {
        let length = lengths[names.len() % lengths.len()];
        names
            .insert((0..length).map(|at| character(if at == 0 { LETTERS } else { LETTERS_AND_DIGITS }, rng)).collect());
    }
    let mut names: Vec<String> = names.into_iter().collect();
    names.shuffle(rng);
    names
}

/// The most chats, or at one turn in four a single one of the least of everything.
fn limits(turn: u64, rng: &mut ChaCha8Rng) -> Vec<Case> {
    const BOTH_NAMES: &[usize] = &[1, LONGEST_NAME, LONGEST_NAME];
    // The users, their names' lengths, the messages, and their texts' lengths.
    const SHAPES: [(usize, &[usize], usize, &[usize]); MOST_CHATS] = [
        (1, &[1], 1, &[1]),
        (1, &[LONGEST_NAME], 1, &[MOST]),
        (1, &[1], MOST, &[1, MOST]),
        (MOST, BOTH_NAMES, 1, &[MOST]),
        (2, &[1], MOST, &[1]),
        (2, &[LONGEST_NAME], MOST, &[MOST]),
        (MOST, BOTH_NAMES, MOST, &[1, MOST]),
        (MOST, &[LONGEST_NAME], MOST, &[MOST]),
        (MOST, &[LONGEST_NAME], MOST, &[MOST]),
        (MOST, BOTH_NAMES, MOST, &[MOST]),
    ];
    let chat = |&(users, name_lengths, messages, text_lengths): &(usize, &[usize], usize, &[usize])| {
        let users = names(users, name_lengths, rng);
        let mut sender = 0;
        let message = |index: usize| {
            sender = (sender + rng.random_range(1..users.len().max(2))) % users.len();
            let text = text(text_lengths[index % text_lengths.len()], &users, &users[sender], rng);
            let is_known = users.len() > 1 && rng.random_bool(0.3);
            format!("{}:{text}", if is_known { &users[sender] } else { "?" })
        };
        let messages = (0..messages).map(message).collect();
        vec![users, messages]
    };
    SHAPES[..if turn % 4 == 1 { 1 } else { MOST_CHATS }].iter().map(chat).collect()
}

/// Of any characters, and if there is room with a name at its very end, but with no mention of the sender.
fn text(length: usize, users: &[String], sender: &str, rng: &mut ChaCha8Rng) -> String {
    loop {
        let mut text: String = (0..length).map(|_| character(CHARACTERS.len(), rng)).collect();
        let name = &users[rng.random_range(0..users.len())];
        if name.len() < length && rng.random() {
            text.replace_range(length - name.len() - 1.., &format!(" {name}"));
        }
        if !text.ends_with(' ') && !mentions_from(&text, 0, sender) {
            return text;
        }
    }
}

/// Each message has two possible senders. On both sides they can be chosen freely, and in the middle two users must take
/// turns between two known messages, which in most chats leaves one turn over.
fn worst(rng: &mut ChaCha8Rng) -> Vec<Case> {
    const PAIRS: usize = 3;
    let chat = |index: usize| {
        let users = names(2 * PAIRS, &[LONGEST_NAME], rng);
        let from_pair = |pair: usize| {
            let others = users.iter().enumerate().filter(|(user, _)| user / 2 != pair).map(|(_, name)| &name[..]);
            format!("?:{}", others.collect::<Vec<_>>().join(", "))
        };
        let is_possible = index.is_multiple_of(4);
        let first_known = rng.random_range(42..48);
        let last_known = first_known + 2 * rng.random_range(3..6) + usize::from(!is_possible);
        let message = |at: usize| match at {
            _ if at == first_known || at == last_known => format!("{}:hi", users[0]),
            _ if (first_known..last_known).contains(&at) => from_pair(0),
            _ => from_pair(1 + at % 2),
        };
        let messages = (0..MOST).map(message).collect();
        vec![users, messages]
    };
    (0..MOST_CHATS).map(chat).collect()
}
