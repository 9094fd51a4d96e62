//! `stress` against solutions with the mistakes that people make. Given a puzzle and a mistake, this program is that
//! solution; otherwise it tests them all.

mod helpers;
mod solutions;

use std::process::{Command, Output};
use std::{env, fs, io};

use ruleout::judge::Contest;
use ruleout::text::Text;

const MISTAKES: [(&str, Contest, [&str; 4]); 4] = [
    ("ships", Contest::Ships, ["mirrored", "tilings-counted", "counts-only", "no-miss"]),
    ("codenames", Contest::Codenames, ["repeat-uses-guess", "z-stops", "whole-word", "revealed-stops"]),
    ("glyphs", Contest::Glyphs, ["no-border", "unsorted", "repeats-dropped", "low-bit-first"]),
    ("chat", Contest::Chat, ["inside-word", "greedy", "ignores-case", "trims-text"]),
];

fn main() {
    match env::args().skip(1).collect::<Vec<_>>().iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["solve", puzzle, mistake] => {
            print!("{}", solutions::solve(puzzle, mistake, &io::read_to_string(io::stdin()).unwrap()));
        }
        ["leave-helper"] => helpers::leave_helper(),
        ["help"] => helpers::help(),
        _ => {
            helpers::a_helper_ends_with_its_program();
            every_mistake_is_found_and_shrunk();
        }
    }
}

fn every_mistake_is_found_and_shrunk() {
    for (puzzle, contest, mistakes) in MISTAKES {
        let folder = tempfile::tempdir().unwrap();
        let stress = |runs: &str, mistake: &str| -> Output {
            let mut command = Command::new(env!("CARGO_BIN_EXE_ruleout"));
            command.args([puzzle, "stress", "--timeout", "120", "--runs", runs, "--"]).arg(env::current_exe().unwrap());
            command.args(["solve", puzzle, mistake]).current_dir(&folder).output().unwrap()
        };
        assert_eq!(stress("49", "none").stdout, b"passed 49 runs\n", "{puzzle}");
        for mistake in mistakes {
            let (began, run) = (std::time::Instant::now(), stress("200", mistake));
            assert!(
                run.status.code() == Some(1) && run.stdout.starts_with(b"wrong answer in case 1"),
                "{mistake}: {run:?}"
            );
            let input = fs::read_to_string(folder.path().join("failure.in")).unwrap();
            println!("{puzzle} {mistake}: {} bytes in {:.1?}", input.len(), began.elapsed());

            let fault = |input: &str, output: String| {
                contest.check(&Text::new("in", input), &Text::new("out", output)).unwrap()
            };
            let fails = |input: &str| fault(input, solutions::solve(puzzle, mistake, input)).is_some();
            assert!(input.len() < 400 && fails(&input), "{input}");
            assert_eq!(contest.shrink(&input, |smaller| Some(fails(smaller))).unwrap(), input);
            assert_eq!(fault(&input, fs::read_to_string(folder.path().join("failure.out")).unwrap()), None);
            for saved in ["failure.in", "failure.out"] {
                fs::remove_file(folder.path().join(saved)).unwrap();
            }
        }
    }
}
