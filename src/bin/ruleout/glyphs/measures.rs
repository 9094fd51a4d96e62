//! The measures in a table for a person.

use ruleout::glyphs::{Field, Intensity};

/// The least width of a measure.
const COLUMN: usize = 9;

/// The columns for these fields of `M`, and for the intensities in each channel.
pub struct Columns<M: 'static> {
    fields: &'static [Field<M>],
    names: Vec<String>,
}

impl<M> Columns<M> {
    pub fn new(fields: &'static [Field<M>], channels: usize) -> Self {
        let of_channel = |channel| Intensity::FIELDS.iter().map(move |(field, _)| Intensity::name(field, channel));
        let own = fields.iter().map(|&(name, _)| name.to_owned());
        Self { fields, names: own.chain((0..channels).flat_map(of_channel)).collect() }
    }

    pub fn headings(&self) -> String {
        self.names.iter().map(|name| format!(" {name:>COLUMN$}")).collect()
    }

    pub fn cells(&self, measures: &M, channels: &[Intensity]) -> String {
        let own = self.fields.iter().map(|(_, value)| value(measures));
        let of_channels = channels.iter().flat_map(|channel| Intensity::FIELDS.iter().map(|(_, value)| value(channel)));
        let cell = |(name, value): (&String, f64)| format!(" {:>1$}", rounded(value), name.len().max(COLUMN));
        self.names.iter().zip(own.chain(of_channels)).map(cell).collect()
    }
}

/// To four figures, or to all those before the point.
pub fn rounded(value: f64) -> String {
    match value.abs() {
        size if size < 1e9 && value.fract() == 0.0 => value.to_string(),
        size @ 1e-3..1e9 => format!("{value:.*}", (3.0 - size.log10().floor()) as usize),
        _ => format!("{value:.3e}"),
    }
}
