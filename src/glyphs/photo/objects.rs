//! Cuts each object at half of its own height, so that a faint one is outlined like a bright one.
//!
//! This walks the picture's component tree from the noise up. A piece that stands more than twice as high as the level
//! that it was cut at is cut again, higher, and may then fall apart.

use crate::glyphs::Connectivity;
use crate::glyphs::plane::{Plane, greater, lesser, weighted_quantile};
use crate::glyphs::runs::{self, Run, Runs};
use crate::memory::{Memory, OutOfMemory};

/// In standard deviations of the noise: the lowest cut, and the least mean of an object.
const LOWEST_CUT: f32 = 3.0;
const LEAST_HEIGHT: f32 = 5.5;
/// The most that a cut rises in one step, so that a faint object comes free of a bright one before it is passed.
const STEP: f32 = 1.3;
const STEP_FAR_BELOW: f32 = 2.0;
/// A piece whose mean is less than this many times its cut is a ripple on another's slope.
const LEAST_STANDING: f32 = 1.2;
/// What a run takes while its piece waits to be cut again.
const RUN_BYTES: u64 = 3 * size_of::<Run>() as u64;

struct Object {
    runs: Vec<Run>,
    area: f32,
    /// Its mean contrast.
    height: f32,
    /// The share of that which it gains over three pixels across its outline.
    sharpness: f32,
}

impl Object {
    /// Whether it is a wide patch with no edge to speak of, which is the lamp's doing.
    fn is_glow(&self, picture_side: u32) -> bool {
        let radius = (self.area / std::f32::consts::PI).sqrt();
        radius > picture_side as f32 / 6.0 && self.sharpness < 0.15 && self.sharpness * radius < 6.5
    }
}

pub(super) fn find(
    contrast: &Plane,
    noise: f32,
    is_dark: bool,
    connectivity: Connectivity,
    memory: &Memory,
) -> Result<Runs, OutOfMemory> {
    let (width, height) = (contrast.width as u32, contrast.height as u32);
    let share = if is_dark { 0.52 } else { 0.5 };
    let mut claim = memory.open_claim();
    let mut waiting =
        vec![((0..height).map(|y| Run { y, start: 0, end: width, shape: 0 }).collect::<Vec<_>>(), LOWEST_CUT * noise)];
    let (mut objects, mut above, mut most_runs) = (Vec::new(), Vec::new(), 0);
    while let Some((region, level)) = waiting.pop() {
        above.clear();
        contrast.cut(&region, |_| level, &mut above);
        claim.add(RUN_BYTES * above.len().saturating_sub(most_runs) as u64)?;
        most_runs = most_runs.max(above.len());
        if runs::connect(&mut above, Connectivity::Eight, |_, _| true) > 1 {
            above.sort_by_key(|run| run.shape);
        }
        for piece in above.chunk_by(|a, b| a.shape == b.shape) {
            let area = runs::area(piece) as f32;
            let height = piece.iter().map(|run| contrast.sum(run)).sum::<f32>() / area;
            // The margin ends a climb that would only creep up on its goal.
            if share * height > 1.03 * level {
                let step = if level < height / 10.0 { STEP_FAR_BELOW } else { STEP };
                waiting.push((piece.to_vec(), lesser(share * height, step * level)));
            } else if height >= greater(LEAST_STANDING * level, LEAST_HEIGHT * noise) {
                objects.push(Object {
                    runs: piece.to_vec(),
                    area,
                    height,
                    sharpness: edge_rise(contrast, piece) / height,
                });
            }
        }
    }

    objects.retain(|object| !object.is_glow(width.min(height)));
    let mut all: Vec<Run> = sifted(objects, noise).flat_map(|object| object.runs).collect();
    all.sort_unstable_by_key(|run| (run.y, run.start));
    fill_dents(&mut all, contrast, noise);
    runs::connect(&mut all, connectivity, |_, _| true);
    Ok(Runs::new((width, height), all, claim))
}

/// The mean rise across the ends of a piece's runs. Those at the picture's edge tell nothing.
fn edge_rise(contrast: &Plane, piece: &[Run]) -> f32 {
    let (mut sum, mut count) = (0.0, 0.0);
    for run in piece {
        let row = contrast.row(run.y as usize);
        for (end, sign) in [(run.start as usize, 1.0), (run.end as usize, -1.0)] {
            if let Some([left, _, _, right]) = row.get(end.wrapping_sub(2)..end + 2) {
                sum += sign * (right - left);
                count += 1.0;
            }
        }
    }
    if count > 0.0 { sum / count } else { contrast.of_run(&piece[0])[0] }
}

/// Leaves out smudges and specks, by comparing each object with a typical one.
fn sifted(objects: Vec<Object>, noise: f32) -> impl Iterator<Item = Object> {
    let typical = |of: fn(&Object) -> f32| {
        weighted_quantile(objects.iter().map(|object| (of(object), object.area.sqrt() * object.height)), 0.5)
    };
    let typical = [typical(|object| object.height), typical(|object| object.area), typical(|object| object.sharpness)];
    objects.into_iter().filter(move |object| {
        let [height, area, sharpness] =
            [object.height / typical[0], object.area / typical[1], object.sharpness / greater(typical[2], 0.01)];
        let is_like_the_others = height > 0.35 && height * area > 0.03;
        let is_small_but_plain = height > 0.7 && sharpness > 1.0;
        let is_faint_but_plain = sharpness > 0.7 && area > 0.3 && object.height > 15.0 * noise;
        sharpness > 0.4 && (is_like_the_others || is_small_but_plain || is_faint_but_plain)
    })
}

/// Fills each hole that is no deeper below its rim than noise explains.
fn fill_dents(ink: &mut Vec<Run>, contrast: &Plane, noise: f32) {
    let (width, height) = (contrast.width as u32, contrast.height as u32);
    let mut paper = Vec::with_capacity(ink.len() + height as usize);
    let mut rest = ink.iter().peekable();
    for y in 0..height {
        let mut start = 0;
        while let Some(run) = rest.next_if(|run| run.y == y) {
            paper.push(Run { y, start, end: run.start, shape: 0 });
            start = run.end;
        }
        paper.push(Run { y, start, end: width, shape: 0 });
    }
    paper.retain(|run| run.len() > 0);
    let mut is_dent = vec![true; runs::connect(&mut paper, Connectivity::Four, |_, _| true)];
    for run in &paper {
        let is_open = run.start == 0 || run.y == 0 || run.end == width || run.y + 1 == height;
        let is_shallow = || {
            let rim = lesser(
                contrast.at(run.start as usize - 1, run.y as usize),
                contrast.at(run.end as usize, run.y as usize),
            );
            contrast.of_run(run).iter().all(|&value| value > rim - 5.0 * noise)
        };
        is_dent[run.shape as usize] = is_dent[run.shape as usize] && !is_open && is_shallow();
    }
    ink.extend(paper.into_iter().filter(|run| is_dent[run.shape as usize]));
    ink.sort_by_key(|run| (run.y, run.start));
    ink.dedup_by(|next, run| {
        let meets = (run.y, run.end) == (next.y, next.start);
        run.end = if meets { next.end } else { run.end };
        meets
    });
}
