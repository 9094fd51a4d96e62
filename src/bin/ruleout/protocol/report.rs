//! Tells a judge how a contestant did. The exit status never depends on whether the report could be written.

use std::io::Write;
use std::path::Path;

use ruleout::api::files::Unwritten;

use super::{ICPC_ACCEPTED, ICPC_REJECTED, TESTLIB_FAILED};
use crate::console::Console;
use crate::failure::{Failure, Outcome};
use crate::save;

/// Each has its message.
pub enum Judgement {
    Accepted(String),
    Wrong(String),
    Malformed(String),
}

#[derive(Clone, Copy)]
pub enum Report<'a> {
    Icpc { feedback_folder: &'a Path },
    Testlib { file: Option<&'a Path>, is_xml: bool },
}

impl Report<'_> {
    /// Runs `judge`, whose failure is the judge's own. So is a report that would replace an input, all of which the
    /// console must know by now.
    pub fn deliver(self, console: &mut Console, judge: impl FnOnce(&mut Console) -> Outcome<Judgement>) -> Outcome {
        let path = match self {
            Self::Icpc { feedback_folder } => Some(feedback_folder.join("judgemessage.txt")),
            Self::Testlib { file, .. } => file.map(Path::to_owned),
        };
        let (file, judged) = match path.map(|path| console.files.reserve(&path)) {
            Some(Err(refusal @ Unwritten::Refused(_))) => (None, Err(refusal.into())),
            file => (file, judge(console)),
        };
        let (status, report) = match self {
            Self::Icpc { .. } => match judged? {
                Judgement::Accepted(message) => (ICPC_ACCEPTED, message + "\n"),
                Judgement::Wrong(message) | Judgement::Malformed(message) => (ICPC_REJECTED, message + "\n"),
            },
            Self::Testlib { is_xml, .. } => {
                let (status, outcome, message) = match judged {
                    Ok(Judgement::Accepted(message)) => (0, "accepted", message),
                    Ok(Judgement::Wrong(message)) => (1, "wrong-answer", message),
                    Ok(Judgement::Malformed(message)) => (2, "presentation-error", message),
                    Err(failure) => (TESTLIB_FAILED, "fail", format!("error: {}", failure.message())),
                };
                // Judges show a testlib program's standard error.
                let _ = writeln!(std::io::stderr(), "{message}");
                (status, if is_xml { xml(outcome, &message) } else { message + "\n" })
            }
        };
        if let Some(Err(unwritten)) = file.map(|file| save::write(&file?, report.as_bytes())) {
            unwritten.report();
        }
        if status == 0 { Ok(()) } else { Err(Failure::silent(status)) }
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
