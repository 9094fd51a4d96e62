//! Flags that several verbs share.

use std::time::Duration;

use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser, ValueParser};
use ruleout::Budget;
use ruleout::api::{self, Value};

use crate::interrupt;

#[derive(Args)]
pub struct Effort {
    /// Search N times as long as usual; counts work, so the result is repeatable [default: 1]
    #[arg(long, value_name = "N", value_parser = value::<api::Effort>(), conflicts_with = "time_limit")]
    effort: Option<api::Effort>,
    /// Search by the clock instead
    #[arg(long, value_name = "SECONDS", value_parser = value::<Duration>())]
    time_limit: Option<Duration>,
}

impl Effort {
    pub fn budget(&self) -> Budget {
        match self.time_limit {
            Some(limit) => Budget::timed(limit),
            None => self.effort.unwrap_or_default().into(),
        }
    }

    /// The budget, but ended early by Ctrl-C. Read any input first, since from here on Ctrl-C no longer ends the command.
    pub fn interruptible(&self) -> Budget {
        self.budget().interrupted_by(interrupt::flag())
    }
}

/// Reads a flag's value as the library does.
pub fn value<T: Value + Send + Sync>() -> ValueParser {
    let parse = |text: &str| T::parse(text).map_err(|error| error.cause().to_owned());
    if T::CHOICES.is_empty() {
        return parse.into();
    }
    let choices = T::CHOICES.iter().map(|choice| PossibleValue::new(choice.name).help(choice.about));
    PossibleValuesParser::new(choices).try_map(move |text| parse(&text)).into()
}

/// The name of the library's default, for a flag with a few values.
pub fn default_of<T: Value + Default>() -> Option<&'static str> {
    T::default().name()
}
