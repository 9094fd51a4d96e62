//! A volume's scan as a table for a person.

use std::io::{self, Write};

use ruleout::api::glyphs::VolumeScan;
use ruleout::glyphs::volume::{Solid, SolidMeasures, Volume};

use super::measures::{Columns, rounded};

pub fn print(scan: &VolumeScan, out: &mut impl Write) -> io::Result<()> {
    print_counts(scan, out)?;
    if !scan.lists_shapes {
        return scan.total_volume().map_or(Ok(()), |total| writeln!(out, "  total_volume {}", rounded(total)));
    }
    let Some(first) = scan.volume.shapes.first() else { return Ok(()) };
    let columns = first.measures.as_ref().map(|measures| Columns::new(SolidMeasures::FIELDS, measures.channels.len()));
    let headings = columns.as_ref().map(Columns::headings).unwrap_or_default();
    writeln!(
        out,
        " label      x      y      z  width height  depth     volume                centroid edge tunnels cavities{headings}"
    )?;
    for shape in &scan.volume.shapes {
        let Solid { label, bounds, volume, centroid, tunnels, cavities, .. } = shape;
        let bounds = bounds.map(|bound| format!(" {bound:>6}")).concat();
        let centroid = centroid.map(|mean| format!(" {mean:>7.1}")).concat();
        let edge = if shape.touches_edge { "yes" } else { "no" };
        let measured = columns.as_ref().zip(shape.measures.as_ref());
        let measures =
            measured.map(|(columns, measures)| columns.cells(measures, &measures.channels)).unwrap_or_default();
        writeln!(out, "{label:>6}{bounds} {volume:>10}{centroid} {edge:>4} {tunnels:>7} {cavities:>8}{measures}")?;
    }
    Ok(())
}

fn print_counts(scan: &VolumeScan, out: &mut impl Write) -> io::Result<()> {
    let Volume { width, height, depth, shape_count, tunnel_count, cavity_count, scale, .. } = &scan.volume;
    let counts = format!("shapes {shape_count}, tunnels {tunnel_count}, cavities {cavity_count}");
    let channel = scan.channel.as_ref().map_or(String::new(), |channel| format!(", channel {channel}"));
    let unit = scale.as_ref().map_or(String::new(), |scale| format!(", measured in {}", scale.unit()));
    writeln!(out, "{}: {width}x{height}x{depth}, {counts}{channel}{}{unit}", scan.name(), scan.inking)
}
