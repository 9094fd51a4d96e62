use std::io::Write;
use std::path::PathBuf;

use ruleout::api::judge;
use ruleout::judge::Contest;

use crate::console::Console;
use crate::failure::Outcome;
use crate::interrupt;
use crate::save;

#[derive(clap::Args)]
pub struct Gen {
    #[command(flatten)]
    request: judge::Gen,
    /// How many inputs to write [default: 1]
    #[arg(long, value_name = "N", requires = "out")]
    count: Option<u32>,
    /// Write NAME.in and NAME.out pairs here
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

impl Gen {
    pub fn run(self, contest: Contest, console: &mut Console) -> Outcome {
        let mut request = self.request;
        let Some(folder) = &self.out else {
            let generated = console.take(request.run(contest)?)?;
            return Ok(console.out.write_all(generated.input.as_bytes())?);
        };
        save::create_folder(folder)?;
        // Ctrl-C then waits for the pair that is being written.
        interrupt::flag();
        for _ in 0..self.count.unwrap_or(1) {
            interrupt::check()?;
            let generated = console.take(request.run(contest)?)?;
            let file = |extension: &str| console.files.reserve(&folder.join(format!("{}.{extension}", generated.name)));
            let (input, output) = (file("in")?, file("out")?);
            save::write(&output, generated.output()?.as_bytes())?;
            save::write(&input, generated.input.as_bytes())?;
            request.seed = request.seed.wrapping_add(1);
        }
        Ok(())
    }
}
