//! The verbs of solitaire Battleships.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::ValueEnum;
use ruleout::api::{self, ErrorKind, ships::Answered};
use ruleout::ships::solitaire::{Explanation, Hint, Level, Mark, Puzzle, Verdict};

use super::sheet::{self, MOST_PUZZLES};
use crate::console::Console;
use crate::drawing::ImageFile;
use crate::failure::{Failure, Outcome, Status};
use crate::interrupt;

#[derive(clap::Args)]
struct Output {
    /// Also draw a sheet to print, as FILE.svg or FILE.png
    #[arg(long, value_name = "FILE")]
    image: Option<PathBuf>,
    /// Let --image replace a file that ruleout did not write
    #[arg(long)]
    force: bool,
    /// Print one JSON document a puzzle
    #[arg(long)]
    json: bool,
}

impl Output {
    fn reserve(&self, puzzles: impl FnOnce() -> usize, console: &Console) -> Outcome<Option<ImageFile>> {
        let Some(path) = &self.image else { return Ok(None) };
        if puzzles() > MOST_PUZZLES {
            return Err(Failure::bad(format_args!("--image: a sheet holds at most {MOST_PUZZLES} puzzles")));
        }
        ImageFile::reserve(path, self.force, console).map(Some)
    }
}

#[derive(clap::Args)]
pub struct Solitaire {
    /// Rows such as `. . o . 2`, then the columns' counts, after an optional `fleet 3,2,1`; `-` or none is standard input
    file: Option<PathBuf>,
    #[command(flatten)]
    request: api::ships::Solitaire,
    /// The puzzle as it was printed, which tells --hint the given cells from your marks
    #[arg(long, value_name = "FILE", requires = "hint")]
    given: Option<PathBuf>,
    #[command(flatten)]
    output: Output,
}

impl Solitaire {
    pub fn run(mut self, console: &mut Console) -> Outcome {
        let input = console.read(self.file.as_deref())?;
        let given = self.given.as_deref().map(|path| console.read(Some(path))).transpose()?;
        let image = self.output.reserve(|| ruleout::ships::solitaire::read(&input).count(), console)?;
        interrupt::watch(&mut self.request.budget);
        let (mut drawn, mut ending, mut gap) = (Vec::new(), Ok(()), "");
        for answered in self.request.run(&input, given.as_ref()) {
            let answered = match answered {
                // The next puzzle has a budget of its own.
                Err(error) if error.kind() == ErrorKind::Exhausted => {
                    interrupt::check()?;
                    console.report(&error.into());
                    ending = Err(Failure::silent(Status::LIMIT));
                    continue;
                }
                answered => answered?,
            };
            if self.output.json {
                console.json(&answered)?;
            } else {
                write!(console.out, "{}", std::mem::replace(&mut gap, "\n"))?;
                print(&answered, &mut console.out)?;
            }
            drawn.extend(image.is_some().then(|| to_draw(answered)));
        }
        image.filter(|_| !drawn.is_empty()).iter().try_for_each(|file| file.write(&sheet::draw(&drawn)))?;
        ending
    }
}

/// Its solution if it has one, and else the puzzle.
fn to_draw(Answered { case, puzzle, solved, .. }: Answered) -> (String, Puzzle) {
    match solved.map(|solved| (solved.verdict, solved.grid)) {
        Some((Verdict::Unique, Some(grid))) => (format!("Solution {case}"), puzzle.showing(grid)),
        Some((_, Some(grid))) => (format!("A solution of {case}"), puzzle.showing(grid)),
        _ => (format!("Puzzle {case}"), puzzle),
    }
}

fn name_of(level: Level) -> String {
    level.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default()
}

fn print(answered: &Answered, out: &mut impl Write) -> io::Result<()> {
    let Answered { case, puzzle, .. } = answered;
    write!(out, "Puzzle {case}: ")?;
    if let Some(hint) = &answered.hint {
        return print_hint(hint, puzzle, out);
    }
    let Some(solved) = &answered.solved else { return Ok(()) };
    match (solved.verdict, answered.count) {
        (Verdict::None, _) => writeln!(out, "no solution.")?,
        (Verdict::Unique, _) => writeln!(out, "one solution.")?,
        (Verdict::Several, Some(count)) => writeln!(out, "{count} solutions. Here are two.")?,
        (Verdict::Several, None) => writeln!(out, "several solutions. Here are two.")?,
    }
    let grids = solved.grid.iter().chain(&solved.other).map(|grid| puzzle.showing(grid.clone()).to_string());
    write!(out, "{}", grids.collect::<Vec<_>>().join("\n"))?;
    answered.explanation.iter().try_for_each(|explanation| print_explanation(explanation, out))
}

fn print_explanation(explanation: &Explanation, out: &mut impl Write) -> io::Result<()> {
    writeln!(out)?;
    (1..).zip(&explanation.steps).try_for_each(|(number, step)| write!(out, "{number:>2}. {step}"))?;
    match (explanation.level, &explanation.fault) {
        (Some(level), _) => writeln!(out, "Level: {}.", name_of(level)),
        (_, Some(fault)) => writeln!(out, "But {fault}."),
        (None, None) => writeln!(out, "The rules tell no more, short of trials."),
    }
}

fn print_hint(hint: &Hint, puzzle: &Puzzle, out: &mut impl Write) -> io::Result<()> {
    let is_full = puzzle.grid().cells().all(|(_, mark)| mark != Mark::Unknown);
    match (&hint.step, &hint.wrong, hint.verdict) {
        (Some(step), ..) => write!(out, "{step}"),
        (_, Some(wrong), _) => {
            writeln!(out, "check the `{}` at {}. {}", wrong.marked.mark.symbol(), wrong.marked.cell, wrong.because)
        }
        (.., Verdict::None) => writeln!(out, "it has no solution, even without your marks."),
        _ if is_full => writeln!(out, "it is solved."),
        _ => writeln!(out, "several solutions have these marks, and the rules tell no more."),
    }
}

#[derive(clap::Args)]
pub struct Compose {
    #[command(flatten)]
    request: api::ships::Compose,
    #[command(flatten)]
    output: Output,
}

impl Compose {
    pub fn run(self, console: &mut Console) -> Outcome {
        let image = self.output.reserve(|| self.request.count.get() as usize, console)?;
        let mut drawn = Vec::new();
        for (number, composed) in (1u64..).zip(self.request.run()) {
            let composed = composed?;
            if self.output.json {
                console.json(&composed)?;
            } else {
                write!(console.out, "{}{}", if number == 1 { "" } else { "\n" }, composed.puzzle)?;
            }
            drawn.extend(
                image.is_some().then(|| (format!("Puzzle {number} ({})", name_of(composed.level)), composed.puzzle)),
            );
        }
        image.iter().try_for_each(|file| file.write(&sheet::draw(&drawn)))
    }
}
