//! The columns of volumes.

use super::column::{Column, Table, name_of, real, unit_of, whole};
use crate::api::glyphs::{Scan, VolumeScan};
use crate::glyphs::volume::{Solid, SolidMeasures, Volume};
use crate::glyphs::{Field, Options};

type Named = (&'static str, Column<VolumeScan>);

fn shape(scan: &VolumeScan, row: usize) -> &Solid {
    &scan.volume.shapes[row]
}

fn unit() -> Named {
    ("unit", Column::Text(|scan| unit_of(scan.volume.scale.as_ref())))
}

fn summary_columns(is_measured: bool) -> Vec<Named> {
    let count = |count: fn(&Volume) -> u64| whole(move |scan: &VolumeScan, _| count(&scan.volume) as i64);
    let mut columns = vec![
        ("width", count(|volume| volume.width as u64)),
        ("height", count(|volume| volume.height as u64)),
        ("depth", count(|volume| volume.depth as u64)),
        ("shape_count", count(|volume| volume.shape_count)),
        ("tunnel_count", count(|volume| volume.tunnel_count)),
        ("cavity_count", count(|volume| volume.cavity_count)),
    ];
    if is_measured {
        columns.extend([unit(), ("total_volume", real(|scan: &VolumeScan, _| scan.total_volume()))]);
    }
    columns
}

fn shape_columns(is_measured: bool) -> Vec<Named> {
    let bound = |side: usize| whole(move |scan, row| shape(scan, row).bounds[side].into());
    let centroid = |axis: usize| real(move |scan, row| Some(shape(scan, row).centroid[axis]));
    let mut columns: Vec<Named> = vec![
        ("shape", whole(|_, row| row as i64)),
        ("label", whole(|scan, row| shape(scan, row).label)),
        ("x", bound(0)),
        ("y", bound(1)),
        ("z", bound(2)),
        ("width", bound(3)),
        ("height", bound(4)),
        ("depth", bound(5)),
        ("volume", whole(|scan, row| shape(scan, row).volume as i64)),
        ("centroid_x", centroid(0)),
        ("centroid_y", centroid(1)),
        ("centroid_z", centroid(2)),
        ("tunnels", whole(|scan, row| shape(scan, row).tunnels as i64)),
        ("cavities", whole(|scan, row| shape(scan, row).cavities as i64)),
        ("touches_edge", Column::Truth(Box::new(|scan, row| shape(scan, row).touches_edge))),
    ];
    if is_measured {
        let measure = |&(name, value): &Field<SolidMeasures>| {
            (name, real(move |scan, row| shape(scan, row).measures.as_deref().map(value)))
        };
        columns.push(unit());
        columns.extend(SolidMeasures::FIELDS.iter().map(measure));
    }
    columns
}

impl Scan {
    /// The columns that one of its volumes has as a table.
    pub fn volume_table(&self, scan: &VolumeScan) -> Table<VolumeScan> {
        self.volume_table_for(scan.measured_channels)
    }

    pub(in crate::api::glyphs) fn volume_table_for(&self, channels: usize) -> Table<VolumeScan> {
        let Options { summary, measure, .. } = self.options();
        let place: [Named; 3] = [
            ("file", Column::Text(|scan| scan.file.clone())),
            ("series", whole(|scan: &VolumeScan, _| scan.series.unwrap_or(1) as i64)),
            ("time_point", whole(|scan: &VolumeScan, _| scan.time_point.unwrap_or(1) as i64)),
        ];
        let own = if summary { summary_columns(measure) } else { shape_columns(measure) };
        Table::new(place.into_iter().chain(own), (!summary).then_some(|scan| scan.volume.shapes.len())).with_channels(
            channels,
            |scan| name_of(scan.channel.as_ref()),
            |scan, row| Some(&shape(scan, row).measures.as_ref()?.channels),
        )
    }
}
