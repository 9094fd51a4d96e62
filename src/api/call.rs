//! A request as names and bytes.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use clap::{Args, Command};

use super::{Error, ErrorKind, named};
use crate::Memory;
use crate::text::quoted;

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
    /// Those of the options that were asked for, to list if a setting is left over.
    parsers: Vec<fn() -> Command>,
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
            parsers: Vec::new(),
        }
    }
}

impl Call {
    /// Takes out the settings that `T` declares.
    ///
    /// # Errors
    /// If one of them is repeated or out of range.
    pub fn take<T: Args + Clone + 'static>(&mut self) -> Result<T, Error> {
        self.parsers.push(named::parser::<T>);
        named::take(&mut self.settings)
    }

    /// Refuses a setting that nothing asked for.
    pub(super) fn finish(&self) -> Result<(), Error> {
        let Some((name, _)) = self.settings.first() else { return Ok(()) };
        let parsers: Vec<Command> = self.parsers.iter().map(|parser| parser()).collect();
        let known: Vec<&str> = parsers.iter().flat_map(Command::get_arguments).map(named::name_of).collect();
        let cause = format_args!("found the option {}, expected one of {}", quoted(name), known.join(", "));
        Err(Error::new(ErrorKind::Setting, cause))
    }
}
