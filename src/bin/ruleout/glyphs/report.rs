//! Where scanned pages go: standard output, and for each file a drawing and a file of labels.

use std::fs::File;
use std::io::{self, Seek};
use std::vec;

use ruleout::api::files::Reserved;
use ruleout::api::glyphs::{Found, LabelFile, Sheet};
use ruleout::api::{Reply, WarningKind};
use tempfile::SpooledTempFile;

use super::{annotate, table, volume_table};
use crate::console::Console;
use crate::failure::{Failure, Outcome, Status};
use crate::save;

pub enum Form {
    Table,
    Json,
    Csv(Box<Sheet<SpooledTempFile>>),
}

pub struct Report {
    form: Form,
    is_summary: bool,
    has_told_of_depth: bool,
    /// Those of the files that are still to start.
    later_drawings: vec::IntoIter<Reserved>,
    later_labels: vec::IntoIter<Reserved>,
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
    /// `drawings` and `labels` each have a file for every input, or none.
    pub fn new(form: Form, is_summary: bool, drawings: Vec<Reserved>, labels: Vec<Reserved>) -> Self {
        let (later_drawings, later_labels) = (drawings.into_iter(), labels.into_iter());
        Self { form, is_summary, has_told_of_depth: false, later_drawings, later_labels, drawing: None, labels: None }
    }

    /// If the last file was not finished, its labels are dropped.
    pub fn start_file(&mut self) -> Outcome {
        self.drawing = self.later_drawings.next();
        self.labels = self.later_labels.next().map(Labels::new).transpose().map_err(undrafted)?;
        Ok(())
    }

    pub fn add(&mut self, reply: Reply<Found>, console: &mut Console) -> Outcome {
        if let (Some(file), Found::Page(page)) = (self.drawing.take(), &reply.answer) {
            save::write(&file, &annotate::draw(page)[..])?;
        }
        if let Some(labels) = &mut self.labels {
            labels.writer.add(&reply.answer).map_err(undrafted)?;
        }
        let printed = self.print(reply, console);
        self.unless_files_wait(printed)
    }

    /// A reader that has seen enough of the table still wants the files.
    fn unless_files_wait(&self, printed: Outcome) -> Outcome {
        let files_wait = self.labels.is_some() || self.later_drawings.len() + self.later_labels.len() > 0;
        printed.or_else(|failure| if files_wait && failure.status == Status::DONE { Ok(()) } else { Err(failure) })
    }

    fn print(&mut self, mut reply: Reply<Found>, console: &mut Console) -> Outcome {
        // Once is enough for a folder of stacks.
        reply.warnings.retain(|warning| {
            warning.kind() != WarningKind::HasDepth || !std::mem::replace(&mut self.has_told_of_depth, true)
        });
        let mut found = console.take(reply)?;
        if self.is_summary {
            found.unlist_shapes();
        }
        match (&mut self.form, &found) {
            (Form::Json, _) => console.json(&found),
            (Form::Csv(sheet), _) => Ok(sheet.add(&found, &mut console.out)?),
            (Form::Table, Found::Page(page)) => Ok(table::print(page, &mut console.out)?),
            (Form::Table, Found::Volume(scan)) => Ok(volume_table::print(scan, &mut console.out)?),
        }
    }

    /// Saves the labels, once every page of the file has been added.
    pub fn finish_file(&mut self, console: &mut Console) -> Outcome {
        if let Some(Labels { destination, mut draft, .. }) = self.labels.take() {
            draft.rewind().map_err(undrafted)?;
            save::write(&destination, draft)?;
        }
        self.unless_files_wait(console.flush())
    }

    /// Prints the rows that waited for their header.
    pub fn finish(&mut self, console: &mut Console) -> Outcome {
        match &mut self.form {
            Form::Csv(sheet) => Ok(sheet.finish(&mut console.out)?),
            _ => Ok(()),
        }
    }
}
