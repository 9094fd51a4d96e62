//! How judges call a checker, an interactor or a validator, and how they want to hear the outcome.

mod arguments;
mod report;

pub use arguments::parse;
use clap::ValueEnum;
pub use report::{Judgement, Report};

pub const ICPC_ACCEPTED: u8 = 42;
pub const ICPC_REJECTED: u8 = 43;
/// The judge's own files or arguments are bad.
pub const TESTLIB_FAILED: u8 = 3;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Protocol {
    /// As Codeforces and Polygon call it: exits 0 (accepted), 1 (wrong), 2 (malformed) or 3 (the judge's own fault)
    Testlib,
    /// As problemtools, Kattis and DOMjudge call it: exits 42 (accepted) or 43
    Icpc,
}

// What testlib and BAPCtools append. Not a doc comment, which clap would show as the purpose of each verb that has these.
#[derive(clap::Args)]
pub struct TestlibFlags {
    /// Write the report as XML
    #[arg(long, hide = true, requires = "protocol")]
    pub appes: bool,
    /// Taken with their values, and not needed
    #[arg(
        long,
        hide = true,
        allow_hyphen_values = true,
        aliases = ["group", "testOverviewLogFileName", "testMarkupFileName", "testCase", "testCaseFileName", "constraints_file"],
    )]
    testset: Vec<String>,
    /// Not needed either
    #[arg(long = "case_sensitive", alias = "space_change_sensitive", hide = true, requires = "protocol", action = clap::ArgAction::Count)]
    sensitivity: u8,
}
