//! The exact Euclidean distance transform, by Meijster's method.

use crate::glyphs::runs::Runs;

/// No pixel is further than this from an edge of a picture of 2^31 pixels. Its square fits 32 bits.
const FAR: u32 = 1 << 15;

/// For each pixel, the square of its distance to the nearest one that is not of its shape.
pub(in crate::glyphs) fn squared(runs: &Runs, labels: &[u32]) -> Vec<u32> {
    let width = runs.size.0 as usize;
    let mut distances = vec![0; labels.len()];
    for pixel in runs.all.iter().flat_map(|run| runs.pixels(run)) {
        let above = pixel.checked_sub(width).filter(|&above| labels[above] == labels[pixel]);
        distances[pixel] = above.map_or(1, |above| FAR.min(distances[above] + 1));
    }
    for pixel in runs.all.iter().rev().flat_map(|run| runs.pixels(run)) {
        let below = Some(pixel + width).filter(|&below| labels.get(below) == Some(&labels[pixel]));
        distances[pixel] = distances[pixel].min(below.map_or(1, |below| distances[below] + 1));
    }
    let mut envelope = Vec::new();
    for run in &runs.all {
        along_run(&mut distances[runs.pixels(run)], &mut envelope);
    }
    distances
}

/// The squared distance, from each place of a row, to one pixel that is `rise` above or below `x`.
#[derive(Clone, Copy)]
struct Parabola {
    x: i64,
    rise_squared: i64,
    /// The first place at which it is the lowest so far.
    lowest_from: i64,
}

impl Parabola {
    fn at(&self, place: i64) -> i64 {
        (place - self.x).pow(2) + self.rise_squared
    }
}

/// Turns the vertical distances of a run into squared distances in any direction.
fn along_run(distances: &mut [u32], envelope: &mut Vec<Parabola>) {
    let length = distances.len() as i64;
    envelope.clear();
    for x in -1..=length {
        // The pixels beside the run's ends are not of the shape.
        let rise = distances.get(x as usize).map_or(0, |&rise| i64::from(rise));
        let mut new = Parabola { x, rise_squared: rise * rise, lowest_from: 0 };
        while envelope.pop_if(|last| new.at(last.lowest_from) < last.at(last.lowest_from)).is_some() {}
        if let Some(last) = envelope.last() {
            new.lowest_from = 1 + (new.at(0) - last.at(0)).div_euclid(2 * (x - last.x));
        }
        if new.lowest_from < length {
            envelope.push(new);
        }
    }
    for place in (0..length).rev() {
        while envelope.pop_if(|last| last.lowest_from > place).is_some() {}
        distances[place as usize] = envelope[envelope.len() - 1].at(place) as u32;
    }
}
