use std::io::{self, Write};

use crate::api::batch::{Plain, heading, in_order};
use crate::api::error::claim_for;
use crate::api::{Batch, Case, Error, Explained, Reply};
use crate::glyphs::{self, Evidence, Judge};
use crate::judge::Contest;
use crate::text::Text;

/// Evidence takes a label for each pixel, and at worst a shape for every fourth.
const EXPLAINED_PIXEL_BYTES: u64 = 48;

/// Names the signs in each hex picture by their numbers of holes.
pub type Solve = Plain<{ Contest::Glyphs as u8 }>;

impl Batch for Solve {
    /// The sorted codes.
    type Answer<'a> = String;
    type Evidence<'a> = Evidence<'a>;

    fn answers<'a>(&'a self, input: &'a Text) -> impl Iterator<Item = Result<Reply<Case<Self::Answer<'a>>>, Error>> {
        in_order(glyphs::read(input), |case, picture| Ok(Reply::new(Case { case, answer: glyphs::solve(&picture)? })))
    }

    fn explanations<'a>(
        &'a self,
        input: &'a Text,
    ) -> impl Iterator<Item = Result<Reply<Explained<Self::Evidence<'a>>>, Error>> {
        in_order(glyphs::read(input), |case, picture| {
            let (width, height) = picture.size();
            let _claim = claim_for(input, &self.memory, EXPLAINED_PIXEL_BYTES * (width * height) as u64)?;
            let evidence = glyphs::explain(&picture)?;
            let heading = heading(|out| Judge::write_answer(out, case, &evidence.codes));
            Ok(Reply::new(Explained { case, evidence, heading }))
        })
    }

    fn write(case: &Case<String>, out: &mut impl Write) -> io::Result<()> {
        Judge::write_answer(out, case.case, &case.answer)
    }
}
