use ruleout::api;

use crate::batch;
use crate::console::Console;
use crate::failure::Outcome;

pub const SOLVES: &str = "Fills in unknown senders, so that nobody follows or mentions themselves

The input has a line with the number of chats. Each chat then has a line with the number of users, one with their
names, one with the number of messages, and a line `name:text` or `?:text` for each.";

pub fn solve(options: &batch::Solve, console: &mut Console) -> Outcome {
    let mut request = api::chat::Solve::default();
    request.memory = console.memory.clone();
    options.run(&request, console)
}
