//! Measures, against their definitions on single pixels.

use std::collections::BTreeSet;
use std::f64::consts::{PI, SQRT_2};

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

fn distance(a: Point, b: Point) -> f64 {
    ((a.0 - b.0) as f64).hypot((a.1 - b.1) as f64)
}

#[track_caller]
fn assert_near(found: f64, expected: f64) {
    assert!((found - expected).abs() < 1e-6 * (1.0 + expected.abs()), "{found} is not {expected}");
}

fn check(measures: &Measures, pixels: &BTreeSet<Point>, value: impl Fn(Point) -> f64) {
    let area = pixels.len() as f64;
    let entries = |dx, dy| pixels.iter().filter(|(x, y)| !pixels.contains(&(x - dx, y - dy))).count() as f64;
    let perimeter = PI / 4.0 * (entries(1, 0) + entries(0, 1) + (entries(1, 1) + entries(1, -1)) / SQRT_2);
    assert_near(measures.perimeter, perimeter);
    assert_near(measures.circularity, 4.0 * PI * area / perimeter.powi(2));

    let variance_along = |degrees: f64| {
        let (sin, cos) = degrees.to_radians().sin_cos();
        let places: Vec<f64> = pixels.iter().map(|&(x, y)| x as f64 * cos - y as f64 * sin).collect();
        let mean = places.iter().sum::<f64>() / area;
        places.iter().map(|place| (place - mean).powi(2)).sum::<f64>() / area
    };
    assert_near((measures.major_axis / 4.0).powi(2), variance_along(measures.orientation));
    assert_near((measures.minor_axis / 4.0).powi(2), variance_along(measures.orientation + 90.0));
    assert_near(variance_along(measures.orientation + 45.0), variance_along(measures.orientation - 45.0));
    assert!(measures.major_axis >= measures.minor_axis && -90.0 < measures.orientation && measures.orientation <= 90.0);

    let hull = plain_hull(pixels);
    let convex_area = hull.iter().map(|&(a, b)| cross((0, 0), a, b)).sum::<i64>() as f64 / 2.0;
    let width =
        |&(a, b): &(Point, Point)| hull.iter().map(|&(c, _)| cross(a, b, c)).max().unwrap() as f64 / distance(a, b);
    let lengths = hull.iter().flat_map(|&(a, _)| hull.iter().map(move |&(b, _)| distance(a, b)));
    assert_near(measures.convex_area, convex_area);
    assert_near(measures.solidity, area / convex_area);
    assert_near(measures.feret_max, lengths.fold(0.0, f64::max));
    assert_near(measures.feret_min, hull.iter().map(width).fold(f64::INFINITY, f64::min));

    let values = || pixels.iter().map(|&pixel| value(pixel));
    assert_near(measures.intensity_mean, values().sum::<f64>() / area);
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
        let options = Options { measure: true, ..random_options(rng) };
        let (scan, labels) = scan_with_labels(&whole.cropped([3, 0, width, height]).unwrap(), options);
        let value = |(x, y): Point| match is_bits {
            true => f64::from(grid[y as usize][x as usize]),
            false => f64::from(data[y as usize * stride + 3 + x as usize]),
        };
        for (number, shape) in (1..).zip(scan.shapes.unwrap()).take(30) {
            let own = (0..labels.len()).filter(|&at| labels[at] == number);
            check(&shape.measures.unwrap(), &own.map(|at| ((at % width) as i64, (at / width) as i64)).collect(), value);
            checked += 1;
        }
    });
    assert!(checked > 500, "{checked}");
}

#[test]
fn a_scale_multiplies_lengths_once_and_areas_twice() {
    let mut scan = scan(&Bitmap::grey(&[0; 12], 4, 3, 4).unwrap(), Options { measure: true, ..Options::default() });
    scan.set_scale(&"3 cm".parse().unwrap());
    scan.set_scale(&"0.5 microns".parse().unwrap());
    let measures = scan.shapes.unwrap().remove(0).measures.unwrap();
    assert_eq!(scan.scale.unwrap().unit(), "um");
    assert_near(measures.scaled_area + measures.convex_area, 6.0);
    assert_near(measures.feret_max, 2.5);
    assert_near(measures.solidity, 1.0);
    for bad in ["um", "0um", "-1um", "inf um", "1e999um", "1 =a"] {
        assert!(bad.parse::<Scale>().is_err(), "{bad}");
    }
}
