//! Tells a judge how a contestant did. The exit status never depends on whether the report could be written.

use std::io::Write;
use std::path::Path;

use super::{ICPC_ACCEPTED, ICPC_REJECTED, TESTLIB_FAILED};
use crate::failure::{Failure, Outcome};
use crate::save::Reserved;

/// Each has its message.
pub enum Judgement {
    Accepted(String),
    Wrong(String),
    Malformed(String),
}

pub enum Report<'a> {
    Icpc { feedback_folder: &'a Path },
    Testlib { file: Option<&'a Path>, is_xml: bool },
}

impl Report<'_> {
    /// A failure is the judge's own.
    pub fn deliver(self, judged: Outcome<Judgement>) -> Outcome {
        match self {
            Self::Icpc { feedback_folder } => {
                let (status, message) = match judged? {
                    Judgement::Accepted(message) => (ICPC_ACCEPTED, message),
                    Judgement::Wrong(message) | Judgement::Malformed(message) => (ICPC_REJECTED, message),
                };
                save(&feedback_folder.join("judgemessage.txt"), &format!("{message}\n"));
                Err(Failure::silent(status))
            }
            Self::Testlib { file, is_xml } => {
                let (status, outcome, message) = match judged {
                    Ok(Judgement::Accepted(message)) => (0, "accepted", message),
                    Ok(Judgement::Wrong(message)) => (1, "wrong-answer", message),
                    Ok(Judgement::Malformed(message)) => (2, "presentation-error", message),
                    Err(failure) => (TESTLIB_FAILED, "fail", format!("error: {}", failure.message())),
                };
                // Judges show a testlib program's standard error.
                let _ = writeln!(std::io::stderr(), "{message}");
                if let Some(file) = file {
                    save(file, &if is_xml { xml(outcome, &message) } else { message + "\n" });
                }
                if status == 0 { Ok(()) } else { Err(Failure::silent(status)) }
            }
        }
    }
}

fn save(path: &Path, report: &str) {
    if let Err(unwritten) = Reserved::new(path).and_then(|file| file.write(report.as_bytes())) {
        unwritten.report();
    }
}

/// As testlib writes it. Only ASCII is written, so the encoding that judges expect is true of any message.
fn xml(outcome: &str, message: &str) -> String {
    let escaped = |c: char| match c {
        '<' | '>' | '&' | '"' | '\u{a0}'..='\u{fffd}' | '\u{10000}'.. => format!("&#{};", u32::from(c)),
        ' '..='~' | '\n' => c.to_string(),
        _ => ".".to_owned(),
    };
    let text: String = message.chars().map(escaped).collect();
    format!("<?xml version=\"1.0\" encoding=\"windows-1251\"?><result outcome = \"{outcome}\">{text}</result>\n")
}
