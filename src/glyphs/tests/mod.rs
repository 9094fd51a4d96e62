mod automatic;
mod depths;
mod measuring;
mod touching;

use rand::prelude::*;

use super::*;
use crate::testing::{for_seeds, simd_levels};

type Grid = Vec<Vec<bool>>;

/// Like [`scan`], with each pixel's shape in reading order: 0 for paper, or else 1 more than its index.
fn scan_with_labels(bitmap: &Bitmap, options: Options) -> (Scan, Vec<u32>) {
    let (scan, runs) =
        survey::survey(bitmap, options, Default::default(), true, &mut crate::Memory::default().open_claim()).unwrap();
    (scan, runs.as_ref().map(labelling::Labelling::paint).unwrap_or_default())
}

/// A connected set of pixels of one colour, as (y, x) in a grid with a frame of paper, first pixel first.
struct Flooded {
    is_ink: bool,
    pixels: Vec<(usize, usize)>,
    /// The region above the first pixel.
    around: usize,
}

/// Flood-fills every region, in reading order. Region 0 is the outside.
fn flood(grid: &Grid, connectivity: Connectivity) -> Vec<Flooded> {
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
    let shape = |(label, &index): (i64, &usize)| {
        let Flooded { pixels, around, .. } = &regions[index];
        let (ys, xs): (Vec<u32>, Vec<u32>) = pixels.iter().map(|&(y, x)| (y as u32 - 1, x as u32 - 1)).unzip();
        let span = |values: &[u32]| (*values.iter().min().unwrap(), values.iter().max().unwrap() + 1);
        let mean = |values: &[u32]| f64::from(values.iter().sum::<u32>()) / values.len() as f64;
        let ((left, right), (top, bottom)) = (span(&xs), span(&ys));
        let holes = regions.iter().filter(|region| region.around == index);
        let hole_areas: Vec<u64> = holes.map(|hole| hole.pixels.len() as u64).collect();
        Shape {
            label,
            bounds: [left, top, right - left, bottom - top],
            area: pixels.len() as u64,
            centroid: [mean(&xs), mean(&ys)],
            holes: hole_areas.len(),
            hole_areas,
            parent: inked.iter().position(|&shape| *around != 0 && shape == regions[*around].around),
            touches_edge: left == 0 || top == 0 || right as usize == grid[0].len() || bottom as usize == grid.len(),
            measures: None,
            first_x: xs[0],
        }
    };
    (1..).zip(&inked).map(shape).collect()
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

/// Repaints the regions of one colour that are unwanted, by their area and whether they touch the edge.
fn repainted(grid: &Grid, connectivity: Connectivity, is_ink: bool, is_unwanted: impl Fn(u64, bool) -> bool) -> Grid {
    let mut cleaned = grid.clone();
    let at_edge = |&(y, x): &(usize, usize)| y == 1 || x == 1 || y == grid.len() || x == grid[0].len();
    for Flooded { pixels, .. } in flood(grid, connectivity).iter().skip(1).filter(|region| region.is_ink == is_ink) {
        if is_unwanted(pixels.len() as u64, pixels.iter().any(at_edge)) {
            pixels.iter().for_each(|&(y, x)| cleaned[y - 1][x - 1] = !is_ink);
        }
    }
    cleaned
}

fn plain_cleaned(grid: &Grid, options: Options) -> Grid {
    let Options { connectivity, fill_holes, min_area, min_hole, max_area, exclude_edge, .. } = options;
    let grid = repainted(grid, connectivity, false, |_, _| fill_holes);
    let grid = repainted(&grid, connectivity, true, |area, _| area < min_area);
    let grid = repainted(&grid, connectivity, false, |area, _| area < min_hole);
    repainted(&grid, connectivity, true, |area, at_edge| area > max_area.unwrap_or(area) || exclude_edge && at_edge)
}

fn random_options(rng: &mut impl Rng) -> Options {
    Options {
        connectivity: *[Connectivity::Eight, Connectivity::Four].choose(rng).unwrap(),
        fill_holes: rng.random_bool(0.15),
        min_area: *[0, 0, 0, 2, 9, 60].choose(rng).unwrap(),
        min_hole: *[0, 0, 0, 2, 9, 60].choose(rng).unwrap(),
        max_area: *[None, None, None, Some(20), Some(400)].choose(rng).unwrap(),
        exclude_edge: rng.random_bool(0.2),
        ..Options::default()
    }
}

/// The grid as bits or as grey levels, with noise to its left and a stride, and whether it is bits.
fn buffer(grid: &Grid, margin: usize, ink: Ink, rng: &mut impl Rng) -> (Vec<u8>, usize, bool) {
    let is_bits = rng.random();
    let stride = (margin + grid[0].len()).div_ceil(if is_bits { 8 } else { 1 }) + rng.random_range(0..3);
    let mut data: Vec<u8> = (0..stride * grid.len()).map(|_| rng.random()).collect();
    for (row, bytes) in grid.iter().zip(data.chunks_mut(stride)) {
        for (x, is_dark) in (margin..).zip(row.iter().map(|&is_ink| is_ink == (ink == Ink::Dark))) {
            let (byte, bit, is_set) = if is_bits { (x / 8, 0x80 >> (x % 8), is_dark) } else { (x, 0x80, !is_dark) };
            bytes[byte] = bytes[byte] & !bit | if is_set { bit } else { 0 };
        }
    }
    (data, stride, is_bits)
}

#[test]
fn agrees_with_flood_fill() {
    let mut nested = 0;
    let pools = [1, 2, 5].map(|threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap());
    for_seeds(1000, |rng| {
        let grid = random_grid(rng);
        let (width, height, margin) = (grid[0].len(), grid.len(), rng.random_range(0..12));
        let ink = *[Ink::Dark, Ink::Light].choose(rng).unwrap();
        let options = random_options(rng);
        let connectivity = options.connectivity;
        let cleaned = plain_cleaned(&grid, options);
        let expected = plain_shapes(&cleaned, connectivity);
        nested += expected.iter().filter(|shape| shape.parent.is_some()).count();

        let (data, stride, is_bits) = buffer(&grid, margin, ink, rng);
        let whole = if is_bits { Bitmap::bits } else { Bitmap::grey }(&data, margin + width, height, stride).unwrap();
        let band =
            |top, rows| whole.clone().cropped([margin, top, width, rows]).unwrap().with_ink(ink, Threshold::Fixed(128));
        for (level, pool) in simd_levels().into_iter().zip(&pools) {
            for summary in [false, true] {
                let (mut scanner, step) =
                    (Scanner::new(width, Options { summary, ..options }), *[1, 11, 99].choose(rng).unwrap());
                scanner.level = level;
                (0..height)
                    .step_by(step)
                    .for_each(|top| pool.install(|| scanner.push(&band(top, step.min(height - top)))).unwrap());
                let scan = scanner.finish();
                assert_eq!(
                    (scan.histogram, scan.shapes),
                    (scan::histogram(&expected), (!summary).then(|| expected.clone()))
                );
            }
        }

        let mut labels = vec![0; width * height];
        for (number, shape) in (1..).zip(flood(&cleaned, connectivity).iter().filter(|region| region.is_ink)) {
            shape.pixels.iter().for_each(|&(y, x)| labels[(y - 1) * width + x - 1] = number);
        }
        assert_eq!(
            pools[2].install(|| scan_with_labels(&band(0, height), options)),
            (pools[2].install(|| scan(&band(0, height), options)), labels)
        );
    });
    assert!(nested > 100, "{nested}");
}

#[test]
fn thresholds_find_faint_and_unevenly_lit_ink() {
    // Two 20×20 squares, each with a 10×10 hole.
    let within = |x: usize, y: usize, reach: usize| {
        [30, 170].iter().any(|&left| (left - reach..left + reach).contains(&x)) && (50 - reach..50 + reach).contains(&y)
    };
    let picture = |level: fn(usize, bool) -> usize| {
        (0..200 * 100)
            .map(|at| level(at % 200, within(at % 200, at / 200, 10) && !within(at % 200, at / 200, 5)) as u8)
            .collect::<Vec<u8>>()
    };
    let areas = |pixels: &[u8], threshold| {
        let shapes =
            scan(&Bitmap::grey(pixels, 200, 100, 200).unwrap().with_ink(Ink::Dark, threshold), Options::default())
                .shapes;
        shapes.unwrap().into_iter().map(|shape| (shape.area, shape.hole_areas)).collect::<Vec<_>>()
    };
    let faint = picture(|x, is_ink| if is_ink { 170 } else { 230 } + x % 7);
    let shaded = picture(|x, is_ink| (55 + x) / if is_ink { 2 } else { 1 });
    let both = vec![(300, vec![100]); 2];
    assert_eq!([areas(&faint, Threshold::Otsu), areas(&shaded, Threshold::Adaptive)], [both.clone(), both.clone()]);
    assert!(areas(&faint, Threshold::Fixed(128)).is_empty() && areas(&shaded, Threshold::Otsu) != both);
}

#[test]
fn buffers_that_do_not_hold_their_rows_are_refused() {
    assert_eq!(Bitmap::grey(&[0; 6], 3, 2, 4).err(), Some(Error::ShortBuffer));
    assert_eq!(Bitmap::bits(&[0; 6], 9, 2, 1).err(), Some(Error::ShortBuffer));
    assert_eq!(Bitmap::bits(&[], usize::MAX, 2, 1).err(), Some(Error::Size));
    let bitmap = Bitmap::grey(&[0; 7], 3, 2, 4).unwrap();
    assert_eq!(Scanner::new(4, Options::default()).push(&bitmap), Err(Error::Width));
    let measuring = Options { measure: true, ..Options::default() };
    assert_eq!(Scanner::new(3, measuring).push(&bitmap), Err(Error::NeedsWhole));
    assert_eq!(bitmap.cropped([1, 0, 3, 1]).err(), Some(Error::Crop { width: 3, height: 2 }));
}
