//! Settings that arrive as names and strings.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::{Effort, Error, ErrorKind, Location, Value};
use crate::text::quoted;
use crate::{Budget, Memory};

/// A request whose settings can be given by name.
pub(super) trait Configure: Default {
    fn configure(&mut self, settings: &mut Settings) -> Result<(), Error>;
}

/// A request that [`Call::request`](super::Call::request) can fill. Only this crate's requests are.
#[expect(private_bounds, reason = "it seals the trait")]
pub trait Request: Configure {}

impl<R: Configure> Request for R {}

pub(super) struct Settings {
    /// Those that no request has asked for yet.
    pub given: Vec<(String, String)>,
    pub known: Vec<&'static str>,
    pub most_effort: f64,
    /// Whether a search may go by the clock, which not every platform has.
    pub has_clock: bool,
    #[cfg_attr(not(feature = "decode"), expect(dead_code))]
    pub most_pixels: u64,
    pub memory: Memory,
    pub fresh_seed: u64,
    pub stop: Arc<AtomicBool>,
}

impl Settings {
    /// Replaces `value` if the setting was given.
    pub fn take<T: Value>(&mut self, name: &'static str, value: &mut T) -> Result<(), Error> {
        self.known.push(name);
        let texts: Vec<_> = self.given.extract_if(.., |(given, _)| given.replace('_', "-") == name).collect();
        match &texts[..] {
            [] => {}
            [(_, text)] => *value = T::parse(text).map_err(|error| error.at(Location::Setting(name)))?,
            _ => return Err(Error::setting(name, "found several values, expected one")),
        }
        Ok(())
    }

    /// For a verb that is new each time unless it is given a seed.
    pub fn seed(&mut self) -> Result<Option<u64>, Error> {
        let mut seed = self.fresh_seed;
        self.take("seed", &mut seed)?;
        Ok(Some(seed))
    }

    pub fn budget(&mut self) -> Result<Budget, Error> {
        let (mut effort, mut time_limit) = (None::<Effort>, None::<Duration>);
        self.take("effort", &mut effort)?;
        if self.has_clock {
            self.take("time-limit", &mut time_limit)?;
        }
        if effort.is_some() && time_limit.is_some() {
            return Err(Error::setting("effort", "found two limits, expected one").advising("leave out {time-limit}"));
        }
        let effort = effort.unwrap_or_default();
        if effort.0 > self.most_effort {
            let cause = format_args!("found an effort above {}, which is the most here", self.most_effort);
            return Err(Error::setting("effort", cause));
        }
        Ok(time_limit.map_or(effort.into(), Budget::timed).interrupted_by(Arc::clone(&self.stop)))
    }

    pub fn request<R: Configure>(&mut self) -> Result<R, Error> {
        let mut request = R::default();
        request.configure(self)?;
        Ok(request)
    }

    /// Refuses a setting that nothing asked for.
    pub fn finish(&self) -> Result<(), Error> {
        let Some((name, _)) = self.given.first() else { return Ok(()) };
        let cause =
            format_args!("found the option {}, expected one of {} on this route", quoted(name), self.known.join(", "));
        Err(Error::new(ErrorKind::Setting, cause))
    }
}
