use std::io::Write;
use std::path::PathBuf;

use clap::ValueEnum;
use ruleout::judge::{self, Contest};
use ruleout::text::Text;

use crate::console::Console;
use crate::failure::Outcome;
use crate::interrupt;
use crate::save::{self, Reserved};

#[derive(Clone, Copy, ValueEnum)]
enum Size {
    Small,
    Max,
}

#[derive(clap::Args)]
pub struct Gen {
    /// Fixes the input; each further file takes the next seed
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// What the input is aimed at [default: each kind in turn, by the seed]
    #[arg(long, value_name = "K")]
    kind: Option<String>,
    /// Small enough to read, or at the contest's limits
    #[arg(long, default_value = "small")]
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
        let (size, size_name) = match self.size {
            Size::Small => (judge::Size::Small, "small"),
            Size::Max => (judge::Size::Max, "max"),
        };
        let generate =
            |seed| contest.generate(self.kind.as_deref(), size, seed).expect("the flag takes only known kinds");
        let Some(folder) = &self.out else { return Ok(console.out.write_all(generate(self.seed).as_bytes())?) };
        save::create_folder(folder)?;
        // Ctrl-C then waits for the pair that is being written.
        interrupt::flag();
        for seed in (0..self.count.unwrap_or(1)).map(|index| self.seed.wrapping_add(index.into())) {
            interrupt::check()?;
            let input = generate(seed);
            let name = format!("{size_name}-{}-{seed:03}", self.kind.as_deref().unwrap_or(contest.kind_for(seed)));
            let output = contest.answer(&Text::new(&name, &input[..]))?;
            Reserved::new(&folder.join(format!("{name}.out")))?.write(output.as_bytes())?;
            Reserved::new(&folder.join(format!("{name}.in")))?.write(input.as_bytes())?;
        }
        Ok(())
    }
}
