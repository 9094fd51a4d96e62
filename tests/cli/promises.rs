//! What later releases must keep. A line of `tests/promised` is never removed or changed; new ones are added.

use std::collections::BTreeSet;
use std::fs;

use serde_json::{Value, json};

use crate::Session;
use crate::help::verbs;

/// With `PROMISE=add` in the environment, new lines are added to the file instead of failing the test.
fn assert_kept(file: &str, now: &BTreeSet<String>) {
    let path = format!("{}/tests/promised/{file}", env!("CARGO_MANIFEST_DIR"));
    let promised: BTreeSet<String> = fs::read_to_string(&path).unwrap().lines().map(str::to_owned).collect();
    let listed = |lines: &mut dyn Iterator<Item = &String>| lines.map(|line| format!("{line}\n")).collect::<String>();
    let (broken, new) = (listed(&mut promised.difference(now)), listed(&mut now.difference(&promised)));
    assert!(broken.is_empty(), "programs rely on these lines of tests/promised/{file}:\n{broken}");
    if std::env::var_os("PROMISE").is_some_and(|promise| promise == "add") {
        fs::write(path, listed(&mut now.iter())).unwrap();
    } else {
        assert!(new.is_empty(), "add these lines to tests/promised/{file}, as PROMISE=add does:\n{new}");
    }
}

#[test]
fn every_verb_keeps_its_arguments_flags_values_and_defaults() {
    let (session, mut now) = (Session::new(), BTreeSet::new());
    for verb in verbs(&session, "") {
        for line in session.run(&format!("{verb} -h")).ok().lines().map(str::trim) {
            let Some((flag, about)) = line.split_once("  ").filter(|_| line.starts_with(['-', '<', '['])) else {
                continue;
            };
            let listed = |label: &str| about.split_once(label).and_then(|(_, rest)| rest.split(']').next());
            // A default of several words describes, and is no value.
            let default = listed("[default: ").filter(|default| !default.contains(' '));
            let values = listed("[possible values: ").into_iter().flat_map(|values| values.split(", "));
            now.insert(format!("{verb} {flag}"));
            now.extend(default.map(|default| format!("{verb} {flag} defaults to {default}")));
            now.extend(values.map(|value| format!("{verb} {flag} takes {value}")));
        }
    }
    assert_kept("flags.txt", &now);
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
    fields.insert(format!("{path} {kind}"));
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
        now.insert(format!("glyphs scan {flags} {}", table.lines().next().unwrap()));
    }
    assert_kept("fields.txt", &now);

    for verb in verbs(&session, "") {
        let has_json = session.run(&format!("{verb} -h")).ok().contains(" --json ");
        assert_eq!(has_json, runs.iter().any(|run| run.0 == verb), "{verb}");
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
