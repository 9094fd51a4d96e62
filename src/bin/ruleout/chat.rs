use ruleout::api;

use crate::batch;
use crate::console::Console;
use crate::failure::Outcome;

pub const SOLVES: &str = "Fills in unknown senders, so that nobody follows or mentions themselves";

pub fn solve(options: &batch::Solve, console: &mut Console) -> Outcome {
    let mut request = api::chat::Solve::default();
    request.memory = console.memory.clone();
    options.run(&request, console)
}
