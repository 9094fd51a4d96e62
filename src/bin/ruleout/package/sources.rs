//! The statements and submissions that packages are made of.

/// The path and the text of each file.
macro_rules! sources {
    ($($path:literal),* $(,)?) => {
        &[$(($path, include_str!($path))),*]
    };
}

const SOURCES: &[(&str, &str)] = sources![
    "chat/accepted/forward_and_back.cpp",
    "chat/backtrack.h",
    "chat/chat.h",
    "chat/problem.en.tex",
    "chat/time_limit_exceeded/fewest_first.cpp",
    "chat/time_limit_exceeded/in_order.cpp",
    "chat/wrong_answer/greedy.cpp",
    "codenames/accepted/letter_pairs.cpp",
    "codenames/game.h",
    "codenames/problem.en.tex",
    "codenames/time_limit_exceeded/every_word.cpp",
    "codenames/time_limit_exceeded/revealed_subsets.cpp",
    "codenames/time_limit_exceeded/trie.cpp",
    "codenames/wrong_answer/whole_word.cpp",
    "glyphs/accepted/flood_fill.cpp",
    "glyphs/picture.h",
    "glyphs/problem.en.tex",
    "glyphs/time_limit_exceeded/sign_by_sign.cpp",
    "glyphs/time_limit_exceeded/sweeps.cpp",
    "glyphs/wrong_answer/repeats_dropped.cpp",
    "hangman/accepted/commonest_letter.cpp",
    "hangman/game.h",
    "hangman/problem.en.tex",
    "hangman/wrong_answer/fixed_order.cpp",
    "ships/accepted/tightest_first.cpp",
    "ships/game.h",
    "ships/problem.en.tex",
    "ships/search.h",
    "ships/time_limit_exceeded/first_hit.cpp",
    "ships/time_limit_exceeded/ship_by_ship.cpp",
    "ships/wrong_answer/two_layouts.cpp",
];

/// A puzzle's files, with their paths from its folder.
fn of(puzzle: &str) -> impl Iterator<Item = (&'static str, &'static str)> {
    SOURCES.iter().filter_map(move |&(path, text)| Some((path.strip_prefix(puzzle)?.strip_prefix('/')?, text)))
}

fn file(puzzle: &str, wanted: &str) -> &'static str {
    of(puzzle).find(|&(path, _)| path == wanted).expect("it is listed above").1
}

pub fn statement(puzzle: &str) -> &'static str {
    file(puzzle, "problem.en.tex")
}

/// Each one's path under `submissions`, and its text as one file, with the headers that they share written into it.
pub fn submissions(puzzle: &str) -> impl Iterator<Item = (&'static str, String)> {
    let inlined = move |line: &'static str| match line.strip_prefix("#include \"../") {
        Some(header) => format!("\n{}", file(puzzle, header.trim_end_matches(['"', '\n']))),
        None => line.to_owned(),
    };
    let programs = of(puzzle).filter(|(path, _)| path.ends_with(".cpp"));
    programs.map(move |(path, text)| (path, text.split_inclusive('\n').map(inlined).collect()))
}
