use std::io::Write;
use std::path::PathBuf;

use ruleout::api::{Value, judge};
use ruleout::judge::{Contest, Size};

use crate::console::Console;
use crate::failure::Outcome;
use crate::interrupt;
use crate::options::value;
use crate::save;

#[derive(clap::Args)]
pub struct Gen {
    /// Fixes the input; each further file takes the next seed
    #[arg(long, value_name = "N", default_value_t = judge::Gen::default().seed)]
    seed: u64,
    /// What the input is aimed at [default: each kind but `limits` and `worst` in turn, by the seed]
    #[arg(long, value_name = "K")]
    kind: Option<String>,
    /// Small enough to read, or at the contest's limits; `limits` and `worst` have one size
    #[arg(long, default_value = judge::Gen::default().size.name(), value_parser = value::<Size>())]
    size: Size,
    /// How many inputs to write [default: 1]
    #[arg(long, value_name = "N", requires = "out")]
    count: Option<u32>,
    /// Write NAME.in and NAME.out pairs here
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

impl Gen {
    pub fn run(self, contest: Contest, console: &mut Console) -> Outcome {
        let mut request = judge::Gen::default();
        request.seed = self.seed;
        request.kind = self.kind;
        request.size = self.size;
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
