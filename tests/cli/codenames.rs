use std::io::Read;

use crate::Session;

#[test]
fn a_key_may_have_plural_colours_and_is_missed_without_an_assassin() {
    let session = Session::new();
    let clue = |key: &str| session.feed("codenames clue --json", key);
    let plain = clue("red: apple\nneutral: owl\nassassin: pirate");
    assert_eq!(clue("Reds: apple\nBystanders: owl\nASSASSINS: pirate").out, plain.out);
    assert!(plain.err.is_empty() && clue("red: apple\nneutral: owl").err.contains("the key has no assassin"));
}

#[test]
fn a_dealt_key_gets_a_clue_whose_figures_are_those_of_guess() {
    let session = Session::new();
    let key = session.run("codenames deal --seed 3").ok();
    let clues = session.feed("codenames clue --json --top 300", &key).json();
    let single = clues["clues"].as_array().unwrap().iter().find(|clue| clue["number"] == 1).unwrap();
    let cards = session.feed(&format!("codenames guess --json {}", single["word"]), &key).json();
    let assassin = key.lines().last().unwrap().strip_prefix("assassin: ").unwrap();
    let card = cards["cards"].as_array().unwrap().iter().find(|card| card["word"] == assassin).unwrap();
    assert!((card["chance"].as_f64().unwrap() / single["assassin_chance"].as_f64().unwrap() - 1.0).abs() < 1e-6);

    let [best, second] = [0, 1].map(|rank| &clues["clues"][rank]);
    assert_eq!(
        &session.feed(&format!("codenames clue --json --used x,{}", best["word"]), &key).json()["clues"][0],
        second
    );
}

#[test]
fn unknown_words_are_named_with_near_spellings() {
    let session = Session::new();
    let run = session.feed("codenames clue", "red: apple\nassassin: pirat");
    assert!(
        run.err.starts_with("warning: <stdin>:2:11: the meaning of `pirat` is not known (near it: `pirate`"),
        "{run:?}"
    );
    session.feed("codenames guess fruut", "apple, pear").fails(2, "`fruut` is not known (near it: `fruit`");
    session.write("few", "one\ntwo").run("codenames deal --words few").fails(2, "found 2 different words");
}

#[test]
fn only_the_start_of_a_long_file_of_vectors_is_read() {
    let session = Session::new();
    let words: String = (0..250_000).map(|word| format!("w{word} {} 1\n", word % 7)).collect();
    session.write("long.vec", format!("250000 2\n{words}"));
    let run = session.feed("codenames guess w0 --vectors long.vec", "w6, w7");
    assert_eq!(run.err, "warning: long.vec:100002:1: only the first 100000 words are read\n");
    assert!(run.ok().lines().next().unwrap().ends_with("w7"));
}

#[test]
fn vectors_are_read_in_every_published_form() {
    let rows = [("Meer", [1.0f32, 0.0]), ("Welle", [0.9, 0.1]), ("Sand", [0.0, 1.0])];
    let text = rows.map(|(word, [x, y])| format!("{word} {x} {y}\n")).concat();
    let binary = rows.map(|(word, [x, y])| [word.as_bytes(), b" ", &x.to_le_bytes(), &y.to_le_bytes(), b"\n"].concat());
    let binary = [&b"3 2\n"[..], &binary.concat()].concat();
    let gzipped = |bytes: &[u8]| {
        let mut packed = Vec::new();
        flate2::read::GzEncoder::new(bytes, flate2::Compression::fast()).read_to_end(&mut packed).unwrap();
        packed
    };
    let session = Session::new();
    let guess = |file: &[u8]| session.write("v", file).feed("codenames guess meer --vectors v", "Sand, Welle");
    let plain = guess(text.as_bytes()).ok();
    assert!(plain.starts_with(" 99.9%  Welle"), "{plain}");
    for form in [gzipped(text.as_bytes()), gzipped(&binary), binary.clone()] {
        assert_eq!(guess(&form).ok(), plain);
    }
    guess(&binary[..binary.len() - 3]).fails(2, "v:4:1: found the end of the binary file, expected the 3 words");
    guess(&gzipped(&binary)[..30]).fails(2, "v: cannot read it");
    guess(b"PK\x03\x04").fails(2, "v: found a zip archive");
}

#[test]
fn a_pack_is_dealt_as_it_is_written() {
    let pack: String = ('a'..='y').map(|letter| format!("Große Tür{letter}\n")).collect();
    let key = Session::new().write("pack", pack).run("codenames deal --words pack --duet --json").json();
    assert!(key["sides"][1]["green"][8].as_str().unwrap().starts_with("Große Tür"));
}
