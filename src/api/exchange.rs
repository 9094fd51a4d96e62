//! A call while a route answers it, and its reply as bytes.

use std::io::{self, Write};
use std::sync::atomic::Ordering;

use serde::Serialize;

use super::{Call, Error, ErrorKind, Reading, Reply, Warning};
use crate::Exhausted;
use crate::text::{Encoding, Text, quoted};

/// What errors call the main input, as they do when the command reads it.
pub(super) const INPUT_NAME: &str = "<stdin>";
const JSON: &str = "application/json";

/// A route's answer. Unless a setting says otherwise, it is one JSON document a line.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Body {
    /// Such as `application/json`.
    pub media_type: &'static str,
    /// The answer.
    pub bytes: Vec<u8>,
}

impl Reply<Body> {
    /// The warnings of an answer that is not JSON, and so has no field for them, as a JSON array in ASCII that fits in
    /// an HTTP header.
    pub fn warnings_header(&self) -> Option<String> {
        const MOST_BYTES: usize = 4096;
        if self.answer.media_type == JSON || self.warnings.is_empty() {
            return None;
        }
        let (mut shown, mut bytes) = (Vec::new(), 0);
        for (index, warning) in self.warnings.iter().enumerate() {
            let text = serde_json::Value::from(warning.to_string()).to_string();
            let escaped =
                |unit: u16| if unit < 0x7f { char::from(unit as u8).into() } else { format!("\\u{unit:04x}") };
            let text: String = text.encode_utf16().map(escaped).collect();
            bytes += text.len();
            if bytes > MOST_BYTES {
                shown.push(format!("\"and {} more\"", self.warnings.len() - index));
                break;
            }
            shown.push(text);
        }
        Some(format!("[{}]", shown.join(",")))
    }
}

/// A call that is being answered.
pub(super) struct Exchange {
    pub call: Call,
    pub encoding: Encoding,
    pub body: Body,
    pub warnings: Vec<Warning>,
    /// How many of the warnings are in the body.
    told: usize,
}

impl Exchange {
    pub fn new(mut call: Call) -> Result<Self, Error> {
        // It is what a route gives anyway.
        call.settings.retain(|(name, _)| name != "json");
        // Not every platform has a clock.
        if call.settings.iter().any(|(name, _)| name.replace('_', "-") == "time-limit") {
            return Err(Error::setting("time-limit", "a route does not search by the clock").advising("use {effort}"));
        }
        let encoding = call.take::<Reading>()?.encoding.unwrap_or_default();
        let body = Body { media_type: JSON, bytes: Vec::new() };
        Ok(Self { call, encoding, body, warnings: Vec::new(), told: 0 })
    }

    pub fn part(&mut self, name: &str) -> Option<Text> {
        self.call.parts.remove(name).map(|bytes| Text::decode(name, bytes, self.encoding))
    }

    /// Comes after every setting and every other part is taken, and refuses any that is left.
    pub fn input_bytes(&mut self) -> Result<Vec<u8>, Error> {
        self.call.finish()?;
        let input = self.call.parts.remove("input").unwrap_or_default();
        match self.call.parts.keys().next() {
            None => Ok(input),
            Some(name) => {
                let cause = format_args!("found a part named {}, which this route does not use", quoted(name));
                Err(Error::new(ErrorKind::Setting, cause))
            }
        }
    }

    pub fn input(&mut self) -> Result<Text, Error> {
        Ok(Text::decode(INPUT_NAME, self.input_bytes()?, self.encoding))
    }

    pub fn write(&mut self, write: impl FnOnce(&mut Capped) -> io::Result<()>) -> Result<(), Error> {
        if self.call.stop.load(Ordering::Relaxed) {
            return Err(Error::new(ErrorKind::Exhausted, Exhausted));
        }
        let written = write(&mut Capped { bytes: &mut self.body.bytes, most: self.call.most_bytes });
        written.map_err(|_| {
            Error::new(ErrorKind::Input, format_args!("the reply is over {} MiB", self.call.most_bytes >> 20))
        })
    }

    /// The document gets every warning that no earlier one has.
    pub fn json(&mut self, reply: Reply<impl Serialize>) -> Result<(), Error> {
        #[derive(Serialize)]
        struct Document<A> {
            #[serde(flatten)]
            answer: A,
            #[serde(skip_serializing_if = "Vec::is_empty")]
            warnings: Vec<String>,
        }
        let answer = reply.noting(&mut self.warnings);
        let warnings = self.warnings[self.told..].iter().map(Warning::to_string).collect();
        self.told = self.warnings.len();
        self.write(|out| {
            serde_json::to_writer(&mut *out, &Document { answer, warnings })?;
            out.write_all(b"\n")
        })
    }
}

pub(super) struct Capped<'a> {
    bytes: &'a mut Vec<u8>,
    most: usize,
}

impl Write for Capped<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.bytes.len() + bytes.len() > self.most {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        self.bytes.extend_from_slice(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
