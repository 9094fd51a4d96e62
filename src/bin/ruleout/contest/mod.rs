//! The verbs that every contest puzzle has, written once.

mod check;
mod generate;
mod stress;
mod validate;
mod variant;

use clap::builder::{PossibleValue, PossibleValuesParser};
use clap::{Args, Subcommand};
use ruleout::judge::Contest;

pub use variant::SizeOrder;
use variant::{Plain, Variant, Varied};

use crate::batch;
use crate::console::Console;
use crate::failure::Outcome;
use crate::package::{Package, Problem};

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Verb<S: Args = batch::Solve, V: Variant = Plain> {
    Solve(S),
    /// Judges a program's output, accepting every right one
    Check(check::Check),
    /// Is this strictly legal contest input?
    Validate(Varied<validate::Validate, V>),
    /// Writes legal input, aimed at how solutions fail
    Gen(Varied<generate::Gen, V>),
    /// Hunts for an input on which a program fails, and shrinks it
    Stress(Varied<stress::Stress, V>),
    /// Writes a whole problem package: statement, tests, validators and submissions
    Package(Package),
}

impl<S: Args, V: Variant> Verb<S, V> {
    pub fn run(self, contest: Contest, solve: fn(&S, &mut Console) -> Outcome, console: &mut Console) -> Outcome {
        match self {
            Self::Solve(options) => solve(&options, console),
            Self::Check(options) => options.run(contest, console),
            Self::Validate(Varied { options, variant }) => options.run(variant.of(contest), console),
            Self::Gen(Varied { options, variant }) => options.run(variant.of(contest), console),
            Self::Stress(Varied { options, variant }) => options.run(variant.of(contest), console),
            Self::Package(options) => options.run(Problem::Contest(contest), console),
        }
    }
}

/// Gives the shared verbs of one puzzle their examples, `solve` its `purpose`, and `gen` and `stress` their kinds.
pub fn with_help(puzzle: clap::Command, contest: Contest, purpose: &'static str) -> clap::Command {
    let name = contest.name();
    let example = |verb: &str, rest: &str| format!("Example:\n  ruleout {name} {verb} {rest}");
    // Flags are made only for the verb in use, to start sooner, but these must exist to be changed.
    let with_kinds = |verb: clap::Command, add_flags: fn(clap::Command) -> clap::Command| {
        let kinds = contest.kinds().into_iter().map(|(kind, about)| PossibleValue::new(kind).help(about));
        let verb = add_flags(verb.defer(|verb| verb))
            .mut_arg("kind", |kind| kind.value_parser(PossibleValuesParser::new(kinds)));
        if contest == Contest::Ships { SizeOrder::augment_args(verb) } else { verb }
    };
    puzzle
        .mut_subcommand("solve", |verb| {
            let example = example("solve", &format!("examples/{name}.txt --explain"));
            match purpose.split_once("\n\n") {
                Some((purpose, details)) => verb.about(purpose).after_help(format!("{details}\n\n{example}")),
                None => verb.about(purpose).after_help(example),
            }
        })
        .mut_subcommand("check", |verb| {
            verb.after_help(example("check", &format!("examples/{name}.txt examples/{name}.out")))
        })
        .mut_subcommand("validate", |verb| verb.after_help(example("validate", &format!("examples/{name}.txt"))))
        .mut_subcommand("stress", |verb| {
            with_kinds(verb, stress::Stress::augment_args)
                .after_help(example("stress", &format!("--runs 8 -- ruleout {name} solve")))
        })
        .mut_subcommand("gen", |verb| {
            with_kinds(verb, generate::Gen::augment_args).after_help(example("gen", "--count 8 --out cases"))
        })
        .mut_subcommand("package", |verb| verb.after_help(example("package", name)))
}
