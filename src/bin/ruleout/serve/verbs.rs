//! Runs a route as the command would: the same flags, parsed by the same parser, into the same code.

use clap::Parser;
use ruleout::text::Text;

use crate::console::Console;
use crate::contest::Verb::Solve;
use crate::failure::{Failure, Outcome, STDIN};
use crate::{Cli, Command, chat, codenames, glyphs, hangman, ships, words};

const MOST_EFFORT: f64 = 10.0;
const MOST_PIXELS: u64 = 25_000_000;

/// Each route's options. One that names a path, runs by the clock or prints for a person is not among them.
const ROUTES: [(&str, &str, &[&str]); 9] = [
    ("ships", "solve", &["misses", "effort"]),
    ("ships", "hint", &["fleet", "no-touch", "sinks", "size", "policy", "effort"]),
    ("hangman", "solve", &["lives", "guarantee", "effort"]),
    ("hangman", "hint", &["missed", "lives", "unlisted", "effort"]),
    ("codenames", "solve", &[]),
    ("codenames", "hint", &["top"]),
    ("glyphs", "solve", &[]),
    (
        "glyphs",
        "scan",
        &["ink", "threshold", "connectivity", "min-area", "min-hole", "crop", "summary", "codes", "format"],
    ),
    ("chat", "solve", &[]),
];
const SWITCHES: [&str; 4] = ["no-touch", "guarantee", "summary", "codes"];

#[derive(Default)]
pub struct Inputs {
    pub input: Vec<u8>,
    pub words: Option<Vec<u8>>,
    pub fleet: Option<Vec<u8>>,
}

fn allowed(puzzle: &str, verb: &str) -> Option<&'static [&'static str]> {
    ROUTES.iter().find(|route| (route.0, route.1) == (puzzle, verb)).map(|route| route.2)
}

pub fn exists(puzzle: &str, verb: &str) -> bool {
    allowed(puzzle, verb).is_some()
}

/// Writes the reply to `console`, and returns its media type.
pub fn run(
    puzzle: &str,
    verb: &str,
    options: Vec<(String, String)>,
    inputs: Inputs,
    console: &mut Console,
) -> Outcome<&'static str> {
    let (mut arguments, mut format) =
        (vec!["ruleout".to_owned(), puzzle.to_owned(), verb.to_owned()], "json".to_owned());
    let allowed = allowed(puzzle, verb).unwrap_or_default();
    for (name, value) in options {
        match (&name.replace('_', "-")[..], &value[..]) {
            ("json", _) => {}
            (name, _) if !allowed.contains(&name) => {
                let expected =
                    if allowed.is_empty() { "none".to_owned() } else { format!("one of {}", allowed.join(", ")) };
                return Err(Failure::bad(format_args!("found the option {name:?}, expected {expected} on this route")));
            }
            ("effort", effort) if effort.parse().is_ok_and(|effort: f64| effort > MOST_EFFORT) => {
                return Err(Failure::bad("found an effort above 10, which only the command takes"));
            }
            ("format", "json" | "csv" | "labels") => format = value,
            ("format", _) => {
                return Err(Failure::bad(format_args!(
                    "found the format {value:?}, expected `json`, `csv` or `labels`"
                )));
            }
            (name, "false" | "0") if SWITCHES.contains(&name) => {}
            (name, "" | "true" | "1") if SWITCHES.contains(&name) => arguments.push(format!("--{name}")),
            (name, value) => arguments.push(format!("--{name}={value}")),
        }
    }
    arguments.push(if format == "csv" { "--csv" } else { "--json" }.to_owned());
    let Inputs { input, words, fleet } = inputs;
    if words.is_some() && (verb != "hint" || puzzle == "ships")
        || fleet.is_some() && (puzzle, verb) != ("ships", "hint")
    {
        return Err(Failure::bad("found a `words` or `fleet` part that this route does not use"));
    }
    if (puzzle, verb) == ("hangman", "hint") {
        arguments.extend(["--".to_owned(), Text::new(STDIN, &input[..]).to_str()?.trim().to_owned()]);
    }
    let first_line =
        |error: clap::Error| error.to_string().lines().next().unwrap_or("").trim_start_matches("error: ").to_owned();
    let command = Cli::try_parse_from(arguments).map_err(|error| Failure::bad(first_line(error)))?.command;
    if let Command::Glyphs(glyphs::Verb::Scan(mut scan)) = command {
        scan.most_pixels = MOST_PIXELS;
        scan.answer(&input, format == "labels", console)?;
        return Ok([("csv", "text/csv"), ("labels", "image/png")]
            .into_iter()
            .find(|kind| kind.0 == format)
            .map_or(JSON, |kind| kind.1));
    }

    let (text, words) = (Text::new(STDIN, input), words.map(|words| Text::new("words", words)));
    match command {
        Command::Ships(ships::Verb::Contest(Solve(options))) => ships::solve(&text, &options, console),
        Command::Ships(ships::Verb::Hint(hint)) => {
            hint.answer_upload(&text, fleet.map(|fleet| Text::new("fleet", fleet)).as_ref(), console)
        }
        Command::Hangman(hangman::Verb::Solve(solve)) => solve.answer(&words::parse(Some(&text), console)?, console),
        Command::Hangman(hangman::Verb::Hint(hint)) => hint.answer(&words::parse(words.as_ref(), console)?, console),
        Command::Codenames(codenames::Verb::Contest(Solve(options))) => codenames::solve(&text, &options, console),
        Command::Codenames(codenames::Verb::Hint(hint)) => {
            hint.answer(&text, &words::parse(words.as_ref(), console)?, console)
        }
        Command::Glyphs(glyphs::Verb::Contest(Solve(options))) => glyphs::solve(&text, &options, console),
        Command::Chat(Solve(options)) => chat::solve(&text, &options, console),
        _ => Err(Failure::bad("there is no such route")),
    }?;
    Ok(JSON)
}

const JSON: &str = "application/json";
