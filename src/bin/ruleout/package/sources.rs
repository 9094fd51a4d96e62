//! The statements, validators and submissions that packages are made of.

use include_dir::{Dir, include_dir};

static SOURCES: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/bin/ruleout/package/problems");

/// The TeX that the statements use, and what it is in plain text. Earlier rows go first.
const PLAIN: [(&str, &str); 18] = [
    ("\\begin{center}\n\\begin{tabular}{lcccccc}\n", ""),
    ("\\end{tabular}\n\\end{center}\n", ""),
    ("\\begin{verbatim}\n", ""),
    ("\\end{verbatim}\n", ""),
    ("\\problemname", ""),
    ("\\section*", ""),
    ("\\texttt", ""),
    ("\\times", "x"),
    ("\\le", "<="),
    (" \\\\", ""),
    (" & ", "\t"),
    ("\\,", ","),
    ("\\#", "#"),
    ("\\%", "%"),
    ("\\_", "_"),
    ("$", ""),
    ("{", ""),
    ("}", ""),
];

fn text(path: &str) -> &'static str {
    SOURCES.get_file(path).and_then(|file| file.contents_utf8()).expect("it is built in")
}

pub fn statement(puzzle: &str) -> &'static str {
    text(&format!("{puzzle}/problem.en.tex"))
}

pub fn plain_statement(puzzle: &str) -> String {
    PLAIN.iter().fold(statement(puzzle).to_owned(), |text, (tex, plain)| text.replace(tex, plain))
}

/// Each C++ program's path in the package, and its text as one file, with the headers that they share written into it.
pub fn programs(puzzle: &str) -> impl Iterator<Item = (String, String)> {
    let inlined = move |line: &'static str| match line.trim_end().strip_prefix("#include \"../") {
        Some(header) => {
            let header = header.trim_end_matches('"');
            let path = header.strip_prefix("../").map_or_else(|| format!("{puzzle}/{header}"), str::to_owned);
            format!("\n{}", text(&path))
        }
        None => line.to_owned(),
    };
    let folders = SOURCES.get_dir(puzzle).expect("it is built in").dirs();
    folders.flat_map(Dir::files).map(move |file| {
        let path = file.path().to_string_lossy();
        let within = &path[puzzle.len() + 1..];
        let placed = if within.contains("_validators") { within.to_owned() } else { format!("submissions/{within}") };
        (placed, text(&path).split_inclusive('\n').map(inlined).collect())
    })
}
