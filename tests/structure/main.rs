//! What the source itself must keep: imports that run one way, and one place that writes files.

mod imports;
mod tree;

use std::fs;

use imports::Imports;
use ruleout::{chat, codenames, glyphs, hangman, judge, search, ships, text};
use tree::Tree;

const LIBRARY: &str = "src/lib.rs";
const COMMAND: &str = "src/bin/ruleout/main.rs";

fn listed<'a>(lines: impl IntoIterator<Item = &'a String>) -> String {
    lines.into_iter().map(|line| format!("{line}\n")).collect()
}

/// The compiler infers these two traits, so a new field can lose them unnoticed.
#[test]
fn the_main_types_can_cross_threads() {
    fn shared<T: Send + Sync>() {}
    shared::<(ruleout::Budget, ruleout::Exhausted, ruleout::Foul, text::Text, text::InputError)>();
    shared::<(judge::Contest, judge::Fault, search::Strategy)>();
    shared::<(chat::Chat, chat::Filling, chat::Conflict, chat::Evidence)>();
    shared::<(codenames::Board, codenames::Hint, codenames::Evidence, codenames::Walk)>();
    shared::<(glyphs::Bitmap, glyphs::Picture, glyphs::Scanner, glyphs::Scan, glyphs::Evidence)>();
    shared::<(hangman::WordList, hangman::Pattern, hangman::Hint, hangman::Player)>();
    shared::<(hangman::Solution, hangman::Strategy, hangman::golf::Entry, hangman::golf::Error)>();
    shared::<(ships::Rules, ships::Fleet, ships::Position, ships::Hint, ships::Player, ships::Placer)>();
    shared::<(ships::Board, ships::Answer, ships::Evidence)>();
}

#[test]
fn no_files_import_each_other_in_a_cycle() {
    let mut cycles = Imports::of(&Tree::read(LIBRARY)).cycles();
    cycles.extend(Imports::of(&Tree::read(COMMAND)).cycles());
    assert!(cycles.is_empty(), "{} import cycles:\n\n{}", cycles.len(), listed(&cycles));
}

/// From the bottom.
#[derive(PartialEq, PartialOrd)]
enum Layer {
    Ground,
    Puzzle,
    Judge,
    Api,
}

/// The top module that a file of the library belongs to, and its layer.
fn home(file: &str) -> (&str, Layer) {
    let module = file.split(['/', '.']).nth(1).unwrap();
    let layer = match module {
        "chat" | "codenames" | "glyphs" | "hangman" | "ships" => Layer::Puzzle,
        "judge" => Layer::Judge,
        "api" => Layer::Api,
        _ => Layer::Ground,
    };
    (module, layer)
}

#[test]
fn a_module_imports_only_from_the_layers_below_it() {
    let mut faults = Vec::new();
    for (file, imported, item) in Imports::of(&Tree::read(LIBRARY)).iter() {
        let (module, layer) = home(file);
        let (imported_module, imported_layer) = home(imported);
        if module != imported_module && imported_layer >= layer && imported_layer != Layer::Ground {
            faults.push(format!("{file} uses `{item}` of {imported}"));
        }
    }
    assert!(faults.is_empty(), "these imports run up or across the layers:\n{}", listed(&faults));
}

#[test]
fn only_api_files_writes_a_file() {
    for folder in ["src", "crates/python/src", "crates/python/python"] {
        for entry in walkdir::WalkDir::new(folder).into_iter().flatten() {
            let source = fs::read_to_string(entry.path()).unwrap_or_default();
            let ways = [
                "File::create",
                "File::options",
                "OpenOptions",
                "fs::write",
                "fs::copy",
                "fs::rename",
                ".write_bytes(",
                ".write_text(",
            ];
            let way = ways.iter().find(|&way| source.contains(way));
            assert!(
                way.is_none() || entry.path().starts_with("src/api/files"),
                "{} has {way:?}",
                entry.path().display()
            );
        }
    }
}
