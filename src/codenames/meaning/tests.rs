use std::collections::HashSet;

use rand::prelude::*;

use super::clue::Spymaster;
use super::score::Outlook;
use super::vectors::{LANES, Probes, product};
use super::*;
use crate::simd::dispatch;
use crate::testing::{for_seeds, simd_levels};
use crate::text::Text;

fn key(lines: &str) -> Key {
    Key::read(&Text::new("key", lines.replace('|', "\n"))).unwrap()
}

#[test]
fn vector_products_are_the_plain_ones() {
    for_seeds(200, |rng| {
        let length = LANES * rng.random_range(1..12);
        let one: Vec<i16> = (0..length).map(|_| rng.random_range(-127..=127)).collect();
        let other: Vec<i16> = (0..length).map(|_| rng.random_range(-4096..=4096)).collect();
        let plain: i32 = one.iter().zip(&other).map(|(&a, &b)| i32::from(a) * i32::from(b)).sum();
        for level in simd_levels() {
            assert_eq!(dispatch!(level, simd => product(simd, &one, &other)), plain);
        }
    });
}

#[test]
fn cosines_are_those_of_the_stored_numbers() {
    let vectors = Meanings::english().vectors;
    let numbers = |word: usize| {
        let mut numbers = vec![0; 256];
        vectors.expand(word, &mut numbers);
        numbers
    };
    let dot = |a: &[i16], b: &[i16]| a.iter().zip(b).map(|(&a, &b)| f32::from(a * b)).sum::<f32>();
    for_seeds(50, |rng| {
        let [word, card] = [0; 2].map(|_| rng.random_range(0..30_000));
        let mut probes = Probes::default();
        vectors.add_probe(&[card], &mut probes);
        for level in simd_levels() {
            let found = vectors.cosines(level, &[word as u32], &probes);
            for ((a, b), found) in numbers(word).chunks(128).zip(numbers(card).chunks(128)).zip(found) {
                assert!((found - dot(a, b) / (dot(a, a) * dot(b, b)).sqrt()).abs() < 1e-3);
            }
        }
    });
}

/// Follows every order of picks.
fn plain_streak(own: &[f64], wrong: f64, length: usize) -> f64 {
    let total = wrong + own.iter().sum::<f64>();
    let after = |pick: usize| plain_streak(&[&own[..pick], &own[pick + 1..]].concat(), wrong, length - 1);
    if length == 0 { 1.0 } else { (0..own.len()).map(|pick| own[pick] / total * after(pick)).sum() }
}

#[test]
fn streaks_are_those_of_every_order() {
    for_seeds(100, |rng| {
        let mut own: Vec<f64> = (0..rng.random_range(1..7)).map(|_| team::weight(rng.random_range(0.0..9.0))).collect();
        own.sort_by(|a, b| b.total_cmp(a));
        let wrong = team::weight(rng.random_range(0.0..9.0));
        let streaks = team::streaks(&own, wrong);
        for (length, streak) in (1..).zip(&streaks) {
            assert!((streak - plain_streak(&own, wrong, length)).abs() < 1e-9);
        }
        assert!(team::streak_bounds(&own, wrong).iter().zip(&streaks).all(|(bound, streak)| bound + 1e-9 > *streak));
    });
}

#[test]
fn the_search_finds_the_best_of_all_clues() {
    let mut meanings = Meanings::english();
    meanings.clues.truncate(500);
    for_seeds(6, |rng| {
        let mut key = deal(cards(), rng.random()).unwrap();
        key.blue.truncate(rng.random_range(2..9));
        key.red.truncate(rng.random_range(0..4));
        let spymaster = Spymaster::new(&meanings, &key, Team::Blue, None).unwrap();
        let rank = |word: u32, is_exact| {
            let cosines = spymaster.board.cosines(&[word]);
            let clue = &spymaster.board.likenesses(&[word], &cosines)[0];
            let (numbers, is_plain) = spymaster.numbers(clue);
            f64::from(u8::from(is_plain)) * 1e3 + spymaster.best_number(clue, numbers, is_exact).1
        };
        assert!(meanings.clues.iter().all(|&word| rank(word, false) > rank(word, true) - 1e-9));
        let all = meanings.clues(&key, Team::Blue, &[], usize::MAX).unwrap().clues;
        let ranks: Vec<f64> =
            all.iter().map(|clue| rank(meanings.lexicon.find(&clue.word).unwrap() as u32, true)).collect();
        assert!(all.len() > 350 && ranks.is_sorted_by(|a, b| a + 1e-9 > *b));
        assert_eq!(meanings.clues(&key, Team::Blue, &[], 3).unwrap().clues, all[..3]);
    });
}

#[test]
fn a_reach_is_the_sum_over_every_short_path() {
    let links = Meanings::english().links.unwrap();
    for_seeds(20, |rng| {
        let [one, other] = [0; 2].map(|_| rng.random_range(0..3000));
        let weight = |from, to| links.of(from).filter(|&(end, _)| end == to).map(|(_, weight)| weight).sum::<f32>();
        let plain =
            weight(one, other) + links.of(other).map(|(between, last)| weight(one, between) * last).sum::<f32>();
        assert!((links.reach(&[one])[other] - plain).abs() < 1e-6);
    });
}

#[test]
fn the_outlook_is_better_with_fewer_cards_left_and_with_more_for_the_other_team() {
    let outlook = Outlook::new(9);
    for (own, other) in (1..9).flat_map(|own| (1..9).map(move |other| (own, other))) {
        let chance = outlook.after_turn(own, Some(other));
        assert!(0.0 < chance && chance < outlook.after_turn(own - 1, Some(other)));
        assert!(chance < outlook.after_turn(own, Some(other + 1)));
    }
}

fn top_clues(lines: &str) -> Vec<Clue> {
    Meanings::english().clues(&key(lines), Team::Red, &[], 5).unwrap().clues
}

#[test]
fn what_goes_together_counts() {
    let meanings = Meanings::english();
    let table =
        Table::read(&Text::new("table", "piano, carrot, tractor, lawyer, blanket, volcano, mirror, snow")).unwrap();
    for (clue, card) in [("ball", "snow"), ("rabbit", "carrot"), ("keys", "piano"), ("Pompeii", "volcano")] {
        assert_eq!(meanings.guess(clue, &table).unwrap().cards[0].word, card, "{clue}");
    }
}

#[test]
fn the_words_that_people_say_are_known() {
    let meanings = Meanings::english();
    for word in
        ["whiskey", "whisky", "pianos", "t-shirt", "loch ness", "U.S.A.", "nasa", "Harry Potter", "colours", "texting"]
    {
        assert_eq!(meanings.find(word).map(|words| words.len()), Ok(1), "{word}");
    }
    assert_eq!(meanings.find("pianos"), meanings.find("piano"));
    assert_eq!(meanings.find("squaredance").map(|words| words.len()), Ok(2));
    for (typed, meant) in [("elefant", "elephant"), ("sizzors", "scissors"), ("bananna", "banana")] {
        assert_eq!(meanings.find(typed).unwrap_err().near[0], meant);
    }
}

#[test]
fn a_clue_is_for_plainly_linked_cards_unless_it_is_the_last_chance() {
    let scattered = "red: violin, whale, comet | neutral: sofa, truck | assassin: queen | blue: pear";
    assert!(top_clues(scattered).iter().all(|clue| clue.number == 3 && !clue.loose.is_empty()));
    let clues = top_clues(&format!("{scattered}, nail, tent, judge"));
    assert!(clues.iter().all(|clue| clue.number < 3 && clue.loose.is_empty()));
}

#[test]
fn a_number_can_be_asked_for() {
    let (meanings, key) = (Meanings::english(), deal(cards(), 5).unwrap());
    for number in [1, 4] {
        let clues = meanings.clues_for(number, &key, Team::Red, &[], 5).unwrap().clues;
        assert!(clues.len() == 5 && clues.iter().all(|clue| clue.number == number && clue.targets.len() == number));
    }
    let error = meanings.clues_for(10, &key, Team::Red, &[], 5).unwrap_err();
    assert_eq!(error.message(), "found 9 known cards of the team's, so there is no clue for 10");
}

#[test]
fn a_misspelt_card_is_as_dangerous_as_what_it_is_meant_for() {
    let clues = top_clues("red: cherry, peach | blue: car, moon, desk | assassin: bananna");
    assert!(clues.iter().all(|clue| !["fruit", "banana"].contains(&&*clue.word)));
    let guess = Meanings::english().guess("fruit", &key("red: desk, moon | assassin: bananna").table()).unwrap();
    assert!(guess.cards[0].word == "bananna" && guess.cards[0].chance > 0.9);
}

#[test]
fn a_duet_key_has_the_boxed_games_pairs_of_colours() {
    let duet = deal_duet(cards(), 3).unwrap();
    let [one, other] = duet.sides.each_ref().map(|side| [side.green.as_ref().unwrap(), &side.neutral, &side.assassin]);
    let shared = one.map(|cards| other.map(|others| cards.iter().filter(|card| others.contains(card)).count()));
    assert_eq!(shared, [[3, 5, 1], [5, 7, 1], [1, 1, 1]]);

    let side = key(&duet.sides[1].to_string());
    let clue = Meanings::english().clues(&side, Team::Red, &[], 1).unwrap().clues.remove(0);
    assert!(clue.targets.iter().all(|target| other[0].iter().any(|card| card.word == *target)));
    let error = Key::read(&Text::new("key", duet.to_string())).unwrap_err().to_string();
    assert!(error.starts_with("key:5:1: found the other side of a Duet key"), "{error}");
}

#[test]
fn no_clue_is_a_form_or_a_part_of_a_covered_card() {
    let key = key(
        "red: mouse, Ice Cream, knife, snowman, firefly | blue: france, swim, tooth, grey, center | assassin: dancer | revealed: dog",
    );
    let clues = Meanings::english().clues(&key, Team::Red, &["Cheese 2", "animals"], usize::MAX).unwrap().clues;
    let words: HashSet<&str> = clues.iter().map(|clue| &*clue.word).collect();
    let forbidden = "mouse mice ice icy cream creamy knives snow man french swimming swam teeth dance dancing cheese animal \
                     gray centre flies snowflake snowball fireplace dragonfly";
    assert_eq!(forbidden.split(' ').filter(|word| words.contains(word)).collect::<Vec<_>>(), [""; 0]);
    assert!(words.contains("dog") && words.contains("winter"));
}

#[test]
fn the_built_in_clues_are_plain_words_and_the_cards_are_known() {
    let meanings = Meanings::english();
    let clues: HashSet<&str> = meanings.clues.iter().map(|&index| meanings.lexicon.word(index as usize)).collect();
    assert!(clues.iter().all(|word| word.len() > 2 && word.bytes().all(|byte| byte.is_ascii_lowercase())));
    assert!(
        ["the", "ing", "jan", "etc", "shit", "whore", "retard", "pornographic", "zealand"]
            .iter()
            .all(|word| !clues.contains(word))
    );
    assert!(cards().count() >= 400 && cards().all(|card| meanings.lexicon.find(card).is_some()));
    assert!(include_bytes!("english.bin").len() <= 8 << 20);
}

#[test]
fn cards_of_two_words_have_their_own_meaning() {
    let meanings = Meanings::english();
    let table = Table::read(&Text::new("table", "ICE CREAM, NewYork\nscuba-diver\nglacier, london, café")).unwrap();
    for (clue, card) in
        [("dessert 2", "ice cream"), ("Manhattan", "newyork"), ("underwater", "scuba-diver"), ("coffee", "café")]
    {
        let guess = meanings.guess(clue, &table).unwrap();
        assert_eq!((&*guess.cards[0].word, guess.unknown.len()), (card, 0));
        assert!((guess.cards.iter().map(|card| card.chance).sum::<f64>() - 1.0).abs() < 1e-9);
    }
}

#[test]
fn an_unknown_card_is_named_and_is_not_safe() {
    let meanings = Meanings::english();
    let advice = meanings.clues(&key("red: apple, zzyzzx | assassin: elephnat"), Team::Red, &[], 1).unwrap();
    assert_eq!(advice.clues[0].targets, ["apple"]);
    assert!(advice.clues[0].assassin_chance > 1e-5);
    assert!(advice.unknown[0].near.is_empty() && advice.unknown[1].near.contains(&"elephant".to_owned()));
    let error = meanings.guess("Musci", &key("red: apple").table()).unwrap_err();
    assert_eq!(error.near[0], "music");
}

#[test]
fn keys_read_alike_however_they_are_typed() {
    let plain = key("red: apple, ice cream | blue: moon | neutral: | assassin: bank").to_string();
    for typed in [
        "ASSASSIN:Bank|Blue : MOON|red:apple,Ice   Cream,|revealed: cat",
        "red: apple, ice cream|blue: moon|bystander:|Black: bank",
        "red:|apple|ice cream||blue:\tmoon|assassin: bank",
        "red: apple,|  ice cream|blue: moon|assassin: bank",
        "red: apple|blue: moon|red: \"ice cream\"|assassin: bank",
    ] {
        assert_eq!(key(typed).to_string().to_lowercase(), plain, "{typed}");
    }
}

#[test]
fn a_title_or_a_colour_is_not_taken_for_a_card() {
    let read = |typed: &str| {
        let table = super::Table::read(&Text::new("f", typed)).map_err(|error| error.to_string())?;
        Ok::<_, String>(table.0.iter().map(|card| &*card.word).collect::<Vec<_>>().join(" "))
    };
    assert_eq!(read("sep=;\nowl;cat\ndog;red").unwrap(), "owl cat dog red");
    assert_eq!(read("owl\ncat, dog").unwrap(), "owl cat dog");
    assert!(read("Game one,\nowl,cat\ndog,cow").unwrap_err().starts_with("f:1:1: found `game one`, which could be"));
    assert!(read("Red,Blue,Assassin\nowl,cat,dog").unwrap_err().starts_with("f:1:1: found `red`, and other colours"));
}

#[test]
fn a_bad_key_names_the_place_and_cause() {
    let meanings = Meanings::english();
    for (typed, expected) in [
        ("red: ice cream|blue: dog, Icecream", "2:12: found `Icecream` again, after line 1"),
        ("red: cat|pink: dog", "2:1: found `pink`, expected `red:`"),
        ("red: cat|green: dog", "2:1: found `green`, expected either `red:` and `blue:`, or Duet"),
        ("red: cat|dog, cow", "2:1: found `dog, cow`, expected `red:`"),
        ("red: cat,|blue dog", "2:1: found `blue dog`, expected `red:`"),
        ("red: cat blue: dog", "1:14: found `:`"),
        ("red: cat, ??", "1:11: found `??`"),
        ("blue: dog|revealed: cat", "1:1: found no covered red card"),
        ("red: a,b,c,d,e,f,g,h,i,j,k,l,m", "1:30: found 13 red cards"),
        ("red: cat dog cow", "1:6: the meaning of `cat dog cow` is not known"),
    ] {
        let read = Key::read(&Text::new("key", typed.replace('|', "\n")));
        let error = read.and_then(|key| meanings.clues(&key, Team::Red, &[], 1)).unwrap_err().to_string();
        assert!(error.starts_with(&format!("key:{expected}")), "{error}");
    }
}

#[test]
fn a_deal_is_fixed_by_its_seed_and_reads_back() {
    let dealt = deal(cards(), 7).unwrap();
    assert_eq!([dealt.red.len(), dealt.blue.len(), dealt.neutral.len(), dealt.assassin.len()], [9, 8, 7, 1]);
    assert_eq!(key(&dealt.to_string()).to_string(), dealt.to_string());
    assert!(deal(cards(), 7) == Ok(dealt.clone()) && deal(cards(), 8) != Ok(dealt));
    assert!(deal(cards().take(24).chain(cards().take(5)), 0).is_err());
}

const VECTORS: &str =
    "Hund 1 0 0\nhund 0 0 1\nKatze .9 .1 0\nKatzen .9 .1 0\nTier 1 .2 0 \nHäuser 0 1 0\nHaus 0 1 .1\n. . . 0 0 0\n";

#[test]
fn a_file_of_vectors_serves_another_language() {
    for header in ["", "8 3\n"] {
        let meanings = Meanings::read(&Text::new("de", format!("{header}{VECTORS}"))).unwrap();
        let clues = meanings.clues(&key("red: HUND, Katze | assassin: Haus"), Team::Red, &[], 9).unwrap().clues;
        assert_eq!(clues[0].targets, ["Katze", "HUND"]);
        assert_eq!(clues.iter().map(|clue| (&*clue.word, clue.number)).collect::<Vec<_>>(), [("Tier", 2)]);
    }
}

#[test]
fn a_cut_or_ragged_file_names_its_line() {
    for (file, expected) in [
        ("a 1 2 3\nb 1 2", "2:6: found 2 numbers, expected 3"),
        ("a 1 2\nb 1 2 3\n", "2:8: found 3 numbers, expected 2"),
        ("3 2\na 1 2\nb 1 2\n", "4:1: found the end of the file after 2 words, expected the 3"),
        ("1 2\na 1 2\nb 1 2\n", "3:1: found another word"),
        ("a 1 2\nb 1 nan\n", "2:5: found `nan`, expected a number"),
        ("a\nb\n", "1:1: found 0 numbers for a word"),
        ("", "1:1: found the end of the input"),
    ] {
        let error = Meanings::read(&Text::new("f", file)).unwrap_err().to_string();
        assert!(error.starts_with(&format!("f:{expected}")), "{error}");
    }
}

#[test]
fn a_file_keeps_capitals_and_accents_apart_and_gives_no_offensive_clue() {
    let file = "weg 1 0 0\nWeg 0 1 0\nano 0 0 1\nStraße .1 1 0\nfort 1 .1 0\nNew_York 1 1 1\nwhores .1 1 0\nShit 0 1 0";
    let meanings = Meanings::read(&Text::new("de", file)).unwrap();
    let table = Table::read(&Text::new("table", "Straße, fort, New York, año")).unwrap();
    for (clue, card) in [("Weg", "Straße"), ("weg", "fort"), ("WEG", "fort")] {
        let guess = meanings.guess(clue, &table).unwrap();
        assert_eq!((&*guess.cards[0].word, guess.unknown.len(), &*guess.unknown[0].word), (card, 1, "año"));
    }
    let clues = meanings.clues(&key("red: Straße"), Team::Red, &[], 9).unwrap().clues;
    assert_eq!(clues.iter().map(|clue| &*clue.word).collect::<HashSet<_>>(), ["weg", "ano", "fort"].into());
}

#[test]
fn a_game_tells_each_cards_colour_and_refuses_what_the_rules_do() {
    use crate::codenames::Colour;

    for_seeds(100, |rng| {
        let dealt = deal(cards(), rng.random()).unwrap();
        let mut game = Game::new(&dealt).unwrap();
        let mut cards: Vec<_> = dealt.coloured().collect();
        cards.shuffle(rng);
        for (card, colour) in cards {
            if game.winner().is_some() {
                assert_eq!(game.pick(&card.word), Err(Illegal::GameOver));
                return;
            }
            let turn = game.turn();
            if game.clue().is_none() {
                assert_eq!(game.pick(&card.word), Err(Illegal::NoClue));
                assert!(game.give_clue(&format!("{}s", card.word), 1).is_err());
                game.give_clue("zzz", 0).unwrap();
                assert_eq!(
                    (game.give_clue("zzz", 1), game.end_turn()),
                    (Err(Illegal::SecondClue), Err(Illegal::NoPick))
                );
            }
            assert_eq!(game.pick(&card.word), Ok(colour));
            assert!(game.pick(&card.word).is_err());
            assert_eq!(game.turn() == turn, colour == if turn == Team::Red { Colour::Red } else { Colour::Blue });
            let is_over = colour == Colour::Assassin || game.key().red.is_empty() || game.key().blue.is_empty();
            assert_eq!(game.winner().is_some(), is_over);
            assert!(colour != Colour::Assassin || game.winner() != Some(turn));
        }
    });
}
