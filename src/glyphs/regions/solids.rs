//! The properties of the regions of a volume.

use std::collections::BTreeMap;
use std::f64::consts::PI;

use super::property::Geometric;
use crate::glyphs::runs::Run;
use crate::glyphs::volume::{self, Scanner, Slice, Solid};
use crate::glyphs::{Bitmap, Connectivity, Ink, Options, Scale};
use crate::memory::{Memory, OutOfMemory};

pub(super) struct Solids {
    by_label: BTreeMap<i64, Solid>,
    /// The other voxels that each label encloses, if they were counted.
    enclosed: BTreeMap<i64, u64>,
    /// Along z, y and x.
    spacing: [f64; 3],
    /// Of one slice.
    height: u32,
}

impl Solids {
    /// The `depth` slices stand each below the last in `labels`.
    pub fn new(
        labels: &Bitmap,
        depth: usize,
        spacing: [f64; 3],
        wants: impl Fn(Geometric) -> bool,
        memory: &Memory,
    ) -> Result<Self, OutOfMemory> {
        let slices = || labels.slices(depth).map(|slice| Slice::of(&slice.with_level(Ink::Labels, 0.0)));
        let measure = wants(Geometric::AxisMajorLength) || wants(Geometric::AxisMinorLength);
        let mut scanner =
            Scanner::new(Options { by_label: true, measure, ..Options::default() }, false, memory).without_topology();
        slices().try_for_each(|slice| scanner.push(slice))?;
        let scale = Scale::of_sides([spacing[2], spacing[1]], "units").and_then(|scale| scale.with_depth(spacing[0]));
        let (volume, _) = scanner.finish(&scale.expect("the spacing was checked"))?;

        let mut enclosed = BTreeMap::new();
        if wants(Geometric::AreaFilled) && !volume.shapes.is_empty() {
            // What is outside a region spreads through corners.
            let options = Options { connectivity: Connectivity::Four, ..Options::default() };
            enclosed = volume::enclosed(&slices().collect::<Vec<_>>(), &options);
        }
        let by_label = volume.shapes.into_iter().map(|solid| (solid.label, solid)).collect();
        Ok(Self { by_label, enclosed, spacing, height: volume.height as u32 })
    }

    /// One number of a property. `part` says which, if it has several.
    pub fn geometric(&self, label: i64, property: Geometric, part: usize) -> f64 {
        let solid = &self.by_label[&label];
        let [x, y, z, width, height, depth] = solid.bounds.map(f64::from);
        let (voxels, voxel) = (solid.volume as f64, self.spacing.iter().product::<f64>());
        let measures = || solid.measures.as_ref().expect("its axes were wanted");
        match property {
            Geometric::Area => voxels * voxel,
            Geometric::AreaBbox => width * height * depth * voxel,
            Geometric::AreaFilled => (voxels + self.enclosed.get(&label).copied().unwrap_or(0) as f64) * voxel,
            Geometric::AxisMajorLength => measures().major_axis,
            Geometric::AxisMinorLength => measures().minor_axis,
            Geometric::Bbox => [z, y, x, z + depth, y + height, x + width][part],
            Geometric::Centroid => solid.centroid[2 - part] * self.spacing[part],
            Geometric::EquivalentDiameterArea => (6.0 * voxels * voxel / PI).cbrt(),
            Geometric::EulerNumber => solid.euler_number as f64,
            Geometric::Extent => voxels / (width * height * depth),
            Geometric::NumPixels => voxels,
            _ => unreachable!("a property of flat regions was refused"),
        }
    }

    /// `values` are those under `runs`, whose rows are counted through the slices.
    pub fn weighted_centroid(&self, axis: usize, runs: &[Run], values: &[f64]) -> f64 {
        let voxels =
            runs.iter().flat_map(|run| (run.start..run.end).map(|x| [run.y / self.height, run.y % self.height, x]));
        let moment: f64 = voxels.zip(values).map(|(voxel, value)| f64::from(voxel[axis]) * value).sum();
        moment / values.iter().sum::<f64>() * self.spacing[axis]
    }
}
