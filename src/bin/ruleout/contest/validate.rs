use std::io::Write;
use std::path::PathBuf;

use ruleout::api::judge;
use ruleout::judge::Contest;

use super::protocol::{ICPC_ACCEPTED, ICPC_REJECTED};
use crate::console::Console;
use crate::failure::{Failure, Outcome};
use crate::files;

#[derive(clap::Args)]
pub struct Validate {
    /// Contest input; `-` or none is standard input
    file: Option<PathBuf>,
    /// Exit 42 or 43, as a judge's input validator does
    #[arg(long, value_parser = ["icpc"])]
    protocol: Option<String>,
}

impl Validate {
    pub fn run(self, contest: Contest, console: &mut Console) -> Outcome {
        let path = self.file.as_deref();
        let validated = judge::Validate::default().run(contest, &files::name(path), &files::read_raw(path)?);
        match (validated, self.protocol) {
            (Ok(_), None) => Ok(writeln!(console.out, "valid")?),
            (Ok(_), Some(_)) => Err(Failure::silent(ICPC_ACCEPTED)),
            (Err(error), None) => Err(Failure::wrong(error)),
            (Err(error), Some(_)) => Err(Failure::wrong(error).with_status(ICPC_REJECTED)),
        }
    }
}
