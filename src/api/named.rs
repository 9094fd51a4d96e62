//! Options that arrive as names and strings go through the parser that their request derives for the command's flags.

use std::any::{Any, TypeId};
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::error::Error as _;
use std::num::{IntErrorKind, ParseIntError};

use clap::error::{ContextKind, ContextValue, ErrorKind as Fault};
use clap::{Arg, ArgMatches, Args, Command};

use super::values::unexpected;
use super::{Error, ErrorKind, Location};
use crate::text::quoted;

/// A parser for the options that `T` declares.
pub(super) fn parser<T: Args>() -> Command {
    T::augment_args(Command::new("ruleout").no_binary_name(true).disable_help_flag(true))
}

pub(super) fn name_of(option: &Arg) -> &str {
    option.get_long().unwrap_or(option.get_id().as_str())
}

/// A parser, and the last options that it made with their arguments. Building it, and even parsing with it, takes as
/// long as scanning a small picture.
struct Parsing {
    parser: Command,
    last: Option<(Vec<String>, Box<dyn Any>)>,
}

/// Takes the `settings` that `T` declares, in whose names `_` may stand for `-`, and leaves the others.
pub(super) fn take<T: Args + Clone + 'static>(settings: &mut Vec<(String, String)>) -> Result<T, Error> {
    thread_local! {
        static PARSINGS: RefCell<BTreeMap<TypeId, Parsing>> = const { RefCell::new(BTreeMap::new()) };
    }
    PARSINGS.with_borrow_mut(|parsings| {
        let parsing =
            parsings.entry(TypeId::of::<T>()).or_insert_with(|| Parsing { parser: parser::<T>(), last: None });
        let options = parsing.take(settings, |matches| Ok(Box::new(T::from_arg_matches_mut(matches)?)))?;
        Ok(options.downcast_ref::<T>().expect("each type has its own parser").clone())
    })
}

impl Parsing {
    fn take(
        &mut self,
        settings: &mut Vec<(String, String)>,
        make: fn(&mut ArgMatches) -> Result<Box<dyn Any>, clap::Error>,
    ) -> Result<&dyn Any, Error> {
        let arguments = arguments(&self.parser, settings)?;
        let last = match self.last.take().filter(|(earlier, _)| *earlier == arguments) {
            Some(last) => last,
            None => {
                let made = self.parser.try_get_matches_from_mut(&arguments).and_then(|mut matches| make(&mut matches));
                (arguments, made.map_err(|error| reworded(&error))?)
            }
        };
        Ok(&*self.last.insert(last).1)
    }
}

/// Takes the `settings` that `parser` knows, as a command line.
fn arguments(parser: &Command, settings: &mut Vec<(String, String)>) -> Result<Vec<String>, Error> {
    let (mut flags, mut operands) = (Vec::new(), vec!["--".to_owned()]);
    for (given, value) in std::mem::take(settings) {
        let name = given.replace('_', "-");
        match (parser.get_arguments().find(|option| name_of(option) == name), value.as_str()) {
            (None, _) => settings.push((given, value)),
            (Some(option), _) if option.is_positional() => operands.push(value),
            (Some(option), _) if option.get_action().takes_values() => flags.push(format!("--{name}={value}")),
            // A switch is on if it is merely named.
            (Some(_), "" | "true" | "1") => flags.push(format!("--{name}")),
            (Some(_), "false" | "0") => {}
            (Some(_), _) => return Err(unexpected(&value, "`true` or `false`").at(Location::Setting(name))),
        }
    }
    flags.append(&mut operands);
    Ok(flags)
}

/// The request that these flags alone make, so that a default is written only where its option is.
pub(super) fn with_defaults<T: Args>(flags: &[&str]) -> T {
    let parsed = parser::<T>().try_get_matches_from(flags).and_then(|matches| T::from_arg_matches(&matches));
    parsed.expect("the declared defaults are valid")
}

/// clap's error, with no word of a command line.
fn reworded(error: &clap::Error) -> Error {
    let context = |kind| error.get(kind).map(ContextValue::to_string).unwrap_or_default();
    // Such as `--min-area <N>` or `<CLUE>`.
    let name = |kind| context(kind).split(' ').next().unwrap_or_default().trim_matches(['-', '<', '>']).to_lowercase();
    let (option, rival, found) =
        (name(ContextKind::InvalidArg), name(ContextKind::PriorArg), context(ContextKind::InvalidValue));
    let refusal = |cause: &str| Error::new(ErrorKind::Setting, cause);
    let unplaced = match (error.kind(), error.source()) {
        (_, Some(cause)) => match cause.downcast_ref::<ParseIntError>().map(ParseIntError::kind) {
            Some(IntErrorKind::PosOverflow) => unexpected(&found, "a smaller number"),
            Some(IntErrorKind::Zero) => unexpected(&found, "a whole number above 0"),
            Some(_) => unexpected(&found, "a whole number with no sign"),
            None => refusal(&cause.to_string()),
        },
        (Fault::InvalidValue, _) => unexpected(&found, format_args!("one of {}", context(ContextKind::ValidValue))),
        (Fault::MissingRequiredArgument, _) => refusal("found no value, expected one"),
        (Fault::ArgumentConflict, _) if rival != option => {
            refusal(&format!("found {} too, expected only one of the two", quoted(&rival)))
        }
        _ => refusal("found several values, expected one"),
    };
    unplaced.at(Location::Setting(option))
}
