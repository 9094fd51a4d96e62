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
        let (name, input) = self.read(console).map_err(|failure| match self.protocol {
            Some(Protocol::Testlib) => failure.with_status(TESTLIB_FAILED),
            _ => failure,
        })?;
        let mut request = judge::Validate::default();
        // As testlib's own validators do.
        request.crlf = cfg!(windows) && self.protocol == Some(Protocol::Testlib);
        let validated = request.run(contest, &name, &input);
        match (validated, self.protocol) {
            (Ok(_), None) => Ok(writeln!(console.out, "valid")?),
            (Ok(_), Some(Protocol::Icpc)) => Err(Failure::silent(ICPC_ACCEPTED)),
            (Ok(_), Some(Protocol::Testlib)) => Ok(()),
            (Err(error), None) => Err(Failure::wrong(error)),
            (Err(error), Some(Protocol::Icpc)) => Err(Failure::wrong(error).with_status(ICPC_REJECTED)),
            (Err(error), Some(Protocol::Testlib)) => Err(Failure::wrong(error).with_status(TESTLIB_FAILED)),
        }
    }

    /// The input's name and its bytes.
    fn read(&self, console: &mut Console) -> Outcome<(String, Vec<u8>)> {
        let mut path = None;
        for word in self.file.iter().chain(&self.appended) {
            if self.protocol.is_some() && is_setting(word) {
                console.warn(format_args!("{}: passed over; the contest's own limits are checked", word.display()))?;
            } else if path.replace(word.as_path()).is_some() {
                return Err(Failure::bad(format_args!("found a second file, {}, expected one", word.display())));
            }
        }
        Ok((files::name(path), files::read_raw(path)?))
    }
}

/// A judge sends the input on standard input, and appends a test group's settings, such as `max_n=10`.
fn is_setting(word: &Path) -> bool {
    let is_name = |name: &str| !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    let is_value = |value: &str| value.parse::<f64>().is_ok() || is_name(value);
    !word.exists()
        && word
            .to_str()
            .and_then(|word| word.split_once('='))
            .is_some_and(|(name, value)| is_name(name) && is_value(value))
}
