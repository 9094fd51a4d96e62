//! Where scanned pages go: standard output, a drawing, and a file of labels.

use std::fs::File;
use std::io::{self, Seek};
use std::path::{Path, PathBuf};

use ruleout::api::Reply;
use ruleout::api::files::{Files, Reserved};
use ruleout::api::glyphs::{LabelFile, Page, Table};

use super::{annotate, table};
use crate::console::Console;
use crate::failure::{Failure, Outcome, Status};
use crate::{files, save};

pub enum Form {
    Table,
    Json,
    Csv(Table),
}

pub struct Report {
    form: Form,
    is_summary: bool,
    drawing: Option<Reserved>,
    labels: Option<Labels>,
}

/// A stack's labels gather in a temporary file, since they need not fit in memory.
struct Labels {
    destination: Reserved,
    writer: LabelFile<File>,
    draft: File,
}

fn undrafted(error: io::Error) -> Failure {
    Failure::bad(format_args!("cannot write the labels to a temporary file: {error}"))
}

impl Labels {
    fn new(destination: Reserved) -> io::Result<Self> {
        let draft = tempfile::tempfile()?;
        Ok(Self { destination, writer: LabelFile::new(draft.try_clone()?)?, draft })
    }
}

impl Report {
    pub fn new(
        form: Form,
        is_summary: bool,
        drawing: Option<&Path>,
        labels: Option<&Path>,
        force: bool,
        inputs: &[PathBuf],
        files: &Files,
    ) -> Outcome<Self> {
        inputs.iter().filter_map(|input| files::named(Some(input))).for_each(|input| files.add_input(input));
        let reserve = |out: Option<&Path>, job: &str| match (out, inputs.len()) {
            (None, _) | (_, 0) => Ok(None),
            (Some(out), 1) => Ok(Some(files.reserve_picture(out, force)?)),
            (_, count) => Err(Failure::bad(format_args!("{job}, but there are {count} files"))),
        };
        let drawing = reserve(drawing, "--annotate draws one picture")?;
        let labels = reserve(labels, "--labels is for one file")?.map(Labels::new).transpose().map_err(undrafted)?;
        Ok(Self { form, is_summary, drawing, labels })
    }

    pub fn add(&mut self, reply: Reply<Page>, console: &mut Console) -> Outcome {
        if let Some(file) = self.drawing.take() {
            save::write(&file, &annotate::draw(&reply.answer)[..])?;
        }
        if let Some(labels) = &mut self.labels {
            labels.writer.add(&reply.answer).map_err(undrafted)?;
        }
        let printed = self.print(reply, console);
        // A reader that has seen enough of the table still wants the labels.
        printed.or_else(
            |failure| if self.labels.is_some() && failure.status == Status::DONE { Ok(()) } else { Err(failure) },
        )
    }

    fn print(&self, reply: Reply<Page>, console: &mut Console) -> Outcome {
        let mut page = console.take(reply)?;
        if self.is_summary {
            page.scan.shapes = None;
        }
        match &self.form {
            Form::Json => console.json(&page),
            Form::Csv(columns) => Ok(columns.write_rows(&page, &mut console.out)?),
            Form::Table => Ok(table::print(&page, &mut console.out)?),
        }
    }

    /// Saves the labels, once every page has been added.
    pub fn finish(&mut self) -> Outcome {
        let Some(Labels { destination, mut draft, .. }) = self.labels.take() else { return Ok(()) };
        draft.rewind().map_err(undrafted)?;
        save::write(&destination, draft)
    }
}
