//! The route of a scan, which has several forms of reply.

use std::io::{Cursor, Write};
use std::num::NonZeroU32;

use super::{LabelFile, Scan};
use crate::api::exchange::{Exchange, INPUT_NAME};
use crate::api::{Error, ErrorKind};

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// A document for each page.
    Json,
    Csv,
    /// A PNG of one page's labels.
    Labels,
    /// Every page's labels.
    Tiff,
}

#[derive(clap::Args)]
struct Wanted {
    #[arg(long, default_value = "json")]
    format: Format,
    /// What the reply calls the file.
    #[arg(long, default_value = INPUT_NAME)]
    name: String,
}

pub(in crate::api) fn answer(exchange: &mut Exchange) -> Result<(), Error> {
    let mut request: Scan = exchange.call.take_request()?;
    let Wanted { format, name } = exchange.call.take()?;
    request.labels = matches!(format, Format::Labels | Format::Tiff);
    let bytes = exchange.input_bytes()?;
    let file = Cursor::new(&bytes[..]);
    match format {
        Format::Json => request.run_on_file(&name, file, |page| exchange.json(page)),
        Format::Csv => {
            exchange.body.media_type = "text/csv";
            let table = request.table();
            exchange.write(|out| table.write_header(out))?;
            request.run_on_file(&name, file, |page| {
                let page = page.noting(&mut exchange.warnings);
                exchange.write(|out| table.write_rows(&page, out))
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
