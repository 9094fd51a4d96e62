use std::io::Write;

use ruleout::chat;
use ruleout::text::Text;

use crate::batch;
use crate::console::Console;
use crate::failure::Outcome;

pub const SOLVES: &str = "Fills in unknown senders, so that nobody follows or mentions themselves";

pub fn solve(text: &Text, options: &batch::Solve, console: &mut Console) -> Outcome {
    if options.wants_evidence() {
        return batch::answer_each(chat::read(text), chat::explain, |case, evidence| {
            let answer = if evidence.possible { "possible" } else { "Impossible" };
            options.show(case, format_args!("Chat {case}: {answer}"), &evidence, console)
        });
    }
    batch::answer_each(chat::read(text), chat::solve, |_, answer| match answer {
        Ok(filling) => Ok(filling.write(&mut console.out)?),
        Err(_) => Ok(console.out.write_all(b"Impossible\n")?),
    })
}
