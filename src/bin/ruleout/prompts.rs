//! The lines of standard input as they arrive, for a dialogue.

use std::io::{self, BufRead, Read};

use ruleout::text::Text;

use crate::failure::{Failure, Outcome, STDIN, unreadable};

/// Blank lines are passed over.
pub struct Prompts {
    source: Box<dyn BufRead>,
    pub line_number: usize,
    after_carriage_return: bool,
}

impl Prompts {
    const LONGEST: usize = 4096;

    pub fn new(source: impl BufRead + 'static) -> Self {
        Self { source: Box::new(source), line_number: 0, after_carriage_return: false }
    }

    pub fn next(&mut self) -> Outcome<Option<String>> {
        let failed = |error| unreadable(STDIN, &error);
        if self.line_number == 0 && matches!(self.source.fill_buf().map_err(failed)?, [0xff | 0xfe, ..]) {
            // Only a saved script comes as UTF-16, so it can be read to its end.
            let script = Text::read(STDIN, &mut self.source).map_err(failed)?.to_str()?.to_owned();
            self.source = Box::new(io::Cursor::new(script));
        }
        while let Some(bytes) = self.raw_line().map_err(failed)? {
            self.line_number += 1;
            if bytes.len() == Self::LONGEST {
                let place = format!("{STDIN}:{}:1", self.line_number);
                return Err(Failure::bad(format_args!(
                    "{place}: found a line of 4096 bytes or more, expected a short one"
                )));
            }
            let line = String::from_utf8_lossy(&bytes);
            let line = line.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}' || c == '\x1a');
            if !line.is_empty() {
                return Ok(Some(line.to_owned()));
            }
        }
        Ok(None)
    }

    fn raw_line(&mut self) -> io::Result<Option<Vec<u8>>> {
        let mut line = Vec::new();
        for byte in self.source.by_ref().take(Self::LONGEST as u64).bytes() {
            let byte = byte?;
            match (std::mem::replace(&mut self.after_carriage_return, byte == b'\r'), byte) {
                (true, b'\n') => {}
                (_, b'\n' | b'\r') => return Ok(Some(line)),
                _ => line.push(byte),
            }
        }
        Ok((!line.is_empty()).then_some(line))
    }
}
