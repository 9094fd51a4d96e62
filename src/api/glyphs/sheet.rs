//! One CSV for every page or volume of every file.

use std::collections::BTreeSet;
use std::io::{self, Read, Seek, Write};

use serde::Serialize;

use super::{Column, Found, Scan, Table};

/// A spreadsheet would run a cell that starts with one of these.
const FORMULA_STARTS: [char; 7] = ['=', '+', '-', '@', '\t', '\r', '\n'];
const BLOCK_BYTES: usize = 1 << 16;

/// Writes pages or volumes as CSV.
///
/// Measured shapes have columns for each channel, so the header may depend on the last page. Until it is known, rows
/// wait in a draft. A page with fewer channels has empty cells for the others.
#[derive(Debug)]
pub struct Sheet<Draft> {
    request: Scan,
    is_one_file: bool,
    has_header: bool,
    pub(super) draft: Draft,
    /// Those of the pages in the draft.
    channel_counts: BTreeSet<usize>,
}

impl<Draft: Read + Write + Seek> Sheet<Draft> {
    /// For the pages of `request`. `draft` is empty.
    pub fn new(request: &Scan, is_one_file: bool, draft: Draft) -> Self {
        Self { request: request.clone(), is_one_file, has_header: false, draft, channel_counts: BTreeSet::new() }
    }

    /// # Errors
    /// If `out` or the draft fails.
    pub fn add(&mut self, found: &Found, out: &mut dyn Write) -> io::Result<()> {
        let is_only = self.is_one_file && (!found.is_one_of_several() || self.request.page.is_some());
        match found {
            Found::Page(page) => self.add_rows(&self.request.table(page), page, page.measured_channels, is_only, out),
            // A file's first volume does not say whether another series follows.
            Found::Volume(scan) => {
                self.add_rows(&self.request.volume_table(scan), scan, scan.measured_channels, false, out)
            }
        }
    }

    fn add_rows<S>(
        &mut self,
        table: &Table<S>,
        scan: &S,
        channels: usize,
        is_only: bool,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        if self.request.measures_channels() && !is_only {
            self.channel_counts.insert(channels);
            return write_rows(table, scan, &mut self.draft);
        }
        if !std::mem::replace(&mut self.has_header, true) {
            write_header(&table.names(), out)?;
        }
        write_rows(table, scan, out)
    }

    /// Writes whatever waited. With no page, that is the header.
    ///
    /// # Errors
    /// If `out` or the draft fails.
    pub fn finish(&mut self, out: &mut dyn Write) -> io::Result<()> {
        if std::mem::replace(&mut self.has_header, true) {
            return Ok(());
        }
        let channels = self.channel_counts.last().copied().unwrap_or(0);
        let widest = match self.request.volume {
            true => self.request.volume_table_for(channels).names(),
            false => self.request.table_for(channels).names(),
        };
        write_header(&widest, out)?;
        self.draft.rewind()?;
        if self.channel_counts.len() <= 1 {
            return io::copy(&mut self.draft, out).map(drop);
        }
        let rows = csv::ReaderBuilder::new().has_headers(false).flexible(true).from_reader(&mut self.draft);
        let mut line = Vec::new();
        for row in rows.into_records() {
            let row = row?;
            line.clear();
            for index in 0..widest.len() {
                line.extend(quoted(row.get(index).unwrap_or_default()).bytes().chain([b',']));
            }
            end_line(&mut line);
            out.write_all(&line)?;
        }
        Ok(())
    }
}

fn write_header(names: &[String], out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "{}", names.join(","))
}

/// Numbers need no quotes, so they go straight into the block. That is much of the time of a picture of many shapes.
fn write_rows<S>(table: &Table<S>, scan: &S, out: &mut dyn Write) -> io::Result<()> {
    let text = |(_, column): &(String, Column<S>)| match column {
        Column::Text(text) => quoted(&defused(text(scan))),
        _ => String::new(),
    };
    let texts: Vec<String> = table.columns.iter().map(text).collect();
    let mut block = Vec::new();
    for row in 0..table.rows(scan) {
        for ((_, column), text) in table.columns.iter().zip(&texts) {
            match column {
                Column::Text(_) => block.extend_from_slice(text.as_bytes()),
                Column::Whole(value) => value(scan, row).into_iter().for_each(|whole| push(&mut block, whole)),
                Column::Real(value) => push_real(&mut block, value(scan, row)),
                Column::Truth(value) => push(&mut block, value(scan, row)),
                Column::Letter(value) => block.extend(String::from_iter(value(scan, row)).bytes()),
                Column::List(values) => {
                    for (index, value) in values(scan, row).iter().enumerate() {
                        block.extend((index > 0).then_some(b' '));
                        push(&mut block, value);
                    }
                }
            }
            block.push(b',');
        }
        end_line(&mut block);
        if block.len() >= BLOCK_BYTES {
            out.write_all(&block)?;
            block.clear();
        }
    }
    out.write_all(&block)
}

/// In place of the last cell's comma.
fn end_line(block: &mut Vec<u8>) {
    block.pop();
    block.push(b'\n');
}

/// Numbers and truths are written as in JSON.
#[inline]
fn push(block: &mut Vec<u8>, value: impl Serialize) {
    serde_json::to_writer(block, &value).expect("memory takes any number");
}

#[inline]
fn push_real(block: &mut Vec<u8>, value: f64) {
    // Many measures are whole, and an integer is several times quicker to write.
    if f64::from(value as u32) == value {
        push(block, value as u32);
        block.extend_from_slice(b".0");
    } else if value.is_finite() {
        push(block, value);
    }
}

fn defused(text: String) -> String {
    if text.trim_start_matches(' ').starts_with(FORMULA_STARTS) { format!("'{text}") } else { text }
}

fn quoted(text: &str) -> String {
    if text.contains([',', '"', '\n', '\r']) { format!("\"{}\"", text.replace('"', "\"\"")) } else { text.to_owned() }
}
