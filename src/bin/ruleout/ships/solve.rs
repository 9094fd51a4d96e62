use ruleout::api;

use crate::batch;
use crate::console::Console;
use crate::failure::Outcome;
use crate::options::Effort;

#[derive(clap::Args)]
pub struct Solve {
    #[command(flatten)]
    common: batch::Solve,
    /// The misses allowed
    #[arg(long, value_name = "K", default_value_t = api::ships::Solve::default().misses)]
    misses: u8,
    #[command(flatten)]
    effort: Effort,
}

impl Solve {
    pub fn run(&self, console: &mut Console) -> Outcome {
        let input = console.read(self.common.file.as_deref())?;
        let mut request = api::ships::Solve::default();
        request.misses = self.misses;
        request.budget = self.effort.interruptible();
        self.common.answer(&request, &input, console)
    }
}
