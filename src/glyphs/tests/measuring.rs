//! Measures, against their definitions on single pixels.

use std::collections::BTreeSet;
use std::f64::consts::PI;

use super::*;

type Point = (i64, i64);

/// Each edge of the hull has no corner on its left.
fn plain_hull(pixels: &BTreeSet<Point>) -> Vec<(Point, Point)> {
    let corners_of = |&(x, y): &Point| [(x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)];
    let all: BTreeSet<Point> = pixels.iter().flat_map(corners_of).collect();
    // Only a corner of exactly one pixel can be a corner of the hull.
    let sharers = |&(x, y): &Point| corners_of(&(x - 1, y - 1)).iter().filter(|pixel| pixels.contains(pixel)).count();
    let corners: Vec<Point> = all.into_iter().filter(|corner| sharers(corner) == 1).collect();
    let is_edge = |&(a, b): &(Point, Point)| {
        let is_between = |c: Point| a.min(b) <= c && c <= a.max(b);
        a != b && corners.iter().all(|&c| cross(a, b, c) > 0 || cross(a, b, c) == 0 && is_between(c))
    };
    corners.iter().flat_map(|&a| corners.iter().map(move |&b| (a, b))).filter(is_edge).collect()
}

fn cross(a: Point, b: Point, c: Point) -> i64 {
    (b.0 - a.0) * (c.1 - a.1) - (b.1 - a.1) * (c.0 - a.0)
}

#[track_caller]
fn assert_near(found: f64, expected: f64) {
    assert!((found - expected).abs() < 1e-6 * (1.0 + expected.abs()), "{found} is not {expected}");
}

fn check(measures: &Measures, pixels: &BTreeSet<Point>, [wide, high]: [f64; 2], value: impl Fn(Point) -> f64) {
    let distance = |a: Point, b: Point| ((a.0 - b.0) as f64 * wide).hypot((a.1 - b.1) as f64 * high);
    let count = pixels.len() as f64;
    let area = count * wide * high;
    assert_near(measures.scaled_area, area);
    assert_near(PI * (measures.equivalent_diameter / 2.0).powi(2), area);
    let entries = |dx, dy| pixels.iter().filter(|(x, y)| !pixels.contains(&(x - dx, y - dy))).count() as f64;
    let extent = |dx, dy| entries(dx, dy) * wide * high / distance((0, 0), (dx, dy));
    let slope = (high / wide).atan();
    let perimeter =
        slope * extent(1, 0) + (PI / 2.0 - slope) * extent(0, 1) + PI / 4.0 * (extent(1, 1) + extent(1, -1));
    assert_near(measures.perimeter, perimeter);
    assert_near(measures.circularity, 4.0 * PI * area / perimeter.powi(2));

    let variance_along = |degrees: f64| {
        let (sin, cos) = degrees.to_radians().sin_cos();
        let places: Vec<f64> = pixels.iter().map(|&(x, y)| x as f64 * wide * cos - y as f64 * high * sin).collect();
        let mean = places.iter().sum::<f64>() / count;
        places.iter().map(|place| (place - mean).powi(2)).sum::<f64>() / count
    };
    assert_near((measures.major_axis / 4.0).powi(2), variance_along(measures.orientation));
    assert_near((measures.minor_axis / 4.0).powi(2), variance_along(measures.orientation + 90.0));
    assert_near(variance_along(measures.orientation + 45.0), variance_along(measures.orientation - 45.0));
    assert!(measures.major_axis >= measures.minor_axis && -90.0 < measures.orientation && measures.orientation <= 90.0);
    let Measures { major_axis, minor_axis, eccentricity, .. } = *measures;
    assert_near((eccentricity * major_axis).powi(2), major_axis.powi(2) - minor_axis.powi(2));

    let hull = plain_hull(pixels);
    let convex_area = hull.iter().map(|&(a, b)| cross((0, 0), a, b)).sum::<i64>() as f64 / 2.0 * wide * high;
    let width = |&(a, b): &(Point, Point)| {
        hull.iter().map(|&(c, _)| cross(a, b, c)).max().unwrap() as f64 * wide * high / distance(a, b)
    };
    let lengths = hull.iter().flat_map(|&(a, _)| hull.iter().map(move |&(b, _)| distance(a, b)));
    assert_near(measures.convex_area, convex_area);
    assert_near(measures.solidity, area / convex_area);
    assert_near(measures.feret_max, lengths.fold(0.0, f64::max));
    assert_near(measures.feret_min, hull.iter().map(width).fold(f64::INFINITY, f64::min));

    let values = || pixels.iter().map(|&pixel| value(pixel));
    assert_near(measures.intensity_mean, values().sum::<f64>() / count);
    assert_near(measures.intensity_sum, values().sum());
    let squares: f64 = values().map(|value| (value - measures.intensity_mean).powi(2)).sum();
    assert_near(measures.intensity_std, (squares / count).sqrt());
    let mut sorted: Vec<f64> = values().collect();
    sorted.sort_by(f64::total_cmp);
    assert_near(measures.intensity_median, (sorted[(sorted.len() - 1) / 2] + sorted[sorted.len() / 2]) / 2.0);
    assert_near(measures.intensity_min, values().fold(f64::INFINITY, f64::min));
    assert_near(measures.intensity_max, values().fold(0.0, f64::max));
}

#[test]
fn measures_agree_with_their_definitions() {
    let mut checked = 0;
    for_seeds(120, |rng| {
        let grid = random_grid(rng);
        let (width, height) = (grid[0].len(), grid.len());
        let (data, stride, is_bits) = buffer(&grid, 3, Ink::Dark, rng);
        let whole = if is_bits { Bitmap::bits } else { Bitmap::grey }(&data, 3 + width, height, stride).unwrap();
        let options = Options { measure: true, by_label: width < 10 && rng.random(), ..random_options(rng) };
        let sides = *[[1.0, 1.0], [0.5, 0.5], [0.5, 2.0], [3.0, 1.0]].choose(rng).unwrap();
        let bitmap = whole.cropped([3, 0, width, height]).unwrap();
        let (_, labels) = scan_with_labels(&bitmap, options);
        let scan = scan_scaled(&bitmap, options, &Scale::of_sides(sides, "um").unwrap());
        let value = |(x, y): Point| match is_bits {
            true => f64::from(grid[y as usize][x as usize]),
            false => f64::from(data[y as usize * stride + 3 + x as usize]),
        };
        for (number, shape) in (1..).zip(scan.shapes.unwrap()).take(30) {
            let own = (0..labels.len()).filter(|&at| labels[at] == number);
            check(
                &shape.measures.unwrap(),
                &own.map(|at| ((at % width) as i64, (at / width) as i64)).collect(),
                sides,
                value,
            );
            checked += 1;
        }
    });
    assert!(checked > 500, "{checked}");
}

#[test]
fn a_disc_in_oblong_pixels_is_round() {
    let is_inside = |at: usize| ((at % 240) as f64 * 0.5 - 60.2).hypot((at / 240) as f64 - 60.3) <= 50.0;
    let pixels: Vec<u8> = (0..240 * 120).map(|at| u8::from(is_inside(at))).collect();
    let bitmap = Bitmap::grey(&pixels, 240, 120, 240).unwrap().with_level(Ink::Light, 1.0);
    let scan = scan_scaled(&bitmap, Options { measure: true, ..Options::default() }, &"0.5x1um".parse().unwrap());
    let disc = scan.shapes.unwrap().remove(0).measures.unwrap();
    for diameter in [disc.perimeter / PI, disc.major_axis, disc.minor_axis, disc.feret_max, disc.feret_min] {
        assert!((diameter - 100.0).abs() < 1.5, "{disc:?}");
    }
}

#[test]
fn intensities_are_of_the_finite_values() {
    let values = [1.0, f32::INFINITY, 8.0, 3.0, 0.0, f32::INFINITY];
    let bitmap = Bitmap::samples(&values, 6, 1, 6).unwrap().with_level(Ink::Light, 0.5);
    let shapes = scan(&bitmap, Options { measure: true, ..Options::default() }).shapes.unwrap();
    let [some, none] = [0, 1].map(|index| shapes[index].measures.clone().unwrap());
    assert_eq!([some.intensity_sum, some.intensity_median, none.intensity_sum], [12.0, 3.0, 0.0]);
    assert!(none.intensity_std.is_nan() && none.intensity_median.is_nan());
}
