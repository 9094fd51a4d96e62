use std::io::Write;
use std::path::{Path, PathBuf};

use ruleout::api::judge;
use ruleout::judge::Contest;

use crate::console::Console;
use crate::failure::{Failure, Outcome};
use crate::files;
use crate::protocol::{ICPC_ACCEPTED, ICPC_REJECTED, Protocol, TESTLIB_FAILED, TestlibFlags};

#[derive(clap::Args)]
pub struct Validate {
    /// Contest input; `-` or none is standard input
    file: Option<PathBuf>,
    /// What else a judge appends
    #[arg(hide = true, requires = "protocol")]
    appended: Vec<PathBuf>,
    /// Be a judge's input validator, and pass over the arguments that it appends
    #[arg(long)]
    protocol: Option<Protocol>,
    #[command(flatten)]
    testlib: TestlibFlags,
}

impl Validate {
    pub fn run(self, contest: Contest, console: &mut Console) -> Outcome {
        let mut path = self.file.as_deref();
        // A judge sends the input on standard input, and may append words such as `max_n=10`.
        if self.protocol.is_some()
            && let Some(word) = path.take_if(|path| *path != Path::new("-") && (path.is_dir() || !path.exists()))
        {
            console.warn(format_args!("{}: no such file, so standard input is validated", word.display()))?;
        }
        let validated = judge::Validate::default().run(contest, &files::name(path), &files::read_raw(path)?);
        match (validated, self.protocol) {
            (Ok(_), None) => Ok(writeln!(console.out, "valid")?),
            (Ok(_), Some(Protocol::Icpc)) => Err(Failure::silent(ICPC_ACCEPTED)),
            (Ok(_), Some(Protocol::Testlib)) => Ok(()),
            (Err(error), None) => Err(Failure::wrong(error)),
            (Err(error), Some(Protocol::Icpc)) => Err(Failure::wrong(error).with_status(ICPC_REJECTED)),
            (Err(error), Some(Protocol::Testlib)) => Err(Failure::wrong(error).with_status(TESTLIB_FAILED)),
        }
    }
}
