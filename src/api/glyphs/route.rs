//! The route of a scan, which has several forms of reply.

use std::io::{Cursor, Write};
use std::num::NonZeroU32;

use super::{LabelFile, Scan};
use crate::api::call::{Exchange, INPUT_NAME};
use crate::api::value::choice;
use crate::api::{Choice, Error, ErrorKind, Value};

#[derive(Clone, Copy, PartialEq)]
enum Format {
    Json,
    Csv,
    Labels,
    Tiff,
}

impl Value for Format {
    const CHOICES: &'static [Choice<Self>] = &[
        choice("json", Self::Json, "A document for each page"),
        choice("csv", Self::Csv, "A table for a spreadsheet"),
        choice("labels", Self::Labels, "A PNG of one page's labels"),
        choice("tiff", Self::Tiff, "A TIFF of every page's labels"),
    ];
}

pub(in crate::api) fn answer(exchange: &mut Exchange) -> Result<(), Error> {
    let mut request: Scan = exchange.settings.request()?;
    let mut format = Format::Json;
    exchange.settings.take("format", &mut format)?;
    let mut name = INPUT_NAME.to_owned();
    exchange.settings.take("name", &mut name)?;
    request.labels = matches!(format, Format::Labels | Format::Tiff);
    let bytes = exchange.input_bytes()?;
    let file = Cursor::new(&bytes[..]);
    match format {
        Format::Json => request.run_on_file(&name, file, |page| exchange.json(page)),
        Format::Csv => {
            exchange.body.media_type = "text/csv";
            exchange.write(|out| writeln!(out, "{}", request.csv_header()))?;
            request.run_on_file(&name, file, |page| {
                let page = page.noting(&mut exchange.warnings);
                exchange.write(|out| page.write_csv(out))
            })
        }
        Format::Labels => {
            exchange.body.media_type = "image/png";
            request.page.get_or_insert(NonZeroU32::MIN);
            request.run_on_file(&name, file, |page| {
                let page = page.noting(&mut exchange.warnings);
                exchange.write(|out| page.write_labels_png(out))
            })
        }
        Format::Tiff => {
            exchange.body.media_type = "image/tiff";
            let unwritten = |error| Error::new(ErrorKind::Input, format_args!("cannot write the labels: {error}"));
            let mut tiff = Cursor::new(Vec::new());
            let mut labels = LabelFile::new(&mut tiff).map_err(unwritten)?;
            request
                .run_on_file(&name, file, |page| labels.add(&page.noting(&mut exchange.warnings)).map_err(unwritten))?;
            exchange.write(|out| out.write_all(tiff.get_ref()))
        }
    }
}
