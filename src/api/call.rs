//! A request as names and bytes, and its reply as bytes.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use serde::Serialize;

use super::settings::{Request, Settings};
use super::{Error, ErrorKind, Reply, Warning};
use crate::text::{Encoding, Text, quoted};
use crate::{Exhausted, Memory};

/// What errors call the main input, as they do when the command reads it.
pub(super) const INPUT_NAME: &str = "<stdin>";
const JSON: &str = "application/json";

/// What a [`Route`](super::Route) is given. It names no file and runs no program. By default nothing is limited.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Call {
    /// The settings by name, such as `min-area`, in which `_` may stand for `-`.
    pub settings: Vec<(String, String)>,
    /// The verb's input as `input`, and any others, such as `words` or `fleet`.
    pub parts: BTreeMap<String, Vec<u8>>,
    /// The most that the setting `effort` may be.
    pub most_effort: f64,
    /// The most pixels in a picture.
    pub most_pixels: u64,
    /// The most bytes in the reply.
    pub most_bytes: usize,
    /// What the work may use.
    pub memory: Memory,
    /// The seed of a verb that is given none and wants a new one each time. Set it where Rust has no source of chance.
    pub fresh_seed: u64,
    /// Set this once the reply is no longer wanted.
    pub stop: Arc<AtomicBool>,
}

impl Default for Call {
    fn default() -> Self {
        Self {
            settings: Vec::new(),
            parts: BTreeMap::new(),
            most_effort: f64::INFINITY,
            most_pixels: crate::glyphs::MAX_PIXELS as u64,
            most_bytes: usize::MAX,
            memory: Memory::default(),
            fresh_seed: super::seed::fresh_seed(),
            stop: Arc::default(),
        }
    }
}

impl Call {
    /// The request that the settings describe, for a front end that brings the input itself. A search may then have a
    /// `time-limit` in seconds, unless its effort is limited.
    ///
    /// ```
    /// use ruleout::api::{Call, hangman};
    ///
    /// let mut call = Call::default();
    /// call.settings.push(("missed".into(), "cm".into()));
    /// assert_eq!(call.request::<hangman::Hint>()?.missed, "cm");
    /// # Ok::<(), ruleout::api::Error>(())
    /// ```
    ///
    /// # Errors
    /// If a setting is unknown, repeated or out of range.
    pub fn request<R: Request>(self) -> Result<R, Error> {
        let mut settings = Exchange::new(self)?.settings;
        settings.has_clock = settings.most_effort.is_infinite();
        settings.memory = settings.memory.interrupted_by(Arc::clone(&settings.stop));
        let request = settings.request()?;
        settings.finish()?;
        Ok(request)
    }
}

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
    pub settings: Settings,
    parts: BTreeMap<String, Vec<u8>>,
    encoding: Encoding,
    pub body: Body,
    most_bytes: usize,
    pub warnings: Vec<Warning>,
    /// How many of the warnings are in the body.
    told: usize,
}

impl Exchange {
    pub fn new(call: Call) -> Result<Self, Error> {
        let Call { settings: mut given, parts, most_effort, most_pixels, most_bytes, memory, fresh_seed, stop } = call;
        // It is what a route gives anyway.
        given.retain(|(name, _)| name != "json");
        let mut settings =
            Settings { given, known: Vec::new(), most_effort, has_clock: false, most_pixels, memory, fresh_seed, stop };
        let mut encoding = Encoding::default();
        settings.take("encoding", &mut encoding)?;
        let body = Body { media_type: JSON, bytes: Vec::new() };
        Ok(Self { settings, parts, encoding, body, most_bytes, warnings: Vec::new(), told: 0 })
    }

    pub fn part(&mut self, name: &str) -> Option<Text> {
        self.parts.remove(name).map(|bytes| Text::decode(name, bytes, self.encoding))
    }

    /// Comes after every setting and every other part is taken, and refuses any that is left.
    pub fn input_bytes(&mut self) -> Result<Vec<u8>, Error> {
        self.settings.finish()?;
        let input = self.parts.remove("input").unwrap_or_default();
        match self.parts.keys().next() {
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
        if self.settings.stop.load(Ordering::Relaxed) {
            return Err(Error::new(ErrorKind::Exhausted, Exhausted));
        }
        let written = write(&mut Capped { bytes: &mut self.body.bytes, most: self.most_bytes });
        written
            .map_err(|_| Error::new(ErrorKind::Input, format_args!("the reply is over {} MiB", self.most_bytes >> 20)))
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
