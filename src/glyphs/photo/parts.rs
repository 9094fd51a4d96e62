//! Splits a photo's shapes into the objects that they are made of.

use crate::glyphs::plane::{Plane, quantile, weighted_quantile};
use crate::glyphs::runs::{self, Run, Runs};
use crate::glyphs::split::{self, Guide};
use crate::glyphs::{Connectivity, touching};
use crate::memory::OutOfMemory;

/// As shares of the median area: a smaller hole would only make false necks, and a smaller part is debris. One at the
/// picture's edge may be mostly out of view.
const SPECK: f32 = 0.2;
const SPECK_AT_EDGE: f32 = 0.06;

pub(super) fn find(
    mut shapes: Runs,
    contrast: &Plane,
    is_dark: bool,
    connectivity: Connectivity,
) -> Result<Runs, OutOfMemory> {
    let typical_area = quantile(&mut areas(&shapes), 0.5);
    let least_hole = (SPECK * typical_area) as u64 + 1;
    touching::fill(&mut shapes, connectivity, least_hole)?;
    let mut parts = split::parted(&shapes, connectivity, Some(Guide { contrast, typical_area, is_dark }))?;
    if is_dark {
        trim(&mut parts, contrast, connectivity);
        touching::fill(&mut parts, connectivity, least_hole)?;
    }
    sift(&mut parts, contrast, connectivity);
    Ok(parts)
}

fn areas(shapes: &Runs) -> Vec<f32> {
    let mut areas = vec![0.0; shapes.shape_count()];
    shapes.all.iter().for_each(|run| areas[run.shape as usize] += run.len() as f32);
    areas
}

/// Cuts each part at half of its own upper quartile, which frees a stained nucleus of the paler cell around it.
fn trim(parts: &mut Runs, contrast: &Plane, connectivity: Connectivity) {
    let half_height = |indexes: &[u32]| {
        let mut values: Vec<f32> =
            indexes.iter().flat_map(|&index| contrast.of_run(&parts.all[index as usize])).copied().collect();
        quantile(&mut values, 0.75) / 2.0
    };
    let levels: Vec<f32> = parts.grouped().iter().map(half_height).collect();
    let mut trimmed: Vec<Run> = Vec::new();
    contrast.cut(&parts.all, |run| levels[run.shape as usize], &mut trimmed);
    runs::connect(&mut trimmed, connectivity, |a, b| a.shape == b.shape);
    parts.all = trimmed;
}

/// Erases the parts that are far smaller than the others, or both small and faint.
fn sift(parts: &mut Runs, contrast: &Plane, connectivity: Connectivity) {
    let areas = areas(parts);
    let mut heights = vec![0.0; areas.len()];
    parts.all.iter().for_each(|run| heights[run.shape as usize] += contrast.sum(run) / areas[run.shape as usize]);
    let typical_area = quantile(&mut areas.clone(), 0.5);
    let typical_height =
        weighted_quantile(heights.iter().zip(&areas).map(|(&height, area)| (height, area.sqrt())), 0.5);
    parts.all.retain(|run| {
        let area = areas[run.shape as usize] / typical_area;
        area > 0.5 || area * heights[run.shape as usize] > 0.1 * typical_height
    });
    runs::connect(&mut parts.all, connectivity, |a, b| a.shape == b.shape);
    touching::erase(parts, |area, at_edge| (area as f32) < typical_area * if at_edge { SPECK_AT_EDGE } else { SPECK });
}
