//! The requests of [Chat](crate::chat).

use std::io::{self, Write};

use super::batch::{Plain, in_order};
use super::error::claim_for;
use super::{Batch, Case, Error, Explained, Reply};
use crate::chat::{self, Chat, Conflict, Evidence, Filling, Judge};
use crate::judge::Contest;
use crate::memory::Claim;
use crate::text::Text;

/// A message's entry in the chat, in its copy for the evidence, and in three lists of senders.
const MESSAGE_BYTES: u64 = 36;

/// Fills in the unknown senders of each chat.
pub type Solve = Plain<{ Contest::Chat as u8 }>;

impl Solve {
    fn claim(&self, chat: &Chat, input: &Text) -> Result<Claim, Error> {
        claim_for(input, &self.memory, MESSAGE_BYTES * chat.message_count() as u64)
    }
}

impl Batch for Solve {
    type Answer<'a> = Result<Filling<'a>, Conflict>;
    type Evidence<'a> = Evidence<'a>;

    fn answers<'a>(&'a self, input: &'a Text) -> impl Iterator<Item = Result<Reply<Case<Self::Answer<'a>>>, Error>> {
        in_order(chat::read(input), |case, chat| {
            let _claim = self.claim(&chat, input)?;
            Ok(Reply::new(Case { case, answer: chat::solve(chat) }))
        })
    }

    fn explanations<'a>(
        &'a self,
        input: &'a Text,
    ) -> impl Iterator<Item = Result<Reply<Explained<Self::Evidence<'a>>>, Error>> {
        in_order(chat::read(input), |case, chat| {
            let _claim = self.claim(&chat, input)?;
            let evidence = chat::explain(chat);
            let heading = format!("Chat {case}: {}", if evidence.possible { "possible" } else { "Impossible" });
            Ok(Reply::new(Explained { case, evidence, heading }))
        })
    }

    fn write(case: &Case<Self::Answer<'_>>, out: &mut impl Write) -> io::Result<()> {
        Judge::write_answer(out, case.answer.as_ref().ok())
    }
}
