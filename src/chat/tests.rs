use rand::prelude::*;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::solver::solve_with;
use super::*;
use crate::testing::{assert_errors, for_seeds, simd_levels};
use crate::text::Text;

/// Works on decomposed text, where the solver composes.
fn plain_mentions(text: &str, name: &str) -> bool {
    let text: String = text.nfd().collect();
    let name: String = name.nfd().collect();
    text.char_indices().any(|(at, _)| {
        let before = text[..at].trim_end_matches(is_combining_mark);
        text[at..].strip_prefix(&name).is_some_and(|after| {
            !after.starts_with(char::is_alphanumeric)
                && !after.starts_with(is_combining_mark)
                && !before.ends_with(char::is_alphanumeric)
        })
    })
}

/// Mostly `name` as it is, and now and then decomposed.
fn respelt(name: &str, rng: &mut impl Rng) -> String {
    if rng.random_bool(0.3) { name.nfd().collect() } else { name.to_owned() }
}

/// Every valid filling of a run of messages, in listed order.
fn plain_fillings<'a>(chat: &Chat<'a>, run: impl Iterator<Item = usize>) -> Vec<Vec<&'a str>> {
    run.fold(vec![vec![]], |fillings, message| {
        let mut longer = Vec::new();
        for filling in fillings {
            for &user in chat.users() {
                if chat.known_sender(message).is_none_or(|known| known == user)
                    && filling.last() != Some(&user)
                    && !plain_mentions(chat.text(message), user)
                {
                    longer.push([&filling[..], &[user]].concat());
                }
            }
        }
        longer
    })
}

fn random_input(rng: &mut impl Rng) -> String {
    let long = "w".repeat(70);
    let mut names = vec!["a", "ab", "Ab", "b1", "a-b", "a-", "é", "e", "á-é", "한", "Impossible", &long, &long[..64]];
    names.shuffle(rng);
    let users = &names[..rng.random_range(1..=4)];
    let count = rng.random_range(1..=7);
    let mut input = format!("1\n{}\n{}\n{count}\n", users.len(), respelt(&users.join(" "), rng));
    for _ in 0..count {
        input += &respelt(if rng.random_bool(0.8) { "?" } else { users.choose(rng).unwrap() }, rng);
        input += ":";
        input += &".".repeat(rng.random_range(0..66));
        for _ in 0..rng.random_range(0..4) {
            input += &respelt(if rng.random_bool(0.5) { users } else { &names[..] }.choose(rng).unwrap(), rng);
            input += ["", " ", ", ", "-", "7", ":", "ß", "@", "[", "`", "{", "/", "\u{301}", " ❤\u{fe0f}"]
                .choose(rng)
                .unwrap();
        }
        input += "\n";
    }
    input += &"\n".repeat(rng.random_range(0..2) * 150);
    input
}

#[test]
fn agrees_with_trying_every_filling() {
    let (mut possible, mut long_conflicts) = (0, 0);
    for_seeds(4000, |rng| {
        let text = Text::new("chat", random_input(rng));
        let chat = read(&text).next().unwrap().unwrap();
        let owned = ChatBuf::new(chat.users().iter().copied(), chat.messages()).unwrap();
        assert_eq!(owned.as_chat(), chat);
        assert_eq!(owned, ChatBuf::from(&chat));
        let count = chat.message_count();
        let all = plain_fillings(&chat, 0..count);
        for level in simd_levels() {
            match solve_with(level, chat.clone()) {
                Ok(filling) => {
                    possible += 1;
                    for message in 0..count {
                        let never = |user: &&str| all.iter().all(|valid| valid[message] != *user);
                        let excluded: Vec<&str> = chat.users().iter().copied().filter(never).collect();
                        assert_eq!(filling.sender(message), all[0][message]);
                        assert_eq!(filling.is_forced(message), excluded.len() + 1 == chat.users().len());
                        assert_eq!(filling.excluded(message), chat.known_sender(message).is_none().then_some(excluded));
                    }
                }
                Err(conflict) => {
                    let runs = (0..count).flat_map(|extra| (0..count - extra).map(move |first| (first, first + extra)));
                    let shortest = { runs }.find(|&(first, last)| plain_fillings(&chat, first..=last).is_empty());
                    assert_eq!(Some((conflict.first, conflict.last)), shortest);
                    let mut previous = None;
                    for (message, reason) in (conflict.first..).zip(explain(chat.clone()).reasons) {
                        let users = || chat.users().iter().copied();
                        assert_eq!(
                            reason.mentioned,
                            users().filter(|user| plain_mentions(chat.text(message), user)).collect::<Vec<_>>()
                        );
                        assert_eq!(
                            (reason.message, reason.known, reason.previous),
                            (message, chat.known_sender(message), previous)
                        );
                        let is_left = |user: &&str| {
                            reason.known.is_none_or(|known| known == *user)
                                && !reason.mentioned.contains(user)
                                && previous != Some(user)
                        };
                        assert_eq!(users().filter(is_left).collect::<Vec<_>>(), reason.left.as_slice());
                        assert_eq!(reason.left.is_none(), message == conflict.last);
                        previous = reason.left;
                    }
                    long_conflicts += usize::from(conflict.last - conflict.first > 1);
                }
            }
        }
    });
    assert!(possible > 3000 && long_conflicts > 100, "{possible} {long_conflicts}");
}

#[test]
fn one_mention_forces_a_chat_of_many_chunks() {
    let text = Text::new("chat", format!("1\n2\na b\n10000\n{}?:a\n", "?:\n".repeat(9999)));
    let filling = solve(read(&text).next().unwrap().unwrap()).unwrap();
    assert!(
        (0..10_000).all(|message| filling.is_forced(message) && filling.sender(message) == ["a", "b"][message % 2])
    );
}

#[test]
fn bad_input_names_the_place_and_cause() {
    let cases = [
        ("", "1:1: found the end of the input, expected the number of chats"),
        ("1\n0\n", "2:1: found `0`, expected the number of users, at least 1"),
        ("1\n2\na a", "3:3: found `a` a second time, expected distinct names"),
        ("1\n2\ne\u{301} é", "3:4: found `é` a second time, expected distinct names"),
        ("1\n2\na\n1", "3:2: found 1 name, expected the 2 declared"),
        ("1\n1\na b", "3:3: found `b`, expected only the 1 name declared"),
        ("1\n1\n?", "3:1: found `?`, expected a name, which cannot be `?` or hold a colon"),
        ("1\n1\na\n1\n A:hi", "5:2: found `A`, expected `?` or one of the listed users (case counts)"),
        ("1\n1\na\n1\nhi", "5:1: found `hi`, expected message 1 of 1, as `name:text` or `?:text`"),
        ("1\n1\na\n99999999999\na:", "6:1: found the end of the input, expected message 2 of 99999999999"),
        ("1\n1\na\n1\na:\n?:", "6:1: found `?:`, expected the end of the input after the 1 chat declared"),
    ];
    assert_errors(|text| read(text).find_map(Result::err), &cases);
}

#[test]
fn a_mark_belongs_to_its_letter_in_either_spelling() {
    for (name, text, is_mentioned) in [
        ("कार", "नमस्कार", false),
        ("कार", "मेरी कार।", true),
        ("Zoe", "hi Zoe\u{308}", false),
        ("Zoë", "hi Zoe\u{308}", true),
        ("Zoe\u{308}", "hi Zoë", true),
        ("lan", "e\u{301}lan", false),
        ("ann", "❤\u{fe0f}ann", true),
        ("K", "\u{212a}", false),
    ] {
        for other in ["bob", "Rene\u{301}"] {
            let chat = ChatBuf::new([name, other], [(Some(name), text)]).unwrap();
            assert_eq!(solve(chat.as_chat()).is_err(), is_mentioned, "{name} in {text}");
        }
    }
}

#[test]
fn a_filling_keeps_the_texts_as_spelt() {
    let chat = ChatBuf::new(["Zoë", "ann"], [(None, "Zoe\u{308}?"), (Some("Zoe\u{308}"), "")]).unwrap();
    let mut output = Vec::new();
    solve(chat.as_chat()).unwrap().write(&mut output).unwrap();
    assert_eq!(output, "ann:Zoe\u{308}?\nZoë:\n".as_bytes());
}

#[test]
fn plain_values_are_checked() {
    let fault = |users: &[&str], message| ChatBuf::new(users.iter().copied(), [(None, ""), message]).unwrap_err();
    assert_eq!(fault(&[], (None, "")), Error::NoUsers);
    for name in ["", "?", "a b", "a:", "a,"] {
        assert_eq!(fault(&["a", name], (None, "")), Error::BadName { user: 1 });
    }
    assert_eq!(fault(&["é", "a", "e\u{301}"], (None, "")), Error::DuplicateName { user: 2, first: 0 });
    assert_eq!(fault(&["a"], (Some("?"), "")), Error::UnlistedSender { message: 1 });
    assert_eq!(fault(&["a"], (None, "two\nlines")).to_string(), "message 2 holds a line break");
}

#[test]
fn a_conflict_is_an_error_that_counts_from_one() {
    let chat = ChatBuf::new(["a"], [(None, ""), (None, "")]).unwrap();
    let error: Box<dyn std::error::Error> = solve(chat.as_chat()).unwrap_err().into();
    assert_eq!(error.to_string(), "messages 1 to 2 conflict");
}
