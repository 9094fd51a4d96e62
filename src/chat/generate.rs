//! Random legal chats.

use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use super::mentions::mentions_from;
use crate::contest::{Case, Kind, Size};

pub(super) const KINDS: &[Kind] = &[
    ("names", "names inside longer words, beside digits, or in another case"),
    ("chain", "two or three users, where a late message forces the early ones"),
    ("crowd", "many users, nearly all of them mentioned; one may be called Impossible"),
];

/// The contest's limit on a chat's users and messages, and on a text's length.
pub(super) const MOST: usize = 100;
pub(super) const MOST_CHATS: usize = 10;
pub(super) const LONGEST_NAME: usize = 10;

pub(super) fn chat(kind: &str, size: Size, rng: &mut ChaCha8Rng) -> Case {
    let pool: Vec<String> = match kind {
        "names" => "ann Ann anna ann1 an nn ANN hanna".split(' ').map(str::to_owned).collect(),
        _ => ["Impossible".to_owned()]
            .into_iter()
            .chain(('a'..='z').chain('A'..='Z').map(String::from))
            .chain((0..47).map(|n| format!("u{n}")))
            .collect(),
    };
    let count = if kind == "crowd" {
        size.pick(4..=6, *[30, MOST].choose(rng).expect("there are two"), rng)
    } else {
        rng.random_range(2..=3)
    };
    let mut users = pool[..if kind == "names" { pool.len() } else { count }].to_vec();
    users.shuffle(rng);
    users.truncate(count);

    // The chat is written around true senders. A spoiled one lets hidden senders mention themselves.
    let length = size.pick(1..=7, MOST, rng);
    let is_spoiled = rng.random_bool(0.5);
    let mut sender = 0;
    let mut messages = Vec::new();
    for message in 0..length {
        sender = (sender + rng.random_range(1..count)) % count;
        let is_hidden = rng.random_bool(if kind == "chain" { 0.9 } else { 0.6 });
        let mention_chance = match kind {
            "crowd" => 0.95,
            "chain" if message + 2 < length => 0.1,
            _ => 0.5,
        };
        let mut text = ["", " ", "ok "][rng.random_range(0..3)].to_owned();
        for user in 0..count {
            let word =
                if kind == "names" && rng.random() { &pool[rng.random_range(0..pool.len())] } else { &users[user] };
            let gap = if kind == "crowd" { " " } else { [" ", ",", "?", ". ", "1 ", "x"][rng.random_range(0..6)] };
            let longer = format!("{text}{word}{gap}");
            let is_allowed = is_hidden && is_spoiled || !mentions_from(&longer, 0, &users[sender]);
            if is_allowed && longer.len() < MOST && rng.random_bool(mention_chance) {
                text = longer;
            }
        }
        let text = if text.trim().is_empty() { "hi!" } else { text.trim_end() };
        messages.push(format!("{}:{text}", if is_hidden { "?" } else { &users[sender] }));
    }
    vec![users, messages]
}
