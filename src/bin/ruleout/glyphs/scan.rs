//! The flags of `glyphs scan`.

use std::path::PathBuf;

use clap::builder::{PathBufValueParser, TypedValueParser};
use ruleout::api;

use super::report::{Form, Report};
use super::schedule::scan_all;
use super::sources;
use crate::console::Console;
use crate::failure::{Failure, Outcome, Status};

#[derive(clap::Args)]
pub struct Scan {
    /// Image files, or folders to search; `-` or none is standard input
    #[arg(value_name = "IMAGE")]
    images: Vec<PathBuf>,
    #[command(flatten)]
    request: api::glyphs::Scan,
    /// Print one JSON document a picture
    #[arg(long)]
    json: bool,
    /// Print a table for a spreadsheet
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Outline and number the shapes over one picture, as a PNG
    #[arg(long, value_name = "OUT", value_parser = named(&["png"]))]
    annotate: Option<PathBuf>,
    /// Write one file's labels as a TIFF: 0 for paper, or 1 more than the index of the pixel's shape
    #[arg(long, value_name = "OUT", value_parser = named(&["tif", "tiff"]))]
    labels: Option<PathBuf>,
    /// Let --annotate and --labels replace a file that ruleout did not write
    #[arg(long)]
    force: bool,
}

/// A path with one of these extensions, or with none.
fn named(extensions: &'static [&str]) -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(|path| match path.extension() {
        Some(found) if !extensions.iter().any(|extension| found.eq_ignore_ascii_case(extension)) => {
            Err(format!("expected a name that ends in .{}", extensions[0]))
        }
        _ => Ok(path),
    })
}

impl Scan {
    pub fn run(self, console: &mut Console) -> Outcome {
        let mut request = self.request;
        request.labels = self.labels.is_some();
        request.picture = self.annotate.is_some();
        request.limits.memory = console.memory.clone();
        request.check()?;
        let paths = sources::find(&self.images, console)?;
        let form = match (self.json, self.csv) {
            (true, _) => Form::Json,
            (_, true) => Form::Csv(request.table()),
            _ => Form::Table,
        };
        let mut report = Report::new(
            form,
            request.options.summary,
            self.annotate.as_deref(),
            self.labels.as_deref(),
            self.force,
            &paths,
            &console.files,
        )?;
        if self.csv {
            request.table().write_header(&mut console.out)?;
        }
        let mut status = Status::DONE;
        let printed = scan_all(&paths, &request, &mut report, &mut status, console);
        match printed {
            Err(failure) if failure.status != Status::DONE => Err(failure),
            _ if status != Status::DONE => Err(Failure::silent(status)),
            _ => printed,
        }
    }
}
