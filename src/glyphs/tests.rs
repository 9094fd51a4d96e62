use std::collections::BTreeMap;

use rand::prelude::*;

use super::label::{Census, Labeller, Tracer, row_words};
use super::*;
use crate::testing::{for_seeds, simd_levels};
use crate::text::Text;

pub(super) type Grid = Vec<Vec<bool>>;

/// A connected set of pixels of one colour, as (y, x) in a grid with a frame of paper, first pixel first.
pub(super) struct Flooded {
    pub is_ink: bool,
    pub pixels: Vec<(usize, usize)>,
    /// The region above the first pixel.
    around: usize,
}

/// Flood-fills every region, in reading order. Region 0 is the outside.
pub(super) fn flood(grid: &Grid, connectivity: Connectivity) -> Vec<Flooded> {
    let (height, width) = (grid.len() + 2, grid[0].len() + 2);
    let ink = |y: usize, x: usize| (1..height - 1).contains(&y) && (1..width - 1).contains(&x) && grid[y - 1][x - 1];
    let mut region_of = vec![vec![None; width]; height];
    let mut regions = Vec::new();
    for (top, left) in (0..height).flat_map(|y| (0..width).map(move |x| (y, x))) {
        if region_of[top][left].is_some() {
            continue;
        }
        let is_ink = ink(top, left);
        let diagonal = is_ink == (connectivity == Connectivity::Eight);
        let (mut pixels, mut stack) = (Vec::new(), vec![(top, left)]);
        while let Some((y, x)) = stack.pop() {
            if y < height && x < width && ink(y, x) == is_ink && region_of[y][x].is_none() {
                region_of[y][x] = Some(regions.len());
                pixels.push((y, x));
                let steps = [(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)];
                let steps = &steps[..if diagonal { 8 } else { 4 }];
                stack.extend(steps.iter().map(|&(dy, dx)| (y.wrapping_add_signed(dy), x.wrapping_add_signed(dx))));
            }
        }
        regions.push(Flooded { is_ink, pixels, around: region_of[top.saturating_sub(1)][left].unwrap() });
    }
    regions
}

pub(super) fn plain_shapes(grid: &Grid, connectivity: Connectivity) -> Vec<Shape> {
    let regions = flood(grid, connectivity);
    let inked: Vec<usize> = (0..regions.len()).filter(|&index| regions[index].is_ink).collect();
    let shape = |&index: &usize| {
        let Flooded { pixels, around, .. } = &regions[index];
        let (ys, xs): (Vec<u32>, Vec<u32>) = pixels.iter().map(|&(y, x)| (y as u32 - 1, x as u32 - 1)).unzip();
        let span = |values: &[u32]| (*values.iter().min().unwrap(), values.iter().max().unwrap() + 1);
        let mean = |values: &[u32]| f64::from(values.iter().sum::<u32>()) / values.len() as f64;
        let ((left, right), (top, bottom)) = (span(&xs), span(&ys));
        let holes = regions.iter().filter(|region| region.around == index);
        let hole_areas: Vec<u64> = holes.map(|hole| hole.pixels.len() as u64).collect();
        Shape {
            bounds: [left, top, right - left, bottom - top],
            area: pixels.len() as u64,
            centroid: [mean(&xs), mean(&ys)],
            holes: hole_areas.len(),
            hole_areas,
            parent: inked.iter().position(|&shape| *around != 0 && shape == regions[*around].around),
            touches_edge: left == 0 || top == 0 || right as usize == grid[0].len() || bottom as usize == grid.len(),
            first_x: xs[0],
        }
    };
    inked.iter().map(shape).collect()
}

pub(super) fn histogram(shapes: &[Shape]) -> BTreeMap<usize, u64> {
    let mut histogram = BTreeMap::new();
    shapes.iter().for_each(|shape| *histogram.entry(shape.holes).or_default() += 1);
    histogram
}

/// Noise over overlapping rectangles, which gives long runs and nesting.
pub(super) fn random_grid(rng: &mut impl Rng) -> Grid {
    let width = *[1, 7, 63, 64, 65, 128, rng.random_range(1..200)].choose(rng).unwrap();
    let height = rng.random_range(1..40);
    let noise = *[0.0, 0.02, 0.3, 0.5, 0.7, 0.98].choose(rng).unwrap();
    let mut grid: Grid = (0..height).map(|_| (0..width).map(|_| rng.random_bool(noise)).collect()).collect();
    for _ in 0..rng.random_range(0..8) {
        let (top, left) = (rng.random_range(0..height), rng.random_range(0..width));
        let (bottom, right) = (rng.random_range(top..height), rng.random_range(left..width));
        grid[top..=bottom].iter_mut().flat_map(|row| &mut row[left..=right]).for_each(|pixel| *pixel ^= true);
    }
    grid
}

fn feed<L: Labeller>(grid: &Grid, mut labeller: L) -> L {
    for row in grid {
        let mut words = vec![0; row_words(row.len())];
        row.iter().enumerate().for_each(|(x, &ink)| words[x / 64] |= u64::from(ink) << (x % 64));
        labeller.push(&words);
    }
    labeller
}

#[test]
fn agrees_with_flood_fill() {
    let mut nested = 0;
    for_seeds(300, |rng| {
        let grid = random_grid(rng);
        for connectivity in [Connectivity::Eight, Connectivity::Four] {
            let expected = plain_shapes(&grid, connectivity);
            nested += expected.iter().filter(|shape| shape.parent.is_some()).count();
            for level in simd_levels() {
                assert_eq!(feed(&grid, Tracer::new(level, grid[0].len(), connectivity)).finish(), expected);
                assert_eq!(feed(&grid, Census::new(level, grid[0].len(), connectivity)).finish(), histogram(&expected));
            }
        }
    });
    assert!(nested > 100, "{nested}");
}

#[test]
fn hex_of_either_case_gives_the_same_picture() {
    for_seeds(60, |rng| {
        let mut grid = random_grid(rng);
        let digits = grid[0].len().div_ceil(4);
        let mut input = format!("{} {digits}\n", grid.len());
        for row in &mut grid {
            row.resize(4 * digits, false);
            let gap = if rng.random_bool(0.2) { " " } else { "" };
            for pixels in row.chunks(4) {
                let digit = pixels.iter().fold(0, |digit, &ink| 2 * digit + u8::from(ink));
                input += &if rng.random() { format!("{digit:x}{gap}") } else { format!("{digit:X}{gap}") };
            }
            input += "\n";
        }
        let text = Text::new("f", input);
        assert_eq!(read(&text).next().unwrap().unwrap().shapes(), plain_shapes(&grid, Connectivity::Eight));
    });
}

fn solved(input: &str) -> Result<Vec<String>, String> {
    let text = Text::new("f", input);
    read(&text).map(|picture| solve(&picture?)).collect::<Result<_, _>>().map_err(|error| error.to_string())
}

#[test]
fn each_number_of_holes_has_its_code() {
    let ladders = ["800", "e00", "f80", "fe0", "ff8", "ffe"].iter().zip(["800", "a00", "a80", "aa0", "aa8", "aaa"]);
    let input: String = ladders.map(|(rail, rungs)| format!("3 3\n{rail}\n{rungs}\n{rail}\n")).collect();
    assert_eq!(solved(&(input + "1 1\n0\n1 1\na")).unwrap(), ["W", "A", "K", "J", "S", "D", "", "WW"]);
}

#[test]
fn bad_input_names_the_place_and_cause() {
    for (input, expected) in [
        (
            "3 5\n\n0fff8\n0aaa8\n0fff8",
            "3:2: found a shape with 6 holes that starts at pixel x=4, y=0, expected a sign, which has at most 5",
        ),
        ("2 2\nff\nf", "3:2: found a row of 1 hex digit, expected 2"),
        ("2 2\nff\n", "3:1: found the end of the input, expected row 2 of 2"),
        ("0 2", "1:1: found `0 2`, expected a size of at least 1 by 1, and at most 2^31 pixels"),
        ("99999 99999", "1:1: found `99999 99999`, expected a size of at least 1 by 1, and at most 2^31 pixels"),
    ] {
        assert_eq!(solved(input), Err(format!("f:{expected}")));
    }
}
