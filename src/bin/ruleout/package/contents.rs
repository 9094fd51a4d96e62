//! A package's files, before they are written.

use std::io::{Cursor, Write};

use ruleout::api::judge::Gen;
use ruleout::judge::{Contest, Size};
use zip::ZipWriter;
use zip::result::ZipResult;
use zip::write::SimpleFileOptions;

use crate::failure::Outcome;

/// The secret tests of each ordinary kind.
const SMALL_TESTS: u64 = 3;
/// Together they reach every bound.
const LIMITS_TESTS: u64 = 4;

pub struct Entry {
    pub path: String,
    pub text: String,
}

#[derive(Default)]
pub struct Contents(pub Vec<Entry>);

impl Contents {
    pub fn add(&mut self, path: impl Into<String>, text: impl Into<String>) {
        self.0.push(Entry { path: path.into(), text: text.into() });
    }

    /// With `problem.yaml` at the root, where DOMjudge looks for it.
    pub fn zipped(&self) -> ZipResult<Vec<u8>> {
        let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
        for Entry { path, text } in &self.0 {
            archive.start_file(path.as_str(), SimpleFileOptions::default())?;
            archive.write_all(text.as_bytes())?;
        }
        Ok(archive.finish()?.into_inner())
    }

    pub fn add_tests(&mut self, contest: Contest) -> Outcome {
        let mut tests = vec![("sample", contest.kind_for(0), Size::Small, 0)];
        for (kind, _) in contest.kinds() {
            match kind {
                "limits" => tests.extend((0..LIMITS_TESTS).map(|seed| ("secret", kind, Size::Max, seed))),
                "worst" => tests.push(("secret", kind, Size::Max, 0)),
                _ => {
                    tests.extend((1..=SMALL_TESTS).map(|seed| ("secret", kind, Size::Small, seed)));
                    tests.push(("secret", kind, Size::Max, 0));
                }
            }
        }
        for (index, (group, kind, size, seed)) in tests.into_iter().enumerate() {
            let mut request = Gen::default();
            request.kind = Some(kind.to_owned());
            request.size = size;
            request.seed = seed;
            let test = request.run(contest)?.answer;
            // Judges go by name, and the small ones should come first.
            let name = format!("data/{group}/{}{index:02}-{}", u8::from(size == Size::Max), test.name);
            self.add(format!("{name}.ans"), test.output()?);
            self.add(format!("{name}.in"), test.input);
        }
        Ok(())
    }
}
