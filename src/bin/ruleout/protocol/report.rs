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
                Judgement::Accepted(message) => (ICPC_ACCEPTED, line(message)),
                Judgement::Wrong(message) | Judgement::Malformed(message) => (ICPC_REJECTED, line(message)),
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
                (status, if is_xml { xml(outcome, &message) } else { line(message) })
            }
        };
        if let Some(Err(unwritten)) = file.map(|file| save::write(&file?, &report[..])) {
            unwritten.report();
        }
        if status == 0 { Ok(()) } else { Err(Failure::silent(status)) }
    }
}

fn line(message: String) -> Vec<u8> {
    (message + "\n").into_bytes()
}

/// As testlib writes it, in the encoding that judges expect.
fn xml(outcome: &str, message: &str) -> Vec<u8> {
    // No escape lets XML hold these.
    let is_illegal = |c: char| c.is_control() && c != '\n' || matches!(c, '\u{fffe}' | '\u{ffff}');
    let text = quick_xml::escape::partial_escape(message.replace(is_illegal, "."));
    let report =
        format!("<?xml version=\"1.0\" encoding=\"windows-1251\"?><result outcome = \"{outcome}\">{text}</result>\n");
    encoding_rs::WINDOWS_1251.encode(&report).0.into_owned()
}
