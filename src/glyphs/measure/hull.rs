//! The convex hull of a shape's pixels, as squares or as diamonds.

use crate::glyphs::runs::Run;

/// As x and y.
type Point = [i64; 2];

/// Twice the area of a triangle, which is positive if it turns clockwise as seen.
#[inline]
fn turn([ax, ay]: Point, [bx, by]: Point, [cx, cy]: Point) -> i64 {
    (bx - ax) * (cy - ay) - (by - ay) * (cx - ax)
}

/// The leftmost and the rightmost candidate at one height.
#[derive(Clone, Copy)]
struct Reach {
    y: i64,
    left: i64,
    right: i64,
}

#[derive(Default)]
pub(in crate::glyphs) struct Hull {
    /// Clockwise as seen, with no three in a line.
    corners: Vec<Point>,
    /// From the top. They come in order, so there is nothing to sort.
    reaches: Vec<Reach>,
}

/// Each row's first and last pixel.
fn rows(runs: &[Run]) -> impl Iterator<Item = Reach> {
    runs.chunk_by(|a, b| a.y == b.y).map(|row| Reach {
        y: row[0].y.into(),
        left: row[0].start.into(),
        right: i64::from(row[row.len() - 1].end) - 1,
    })
}

impl Hull {
    /// Becomes the hull of the corners of a shape's pixels.
    pub fn wrap_squares(&mut self, runs: &[Run]) {
        self.reaches.clear();
        for Reach { y, left, right } in rows(runs) {
            self.widen(Reach { y, left, right: right + 1 });
            self.reaches.push(Reach { y: y + 1, left, right: right + 1 });
        }
        self.wrap();
    }

    /// Becomes the hull of the middles of the pixels' sides, in half pixels from the centre of the picture's first.
    pub fn wrap_diamonds(&mut self, runs: &[Run]) {
        self.reaches.clear();
        for row in rows(runs) {
            let (y, left, right) = (2 * row.y, 2 * row.left, 2 * row.right);
            self.widen(Reach { y: y - 1, left, right });
            self.reaches.extend([Reach { y, left: left - 1, right: right + 1 }, Reach { y: y + 1, left, right }]);
        }
        self.wrap();
    }

    #[inline]
    fn widen(&mut self, reach: Reach) {
        match self.reaches.last_mut() {
            Some(last) if last.y == reach.y => {
                (last.left, last.right) = (last.left.min(reach.left), last.right.max(reach.right));
            }
            _ => self.reaches.push(reach),
        }
    }

    fn wrap(&mut self) {
        self.corners.clear();
        add_side(&mut self.corners, self.reaches.iter().map(|reach| [reach.right, reach.y]));
        // The two sides share a tip.
        let bottom = self.reaches[self.reaches.len() - 1];
        self.corners.pop_if(|_| bottom.left == bottom.right);
        add_side(&mut self.corners, self.reaches.iter().rev().map(|reach| [reach.left, reach.y]));
        self.corners.pop_if(|_| self.reaches[0].left == self.reaches[0].right);
    }

    pub fn area(&self) -> f64 {
        let fan = self.corners[1..].windows(2).map(|edge| turn(self.corners[0], edge[0], edge[1]));
        fan.sum::<i64>() as f64 / 2.0
    }

    /// The least and the greatest width, where a step along x and y is this long.
    ///
    /// By rotating calipers: as one jaw goes from edge to edge, the corner that the other jaw rests on only moves
    /// forward. Stretching the hull does not change which corner that is.
    pub fn widths(&self, [width, height]: [f64; 2]) -> [f64; 2] {
        let next = |at: usize| if at + 1 == self.corners.len() { 0 } else { at + 1 };
        let squared_distance =
            |[ax, ay]: Point, [bx, by]: Point| ((bx - ax) as f64 * width).powi(2) + ((by - ay) as f64 * height).powi(2);
        let mut least_squared = f64::INFINITY;
        let mut most_squared = 0.0_f64;
        let mut far = 1;
        for (at, &from) in self.corners.iter().enumerate() {
            let to = self.corners[next(at)];
            while turn(from, to, self.corners[next(far)]) > turn(from, to, self.corners[far]) {
                far = next(far);
            }
            let opposite = self.corners[far];
            least_squared = least_squared.min((turn(from, to, opposite) as f64).powi(2) / squared_distance(from, to));
            most_squared = most_squared.max(squared_distance(from, opposite)).max(squared_distance(to, opposite));
        }
        [least_squared.sqrt() * (width * height), most_squared.sqrt()]
    }

    /// Replaces `out` with the pixels whose centres lie in or on a hull of diamonds. Each row has some.
    pub fn fill(&self, out: &mut Vec<Run>) {
        let first_row_from = |half_pixels: i64| (half_pixels + 1) / 2;
        let top = first_row_from(self.reaches[0].y);
        let bottom = first_row_from(self.reaches[self.reaches.len() - 1].y);
        out.clear();
        out.extend((top..bottom).map(|y| Run { y: y as u32, start: 0, end: 0, shape: 0 }));
        for (&[ax, ay], &[bx, by]) in self.corners.iter().zip(self.corners.iter().cycle().skip(1)) {
            for y in first_row_from(ay.min(by))..first_row_from(ay.max(by)) {
                // The edge crosses the row at x = across / down, in whole pixels.
                let (across, down) = (ax * (by - ay) + (bx - ax) * (2 * y - ay), 2 * (by - ay));
                let run = &mut out[(y - top) as usize];
                if down > 0 {
                    run.end = (across.div_euclid(down) + 1) as u32;
                } else {
                    run.start = -across.div_euclid(-down) as u32;
                }
            }
        }
    }
}

/// Andrew's monotone chain, on points that are in order of height.
#[inline]
fn add_side(corners: &mut Vec<Point>, points: impl Iterator<Item = Point>) {
    let first = corners.len();
    corners.extend(points);
    let side = &mut corners[first..];
    let mut kept = 0;
    for index in 0..drop_dents(side) {
        let point = side[index];
        while let [.., before, last] = side[..kept]
            && turn(before, last, point) <= 0
        {
            kept -= 1;
        }
        side[kept] = point;
        kept += 1;
    }
    corners.truncate(first + kept);
}

/// Moves the two ends, and the points that stand out between their neighbours, to the front. Returns their number.
/// That drops most points without the chain's branches, which cannot be predicted.
#[inline]
fn drop_dents(side: &mut [Point]) -> usize {
    let [mut before, mut point, ..] = *side else { return side.len() };
    let mut kept = 1;
    for index in 2..side.len() {
        let next = side[index];
        side[kept] = point;
        kept += usize::from(turn(before, point, next) > 0);
        (before, point) = (point, next);
    }
    side[kept] = point;
    kept + 1
}
