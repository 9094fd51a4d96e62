//! A request's `--fleet` may name a file, which only the command can read.

use std::path::{Path, PathBuf};

use clap::{ArgMatches, Args, Command, FromArgMatches};
use ruleout::api::ships::Setup;
use ruleout::ships::Fleet;

use crate::console::Console;
use crate::failure::Outcome;

#[derive(Clone)]
pub struct WithFleetFile<R> {
    request: R,
    file: Option<PathBuf>,
}

impl<R> WithFleetFile<R> {
    /// The request, with any drawn ships in its `setup`.
    pub fn read(self, setup: fn(&mut R) -> &mut Setup, console: &Console) -> Outcome<R> {
        let Self { mut request, file } = self;
        if let Some(file) = file {
            setup(&mut request).fleet = Fleet::read(&console.read(Some(&file))?)?;
        }
        Ok(request)
    }
}

impl<R: Args> Args for WithFleetFile<R> {
    fn augment_args(command: Command) -> Command {
        let fleet_or_stand_in = |text: &str| match text.parse::<Fleet>() {
            Err(_) if Path::new(text).exists() => Ok(Fleet::default()),
            parsed => parsed.map_err(|error| format!("{error}, or a file that exists")),
        };
        R::augment_args(command).mut_arg("fleet", |fleet| fleet.value_parser(fleet_or_stand_in))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<R: FromArgMatches> FromArgMatches for WithFleetFile<R> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut given = matches.get_raw("fleet").into_iter().flatten();
        let file = given.find(|text| text.to_string_lossy().parse::<Fleet>().is_err()).map(PathBuf::from);
        Ok(Self { request: R::from_arg_matches(matches)?, file })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|updated| *self = updated)
    }
}
