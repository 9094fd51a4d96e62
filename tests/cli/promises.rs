//! What later releases must keep: the names that the docs show, and the files that users have stored.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use crate::Session;
use crate::help::verbs;

/// Each name in a list of `tests/promised`, with its owner. A line is `OWNER: NAME NAME`.
fn promised(list: &str) -> impl Iterator<Item = (&str, &str)> {
    let lines = list.lines().filter(|line| !line.starts_with('#')).map(|line| line.split_once(": ").unwrap());
    lines.flat_map(|(owner, names)| names.split(' ').map(move |name| (owner, name)))
}

#[test]
fn every_verb_keeps_its_flags_and_their_values() {
    let session = Session::new();
    let with_help = |verb: String| (verb.clone(), session.run(&format!("{verb} -h")).ok());
    let helps: BTreeMap<_, _> = verbs(&session, "").into_iter().map(with_help).collect();
    for (owner, name) in promised(include_str!("../promised/flags.txt")) {
        let verbs = match owner.strip_prefix("CONTEST") {
            Some(verb) => ["ships", "codenames", "glyphs", "chat"].map(|puzzle| format!("{puzzle}{verb}")).to_vec(),
            None if owner == "VERB" => helps.keys().cloned().collect(),
            None => vec![owner.to_owned()],
        };
        for verb in verbs {
            let describes_it = |line: &str| {
                let words: Vec<&str> = line.split([' ', ',', '|', '<', '>', ']']).collect();
                line.trim().starts_with('-') && name.split(['=', ',']).all(|word| words.contains(&word))
            };
            assert!(helps[&verb].lines().any(describes_it), "programs rely on {verb} {name}");
        }
    }
}

fn add_fields(path: String, value: &Value, fields: &mut BTreeSet<String>) {
    let kind = match value {
        Value::Array(items) => return items.iter().for_each(|item| add_fields(format!("{path}[]"), item, fields)),
        Value::Object(members) => {
            let shown = |name: &'_ str| if name.parse::<u64>().is_ok() { "N".to_owned() } else { name.to_owned() };
            return members
                .iter()
                .for_each(|(name, value)| add_fields(format!("{path}.{}", shown(name)), value, fields));
        }
        Value::Null => "null",
        Value::Bool(_) => "boolean",
        Value::Number(number) if number.is_f64() => "float",
        Value::Number(_) => "integer",
        Value::String(_) => "string",
    };
    let (owner, name) = path.rsplit_once('.').unwrap();
    fields.insert(format!("{}: {name}={kind}", owner.trim_end()));
}

#[test]
fn every_json_field_keeps_its_name_and_type() {
    let (session, mut now) = (Session::new(), BTreeSet::new());
    session.write("done", "##");
    let (words, sea) = ("--words examples/words.txt", "--fleet 2 --size 3x2");
    let runs = [
        ("ships solve", "examples/ships.txt".to_owned()),
        ("ships hint", "--fleet 3 --size 4x1".to_owned()),
        ("ships hint", "--fleet 2 done".to_owned()),
        ("ships hint", "--fleet tetrominoes --effort 0.001".to_owned()),
        ("ships hint", format!("--opponent person {sea}")),
        ("ships place", sea.to_owned()),
        ("ships solitaire", "examples/solitaire.txt --count --explain".to_owned()),
        ("ships solitaire", "examples/solitaire-marked.txt --hint".to_owned()),
        ("ships review", "examples/battleship.txt".to_owned()),
        ("ships compose", "--size 5x5 --level easy".to_owned()),
        ("ships referee", format!("--games 2 --log games {sea} -- ruleout ships play {sea}")),
        ("hangman hint", format!("_a_ {words}")),
        ("hangman hint", format!("z_ {words}")),
        ("hangman hint", format!("cat {words}")),
        ("hangman hint", format!("_a_/_a_ {words}")),
        ("hangman solve", words.to_owned()),
        ("hangman solve", format!("--guarantee {words}")),
        ("hangman referee", format!("--log log {words} -- ruleout hangman play {words}")),
        ("hangman golf", format!("--lang rust --out entry.rs --effort 0.001 {words}")),
        ("codenames solve", "examples/codenames.txt".to_owned()),
        ("codenames hint", "examples/codenames-board.txt".to_owned()),
        ("codenames clue", "key".to_owned()),
        ("codenames guess", "fruit key".to_owned()),
        ("codenames deal", String::new()),
        ("glyphs solve", "examples/glyphs.txt".to_owned()),
        ("glyphs scan", "examples/parts.png --min-area 10 --codes".to_owned()),
        ("glyphs scan", "examples/cells.tif --ink light --threshold otsu --measure".to_owned()),
        ("chat solve", "examples/chat.txt".to_owned()),
        ("chat solve", "mention".to_owned()),
    ];
    session.write("key", "red: apple\nblue: elefant");
    session.write("mention", "1\n1\nann\n1\n?:ann");
    let mut add = |name: &str, lines: String| {
        lines.lines().for_each(|line| add_fields(format!("{name} "), &serde_json::from_str(line).unwrap(), &mut now));
    };
    runs.iter().for_each(|(verb, rest)| add(verb, session.run(&format!("{verb} --json {rest}")).ok()));
    add("ships referee --log", session.read("games"));
    add("hangman referee --log", session.read("log"));
    for flags in ["--csv", "--csv --summary", "--csv --measure"] {
        let table = session.run(&format!("glyphs scan examples/parts.png {flags}")).ok();
        // New columns may follow the promised ones.
        let names: Vec<&str> = table.lines().next().unwrap().split(',').collect();
        now.extend((1..=names.len()).map(|count| format!("glyphs scan {flags}: {}", names[..count].join(","))));
    }
    for (owner, name) in promised(include_str!("../promised/fields.txt")) {
        assert!(now.contains(&format!("{owner}: {name}")), "programs rely on {owner}: {name}");
    }
}

#[test]
fn stored_strategies_of_version_1_open_and_play_as_they_did() {
    let session = Session::new();
    session.write("words", include_str!("../promised/words.txt"));
    session.write("own", include_str!("../promised/words-v1.strategy"));
    let score = session
        .run("hangman referee --words words --lives 2 --json -- ruleout hangman play --words words --strategy own");
    assert_eq!(score.json(), json!({"wins": 12, "errors": 15, "lost": ["fell", "hat", "mat", "rat", "sell"]}));

    // This one also pins the built-in words and their weights, which a file names by a fingerprint.
    session.write("built-in", include_str!("../promised/built-in-v1.strategy"));
    let score = session.run("hangman referee --lives 1 --json -- ruleout hangman play --strategy built-in");
    assert_eq!(score.json()["wins"], 3620);
}

#[test]
fn a_history_of_version_1_opens_whole_and_is_kept_whole() {
    const STORED: &str = include_str!("../promised/opponent-v1.history");
    let session = Session::new();
    session.write("history", STORED).write("corner", "xx.x\nx...");
    let hint =
        |rules: &str| session.run(&format!("ships hint --size 4x4 {rules} --opponent person --history history --json"));
    // Its three games under these rules had one fleet, with a ship on A1 and none on A4.
    let chances = &hint("--fleet 3,2").json()["probabilities"];
    assert!(chances[0][0].as_f64() > Some(0.9) && chances[3][0].as_f64() < Some(0.1), "{chances}");
    // A habit that needs an earlier game is listed only if a game under these rules was found.
    for (rules, is_found) in [
        ("--fleet corner --no-touch --sinks silent", true),
        ("--fleet 3,2 --sinks named", true),
        ("--fleet 3,2 --sinks silent", false),
    ] {
        assert_eq!(hint(rules).ok().contains("repeats the last fleet"), is_found, "{rules}");
    }
    session.feed("ships play --fleet 1 --size 1x1 --opponent person --history history", "sunk 1\n").ok();
    assert_eq!(session.read("history"), format!("{STORED}1x1 touching announced 1: A1 sunk 1\n"));
}
