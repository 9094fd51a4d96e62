//! The flags of `glyphs scan`.

use std::path::{Path, PathBuf};

use clap::builder::{PathBufValueParser, TypedValueParser};
use ruleout::api;
use ruleout::api::glyphs::Sheet;

use super::outputs::{self, Output};
use super::report::{Form, Report};
use super::schedule::{Stack, Task, scan_all};
use super::sources::Source;
use super::{intensity, slices, sources};
use crate::console::Console;
use crate::failure::{Failure, Outcome, Status};
use crate::files;

/// More rows than fit in this wait for their header in a temporary file.
const DRAFT_BYTES: usize = 16 << 20;

#[derive(clap::Args)]
pub struct Scan {
    /// Image files, or folders to search; `-` or none is standard input
    #[arg(value_name = "IMAGE")]
    images: Vec<PathBuf>,
    #[command(flatten)]
    request: api::glyphs::Scan,
    /// Measure intensities in this picture, or in those of a folder with the images' names
    #[arg(long, value_name = "FILE")]
    intensity: Option<PathBuf>,
    /// Print one JSON document a picture
    #[arg(long)]
    json: bool,
    /// Print a table for a spreadsheet
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Outline and number the shapes over the picture, as a PNG; with DIR/, one for each file
    #[arg(long, value_name = "OUT", value_parser = named(&["png"]), conflicts_with = "volume")]
    annotate: Option<PathBuf>,
    /// Write a TIFF with 0 for paper and the shapes' numbers from 1; with DIR/, one for each file
    #[arg(long, value_name = "OUT", value_parser = named(&["tif", "tiff"]))]
    labels: Option<PathBuf>,
    /// Let --annotate and --labels replace a file that ruleout did not write
    #[arg(long)]
    force: bool,
}

/// A folder, or a path with one of these extensions, or with none.
fn named(extensions: &'static [&str]) -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(|path| match path.extension() {
        _ if outputs::is_folder(&path) => Ok(path),
        Some(found) if !extensions.iter().any(|extension| found.eq_ignore_ascii_case(extension)) => {
            Err(format!("expected a name that ends in .{}", extensions[0]))
        }
        _ => Ok(path),
    })
}

/// The work on `whole`, which has these `parts` of the sources. `partners` has a picture for each source.
fn task(whole: &Source, parts: &[usize], sources: &[Source], partners: Option<&[PathBuf]>) -> Task {
    let picture =
        Stack { name: whole.path.clone(), files: parts.iter().map(|&part| sources[part].path.clone()).collect() };
    let intensity = partners.map(|partners| {
        let mut files: Vec<PathBuf> = parts.iter().map(|&part| partners[part].clone()).collect();
        // One stack may go with all the slices.
        files.dedup();
        let name = if files.len() > 1 { files[0].parent().unwrap_or(&files[0]) } else { &files[0] };
        Stack { name: name.to_owned(), files }
    });
    Task { picture, intensity }
}

impl Scan {
    pub fn run(self, console: &mut Console) -> Outcome {
        let mut request = self.request;
        request.labels = self.labels.is_some();
        request.picture = self.annotate.is_some();
        request.options.measure |= self.intensity.is_some();
        request.limits.memory = console.memory.clone();
        request.check()?;
        let (annotate, labels) = (self.annotate.as_deref(), self.labels.as_deref());
        let written: Vec<&Path> = annotate.into_iter().chain(labels).collect();
        let sources = sources::find(&self.images, &written, console)?;
        let files = &console.files;
        sources.iter().filter_map(|source| files::named(Some(&source.path))).for_each(|path| files.add_input(path));
        let partners = self.intensity.map(|given| intensity::pair(&given, &sources, &written, files)).transpose()?;
        let groups = match request.volume {
            true => slices::group(&sources),
            false => sources.iter().cloned().zip((0..).map(|index| vec![index])).collect(),
        };
        let tasks: Vec<Task> =
            groups.iter().map(|(whole, parts)| task(whole, parts, &sources, partners.as_deref())).collect();
        let sources: Vec<Source> = groups.into_iter().map(|(whole, _)| whole).collect();

        let form = match (self.json, self.csv) {
            (true, _) => Form::Json,
            (_, true) => {
                Form::Csv(Box::new(Sheet::new(&request, sources.len() == 1, tempfile::spooled_tempfile(DRAFT_BYTES))))
            }
            _ => Form::Table,
        };
        let reserve = |out, flag, extension| Output { out, flag, extension }.reserve(&sources, self.force, files);
        let (drawings, labels) = (reserve(annotate, "--annotate", "png")?, reserve(labels, "--labels", "tif")?);
        let mut report = Report::new(form, request.options.summary, drawings, labels);

        let mut status = Status::DONE;
        let printed = scan_all(&tasks, &request, &mut report, &mut status, console).and(report.finish(console));
        match printed {
            Err(failure) if failure.status != Status::DONE => Err(failure),
            _ if status != Status::DONE => Err(Failure::silent(status)),
            _ => printed,
        }
    }
}
