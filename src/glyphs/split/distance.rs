//! The exact Euclidean distance transform of one shape, by Meijster's method.

use crate::glyphs::runs::Run;

/// No pixel is further than this from an edge of a picture of 2^31 pixels. Its square fits 32 bits.
const FAR: u32 = 1 << 15;
/// Up to this distance it is quicker to try every offset, many pixels at a time.
const NEAR: usize = 24;

/// Keeps its buffers from shape to shape.
#[derive(Default)]
pub(in crate::glyphs) struct Distances {
    /// For each column, the row that it was last seen in, and the length of the shape's stretch that ends there.
    rows: Vec<u32>,
    lengths: Vec<u32>,
    envelope: Vec<Parabola>,
}

impl Distances {
    /// For each pixel of a shape in reading order, the square of its distance to the nearest one that is not of the shape.
    pub fn squared(&mut self, runs: &[Run], distances: &mut Vec<u32>) {
        let width = runs.iter().map(|run| run.end as usize).max().unwrap_or(0).max(self.rows.len());
        self.rows.resize(width, 0);
        self.lengths.resize(width, 0);
        distances.clear();
        self.forget(runs);
        for run in runs {
            distances.extend_from_slice(self.lengthen(run, run.y.wrapping_sub(1)));
        }
        self.forget(runs);
        let mut rest = &mut distances[..];
        for run in runs.iter().rev() {
            let own = rest.split_off_mut(rest.len() - run.len() as usize..).expect("each pixel has a distance");
            own.iter_mut().zip(self.lengthen(run, run.y + 1)).for_each(|(up, &down)| *up = down.min(*up));
            let furthest = own.iter().fold(0, |most, &rise| most.max(rise as usize)).min(own.len().div_ceil(2));
            if furthest <= NEAR && own.len() <= 8 * NEAR {
                by_every_offset(own, furthest);
            } else {
                by_envelope(own, &mut self.envelope);
            }
        }
    }

    fn forget(&mut self, runs: &[Run]) {
        runs.iter().for_each(|run| self.lengths[run.start as usize..run.end as usize].fill(0));
    }

    /// Adds a run's pixels to the stretches that reached row `from`, and gives their lengths.
    fn lengthen(&mut self, run: &Run, from: u32) -> &[u32] {
        let columns = run.start as usize..run.end as usize;
        for (length, row) in self.lengths[columns.clone()].iter_mut().zip(&mut self.rows[columns.clone()]) {
            *length = if *row == from { FAR.min(*length + 1) } else { 1 };
            *row = run.y;
        }
        &self.lengths[columns]
    }
}

/// Like [`by_envelope`], for a short run in which no distance is above `furthest`.
fn by_every_offset(distances: &mut [u32], furthest: usize) {
    const LANES: usize = 16;
    // The pixels beside the run are not of the shape.
    let mut rises = [0i16; 10 * NEAR + LANES];
    for (squared, &rise) in rises[NEAR..].iter_mut().zip(&*distances) {
        *squared = rise.min(NEAR as u32).pow(2) as i16;
    }
    for (start, chunk) in (NEAR..).step_by(LANES).zip(distances.chunks_mut(LANES)) {
        let lanes = |at: usize| -> &[i16; LANES] { rises[at..].first_chunk().expect("the buffer has a margin") };
        let mut least = *lanes(start);
        for offset in 1..=furthest {
            let (left, right) = (lanes(start - offset), lanes(start + offset));
            for lane in 0..LANES {
                least[lane] = least[lane].min(left[lane].min(right[lane]) + (offset * offset) as i16);
            }
        }
        chunk.iter_mut().zip(least).for_each(|(distance, least)| *distance = least as u32);
    }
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
fn by_envelope(distances: &mut [u32], envelope: &mut Vec<Parabola>) {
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
