//! The route of a scan, which has several forms of reply.

use std::io::{self, Cursor, Write};
use std::num::NonZeroU32;

use super::{Found, Input, LabelFile, Scan, Sheet};
use crate::api::exchange::{Exchange, INPUT_NAME};
use crate::api::{Error, ErrorKind, Reply};

/// The part with the picture in which to measure intensities.
const INTENSITY: &str = "intensity";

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

#[derive(Clone, clap::Args)]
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
    if matches!(format, Format::Labels) {
        if request.volume {
            return Err(Error::setting("format", "a PNG holds no volume").advising("use {format=tiff}"));
        }
        request.page.get_or_insert(NonZeroU32::MIN);
    }
    let mut intensity = exchange.call.parts.remove(INTENSITY).map(Cursor::new);
    request.options.measure |= intensity.is_some();
    let mut file = Cursor::new(exchange.input_bytes()?);
    let mut run = |visit: &mut dyn FnMut(Reply<Found>) -> Result<(), Error>| {
        let intensity = intensity.as_mut().map(|file| Input::file(INTENSITY, file));
        request.run_on(Input::file(&name, &mut file), intensity, visit)
    };
    match format {
        Format::Json => run(&mut |page| exchange.json(page)),
        Format::Csv => {
            exchange.body.media_type = "text/csv";
            let mut sheet = Sheet::new(&request, true, Cursor::new(Vec::new()));
            let most_bytes = exchange.call.most_bytes;
            run(&mut |page| {
                let page = page.noting(&mut exchange.warnings);
                exchange.write(|out| {
                    sheet.add(&page, out)?;
                    if sheet.draft.get_ref().len() > most_bytes {
                        Err(io::ErrorKind::FileTooLarge.into())
                    } else {
                        Ok(())
                    }
                })
            })?;
            exchange.write(|out| sheet.finish(out))
        }
        Format::Labels => {
            exchange.body.media_type = "image/png";
            run(&mut |reply| match reply.noting(&mut exchange.warnings) {
                Found::Page(page) => exchange.write(|out| page.write_labels_png(out)),
                Found::Volume(_) => unreachable!("a volume was refused"),
            })
        }
        Format::Tiff => {
            exchange.body.media_type = "image/tiff";
            let unwritten = |error| Error::new(ErrorKind::Input, format_args!("cannot write the labels: {error}"));
            let mut tiff = Cursor::new(Vec::new());
            let mut labels = LabelFile::new(&mut tiff).map_err(unwritten)?;
            run(&mut |page| labels.add(&page.noting(&mut exchange.warnings)).map_err(unwritten))?;
            exchange.write(|out| out.write_all(tiff.get_ref()))
        }
    }
}
