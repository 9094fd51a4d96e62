//! The convex hull of a shape's pixels, as squares.

use crate::glyphs::runs::Run;

/// A corner of a pixel, as x and y.
type Point = [i64; 2];

/// Twice the area of a triangle, which is positive if it turns clockwise as seen.
#[inline]
fn turn([ax, ay]: Point, [bx, by]: Point, [cx, cy]: Point) -> i64 {
    (bx - ax) * (cy - ay) - (by - ay) * (cx - ax)
}

#[inline]
fn squared_distance([ax, ay]: Point, [bx, by]: Point) -> i64 {
    (bx - ax).pow(2) + (by - ay).pow(2)
}

#[derive(Default)]
pub(super) struct Hull {
    /// Clockwise as seen, with no three in a line.
    corners: Vec<Point>,
    /// For each line between rows, from the top, the leftmost and the rightmost x of the rows beside it.
    reaches: Vec<[u32; 2]>,
}

impl Hull {
    /// Becomes the hull of a shape's runs. The candidates are already in order, so there is nothing to sort.
    pub fn wrap(&mut self, runs: &[Run]) {
        self.reaches.clear();
        for row in runs.chunk_by(|a, b| a.y == b.y) {
            let (left, right) = (row[0].start, row[row.len() - 1].end);
            let [above_left, above_right] = self.reaches.pop().unwrap_or([left, right]);
            self.reaches.extend([[left.min(above_left), right.max(above_right)], [left, right]]);
        }
        self.corners.clear();
        let lines = self.reaches.iter().enumerate();
        add_side(&mut self.corners, lines.clone().map(|(y, &[_, right])| [right.into(), y as i64]));
        add_side(&mut self.corners, lines.rev().map(|(y, &[left, _])| [left.into(), y as i64]));
    }

    pub fn area(&self) -> f64 {
        let fan = self.corners[1..].windows(2).map(|edge| turn(self.corners[0], edge[0], edge[1]));
        fan.sum::<i64>() as f64 / 2.0
    }

    /// The least and the greatest width, by rotating calipers: as one jaw goes from edge to edge, the corner that the
    /// other jaw rests on only moves forward.
    pub fn widths(&self) -> [f64; 2] {
        let next = |at: usize| if at + 1 == self.corners.len() { 0 } else { at + 1 };
        let mut least_squared = f64::INFINITY;
        let mut most_squared = 0;
        let mut far = 1;
        for (at, &from) in self.corners.iter().enumerate() {
            let to = self.corners[next(at)];
            while turn(from, to, self.corners[next(far)]) > turn(from, to, self.corners[far]) {
                far = next(far);
            }
            let opposite = self.corners[far];
            least_squared =
                least_squared.min((turn(from, to, opposite) as f64).powi(2) / squared_distance(from, to) as f64);
            most_squared = most_squared.max(squared_distance(from, opposite)).max(squared_distance(to, opposite));
        }
        [least_squared.sqrt(), (most_squared as f64).sqrt()]
    }
}

#[inline]
fn add_side(corners: &mut Vec<Point>, points: impl Iterator<Item = Point>) {
    let first = corners.len();
    for point in points {
        while let [.., before, last] = corners[first..]
            && turn(before, last, point) <= 0
        {
            corners.pop();
        }
        corners.push(point);
    }
}
