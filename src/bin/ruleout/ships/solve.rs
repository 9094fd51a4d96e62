use ruleout::api;

use crate::console::Console;
use crate::failure::Outcome;
use crate::{batch, interrupt};

#[derive(clap::Args)]
pub struct Solve {
    #[command(flatten)]
    common: batch::Solve,
    #[command(flatten)]
    request: api::ships::Solve,
}

impl Solve {
    pub fn run(&self, console: &mut Console) -> Outcome {
        let input = console.read(self.common.file.as_deref())?;
        let mut request = self.request.clone();
        interrupt::watch(&mut request.budget);
        self.common.answer(&request, &input, console)
    }
}
