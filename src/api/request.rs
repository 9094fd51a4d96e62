//! What makes a struct of options a request.

use std::sync::Arc;

use clap::Args;

use super::{Call, Error};
use crate::{Budget, Memory};

/// A verb's options. Each is declared once, as a field, from which the command's flag, the route's setting and Python's
/// keyword follow.
pub trait Request: Args + Clone + 'static {
    /// Takes from `call` what is no option, such as the memory that the work may use.
    ///
    /// # Errors
    /// If the request asks for more than `call` allows.
    fn equip(&mut self, _call: &Call) -> Result<(), Error> {
        Ok(())
    }
}

/// Makes a type a [`Request`] whose named fields are [supplied](Supplied) by the call.
macro_rules! request {
    ($request:ty $(: $($field:ident),+)?) => {
        impl $crate::api::Request for $request {$(
            fn equip(&mut self, call: &$crate::api::Call) -> Result<(), $crate::api::Error> {
                $($crate::api::request::Supplied::supply(&mut self.$field, call)?;)+
                Ok(())
            }
        )?}
    };
}

/// Gives a request the defaults that its options declare, with these flags for any that have none.
macro_rules! declared_default {
    ($request:ty $(, $flag:literal)*) => {
        impl Default for $request {
            fn default() -> Self {
                $crate::api::named::with_defaults(&[$($flag),*])
            }
        }
    };
}
pub(super) use {declared_default, request};

/// A field of a request that a call has a say in.
pub(super) trait Supplied {
    fn supply(&mut self, call: &Call) -> Result<(), Error>;
}

/// It is held to the call's limit, and the call can stop it.
impl Supplied for Budget {
    fn supply(&mut self, call: &Call) -> Result<(), Error> {
        if self.exceeds(call.most_effort) {
            let cause = format_args!("found an effort above {}, which is the most here", call.most_effort);
            return Err(Error::setting("effort", cause));
        }
        *self = self.clone().interrupted_by(Arc::clone(&call.stop));
        Ok(())
    }
}

impl Supplied for Memory {
    fn supply(&mut self, call: &Call) -> Result<(), Error> {
        self.clone_from(&call.memory);
        Ok(())
    }
}

/// A seed that is new each time, unless one is given.
impl Supplied for Option<u64> {
    fn supply(&mut self, call: &Call) -> Result<(), Error> {
        self.get_or_insert(call.fresh_seed);
        Ok(())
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
    pub fn request<R: Request>(mut self) -> Result<R, Error> {
        self.memory = self.memory.interrupted_by(Arc::clone(&self.stop));
        let request = self.take_request()?;
        self.finish().map(|()| request)
    }

    pub(super) fn take_request<R: Request>(&mut self) -> Result<R, Error> {
        let mut request: R = self.take()?;
        request.equip(self).map(|()| request)
    }
}
