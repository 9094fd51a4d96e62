//! The form of every reply to the page.

use serde::Serialize;

use crate::api::exchange::Exchange;
use crate::api::{Error, ErrorKind, Location, Notice, Reply};

/// As much as was known before any fault, so that a board can be drawn with its mistake.
#[derive(Serialize)]
struct Shown<V> {
    #[serde(flatten)]
    view: V,
    warnings: Vec<Remark>,
    fault: Option<Remark>,
}

/// A [`Notice`] in parts, for the page to word.
#[derive(Serialize)]
struct Remark {
    cause: String,
    /// With each setting as `{name}` or `{name=value}`.
    advice: Option<String>,
    line: Option<usize>,
    setting: Option<String>,
}

impl<K: Copy> From<&Notice<K>> for Remark {
    fn from(notice: &Notice<K>) -> Self {
        let (line, setting) = match notice.location() {
            Some(Location::Text(place)) => (Some(place.line), None),
            Some(Location::Setting(name)) => (None, Some(name.clone())),
            _ => (None, None),
        };
        let advice = notice.advice(|setting| format!("{{{setting}}}"));
        Self { cause: notice.cause().to_owned(), advice, line, setting }
    }
}

/// Replies with the view that `fill` makes, as one line of JSON.
pub(super) fn show<V: Default + Serialize>(
    exchange: &mut Exchange,
    fill: impl FnOnce(&mut Exchange, &mut V) -> Result<(), Error>,
) -> Result<(), Error> {
    let mut view = V::default();
    let fault = match fill(exchange, &mut view) {
        Err(error) if error.kind() == ErrorKind::Busy => return Err(error),
        outcome => outcome.err().as_ref().map(Remark::from),
    };
    let warnings = std::mem::take(&mut exchange.warnings).iter().map(Remark::from).collect();
    exchange.json(Reply::new(Shown { view, warnings, fault }))
}
