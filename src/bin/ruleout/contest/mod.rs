//! The verbs that every contest puzzle has, written once.

mod check;
mod generate;
mod protocol;
mod stress;
mod validate;

use clap::{Args, Subcommand};
use ruleout::judge::Contest;

use crate::batch;
use crate::console::Console;
use crate::failure::Outcome;

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Verb<S: Args = batch::Solve> {
    Solve(S),
    /// Judges a program's output, accepting every right one
    Check(check::Check),
    /// Is this strictly legal contest input?
    Validate(validate::Validate),
    /// Writes legal input, aimed at how solutions fail
    Gen(generate::Gen),
    /// Hunts for an input on which a program fails, and shrinks it
    Stress(stress::Stress),
}

impl<S: Args> Verb<S> {
    pub fn run(self, contest: Contest, solve: fn(&S, &mut Console) -> Outcome, console: &mut Console) -> Outcome {
        match self {
            Self::Solve(options) => solve(&options, console),
            Self::Check(options) => options.run(contest, console),
            Self::Validate(options) => options.run(contest, console),
            Self::Gen(options) => options.run(contest, console),
            Self::Stress(options) => options.run(contest, console),
        }
    }
}

/// Gives the shared verbs of one puzzle their examples, `solve` its `purpose`, and `gen` its kinds.
pub fn with_help(puzzle: clap::Command, contest: Contest, purpose: &'static str) -> clap::Command {
    let name = contest.name();
    let example = |verb: &str, rest: &str| format!("Example:\n  ruleout {name} {verb} {rest}");
    let kinds = contest.kinds().iter().map(|&(kind, about)| clap::builder::PossibleValue::new(kind).help(about));
    puzzle
        .mut_subcommand("solve", |verb| {
            verb.about(purpose).after_help(example("solve", &format!("examples/{name}.txt --explain")))
        })
        .mut_subcommand("check", |verb| {
            verb.after_help(example("check", &format!("examples/{name}.txt examples/{name}.out")))
        })
        .mut_subcommand("validate", |verb| verb.after_help(example("validate", &format!("examples/{name}.txt"))))
        .mut_subcommand("stress", |verb| {
            verb.after_help(example("stress", &format!("--runs 8 -- ruleout {name} solve")))
        })
        .mut_subcommand("gen", |verb| {
            // Flags are made only for the verb in use, to start sooner, but these must exist to be changed.
            generate::Gen::augment_args(verb.defer(|verb| verb))
                .after_help(example("gen", "--count 8 --out cases"))
                .mut_arg("kind", |kind| kind.value_parser(clap::builder::PossibleValuesParser::new(kinds)))
        })
}
