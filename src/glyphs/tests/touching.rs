//! Label images, and splitting.

use super::*;
use crate::Memory;
use crate::glyphs::sample::Kind;

const CONNECTIVITIES: [Connectivity; 2] = [Connectivity::Eight, Connectivity::Four];

fn labelled(values: &[u8], width: usize) -> Bitmap<'_> {
    Bitmap::grey(values, width, values.len() / width, width).unwrap().with_ink(Ink::Labels, Threshold::default())
}

/// Up to three values, beside and over each other.
fn random_values(rng: &mut impl Rng) -> (Vec<u8>, usize) {
    let grid = random_grid(rng);
    let width = grid[0].len();
    let mut values: Vec<u8> = grid.concat().into_iter().map(u8::from).collect();
    let other = random_grid(rng);
    for (row, more) in values.chunks_mut(width).zip(&other) {
        row.iter_mut().zip(more).for_each(|(value, &is_set)| *value += 2 * u8::from(is_set));
    }
    (values, width)
}

#[test]
fn a_label_image_of_one_value_is_a_mask() {
    for_seeds(200, |rng| {
        let grid = random_grid(rng);
        let values: Vec<u8> = grid.concat().into_iter().map(u8::from).collect();
        let options = Options { fill_holes: false, min_hole: 0, measure: true, ..random_options(rng) };
        let bitmap = labelled(&values, grid[0].len());
        let mask = bitmap.clone().with_ink(Ink::NonZero, Threshold::default());
        let (mut expected, labels) = scan_with_labels(&mask, options);
        expected.shapes.iter_mut().flatten().for_each(|shape| shape.label = 1);
        assert_eq!(scan_with_labels(&bitmap, options), (expected, labels));
    });
}

#[test]
fn each_value_has_the_shapes_that_it_would_have_alone() {
    for_seeds(150, |rng| {
        let (values, width) = random_values(rng);
        let connectivity = *CONNECTIVITIES.choose(rng).unwrap();
        let alone = |value: u8| values.chunks(width).map(|row| row.iter().map(|&own| own == value).collect()).collect();
        let mut expected: Vec<Shape> = (1..4).flat_map(|value| plain_shapes(&alone(value), connectivity)).collect();
        expected.sort_by_key(|shape| (shape.bounds[1], shape.first_x));
        let found = scan(&labelled(&values, width), Options { connectivity, ..Options::default() }).shapes.unwrap();
        let own = |shape: &Shape| (shape.bounds, shape.area, shape.centroid, shape.holes, shape.touches_edge);
        assert_eq!(found.iter().map(own).collect::<Vec<_>>(), expected.iter().map(own).collect::<Vec<_>>());

        let filled = Options { connectivity, fill_holes: true, measure: true, ..Options::default() };
        let filled = scan(&labelled(&values, width), filled).shapes.unwrap();
        let with_holes = |shape: &Shape| shape.area + shape.hole_areas.iter().sum::<u64>();
        assert!(filled.iter().map(|shape| shape.area).eq(found.iter().map(with_holes)));
    });
}

#[test]
fn by_label_a_value_is_one_shape_with_the_holes_of_its_pieces() {
    for_seeds(150, |rng| {
        let (values, width) = random_values(rng);
        let connectivity = *CONNECTIVITIES.choose(rng).unwrap();
        let options = Options { connectivity, by_label: true, ..Options::default() };
        let found = scan(&labelled(&values, width), options).shapes.unwrap();
        let pieces = scan(&labelled(&values, width), Options { by_label: false, ..options }).shapes.unwrap();
        let totals = |shapes: &[Shape], label: i64| {
            let own = shapes.iter().filter(|shape| shape.label == label);
            own.fold((0, 0), |(area, holes), shape| (area + shape.area, holes + shape.holes))
        };
        for label in 1..4 {
            assert!(found.iter().filter(|shape| shape.label == label).count() <= 1);
            assert_eq!(totals(&found, label), totals(&pieces, label));
            assert_eq!(
                totals(&found, label).0,
                values.iter().filter(|&&value| i64::from(value) == label).count() as u64
            );
        }
    });
}

#[test]
fn paper_belongs_to_the_innermost_hole_although_an_outer_label_has_a_piece_there() {
    let rows = ["111111111", "122222221", "120010021", "122222221", "111111111"];
    let values: Vec<u8> = rows.concat().bytes().map(|digit| digit - b'0').collect();
    let shapes = scan(&labelled(&values, 9), Options { by_label: true, ..Options::default() }).shapes.unwrap();
    assert_eq!([&shapes[0].hole_areas, &shapes[1].hole_areas], [&[0], &[4]]);
}

#[test]
fn a_label_is_the_stored_value_if_all_are_whole() {
    fn labels<T: Sample>(values: &[T]) -> Vec<i64> {
        let bitmap = Bitmap::samples(values, values.len(), 1, values.len()).unwrap();
        let found = scan(&bitmap.with_level(Ink::Labels, 0.0), Options::default());
        found.shapes.unwrap().iter().map(|shape| shape.label).collect()
    }
    assert_eq!(labels(&[i64::MAX, 0, -4, i64::MAX - 1]), [i64::MAX, -4, i64::MAX - 1]);
    assert_eq!(labels(&[300.0, f32::NAN, 7.0, -0.0]), [300, 7]);
    assert_eq!(labels(&[300.0, 0.5]), [1, 2]);
    assert_eq!(labels(&[9, u64::MAX]), [1, 2]);
}

#[test]
fn a_label_inside_another_lies_in_its_hole() {
    let values = [[1, 1, 1, 1, 1, 1], [1, 2, 0, 1, 3, 1], [1, 1, 1, 1, 1, 1]].concat();
    let shapes = scan(&labelled(&values, 6), Options::default()).shapes.unwrap();
    assert_eq!(shapes[0].hole_areas, [1, 0]);
    assert_eq!(shapes.iter().map(|shape| shape.parent).collect::<Vec<_>>(), [None, Some(0), Some(0)]);
}

#[test]
fn distances_are_those_to_the_nearest_other_pixel() {
    for_seeds(40, |rng| {
        let large = || (0..70 * 230).map(|at| u8::from(at % 4999 != 0)).collect();
        let (values, width) = if rng.random_bool(0.1) { (large(), 230) } else { random_values(rng) };
        let height = values.len() / width;
        let runs = super::super::touching::connect(
            &labelled(&values, width).grid,
            Kind::U8,
            0,
            Connectivity::Eight,
            &Memory::default(),
        );
        let runs = runs.unwrap();
        let mut labels = vec![0; runs.size.0 as usize * runs.size.1 as usize];
        runs.paint_over(&mut labels);
        let (mut distances, mut transform, mut own) =
            (vec![0; labels.len()], split::distance::Distances::default(), Vec::new());
        for indexes in runs.grouped().iter() {
            let shape: Vec<_> = indexes.iter().map(|&index| runs.all[index as usize]).collect();
            transform.squared(&shape, &mut own);
            shape
                .iter()
                .flat_map(|run| (run.start..run.end).map(|x| run.y as usize * width + x as usize))
                .zip(&own)
                .for_each(|(at, &distance)| distances[at] = distance);
        }
        for at in (0..100).map(|_| rng.random_range(0..labels.len())).filter(|&at| labels[at] != 0) {
            let (x, y) = (at % width, at / width);
            let to_edge = (x + 1).min(y + 1).min(width - x).min(height - y).pow(2);
            let others = (0..labels.len()).filter(|&other| labels[other] != labels[at]);
            let to_other = others.map(|other| x.abs_diff(other % width).pow(2) + y.abs_diff(other / width).pow(2));
            assert_eq!(distances[at] as usize, to_other.fold(to_edge, usize::min));
        }
    });
}

const SIDE: usize = 200;

fn split_areas(connectivity: Connectivity, is_ink: impl Fn(f64, f64) -> bool) -> Vec<u64> {
    let pixel = |at: usize| if is_ink((at % SIDE) as f64 - 100.0, (at / SIDE) as f64 - 100.0) { 0 } else { 255 };
    let pixels: Vec<u8> = (0..SIDE * SIDE).map(pixel).collect();
    let options = Options { connectivity, split: true, ..Options::default() };
    let shapes = scan(&Bitmap::grey(&pixels, SIDE, SIDE, SIDE).unwrap(), options).shapes.unwrap();
    let areas: Vec<u64> = shapes.iter().map(|shape| shape.area).collect();
    assert_eq!(areas.iter().sum::<u64>(), pixels.iter().filter(|&&pixel| pixel == 0).count() as u64);
    areas
}

#[test]
fn overlapping_discs_are_parted_evenly() {
    for_seeds(60, |rng| {
        let radius: f64 = rng.random_range(12.0..35.0);
        let half_way = radius * rng.random_range(0.62..0.95);
        let (sin, cos) = rng.random_range(0.0..7.0_f64).sin_cos();
        let in_disc =
            |x: f64, y: f64, side: f64| (x - side * half_way * cos - 0.3).hypot(y - side * half_way * sin) <= radius;
        let areas = split_areas(*CONNECTIVITIES.choose(rng).unwrap(), |x, y| in_disc(x, y, 1.0) || in_disc(x, y, -1.0));
        assert!(areas.len() == 2 && areas[0].abs_diff(areas[1]) < areas[0] / 8, "{areas:?}");
    });
}

#[test]
fn discs_ellipses_and_rods_stay_whole() {
    for_seeds(90, |rng| {
        let radius: f64 = rng.random_range(2.0..30.0);
        let stretch = *[1.0, 1.5, 3.0].choose(rng).unwrap();
        let rod = *[0.0, 0.0, 5.0].choose(rng).unwrap();
        let (sin, cos) = rng.random_range(0.0..7.0_f64).sin_cos();
        let areas = split_areas(Connectivity::Eight, |x, y| {
            let along = (x * cos + y * sin + 0.4).abs() - rod;
            (along.max(0.0) / stretch).hypot(y * cos - x * sin + 0.2) <= radius
        });
        assert_eq!(areas.len(), 1);
    });
}

#[test]
fn a_long_convex_shape_stays_whole_at_any_angle() {
    for_seeds(300, |rng| {
        let (length, width) = (rng.random_range(50.0..95.0), rng.random_range(2.0..14.0));
        let angle: f64 = if rng.random_bool(0.7) { rng.random_range(-0.1..0.1) } else { rng.random_range(0.0..7.0) };
        let ((sin, cos), power) = (angle.sin_cos(), *[2, 8].choose(rng).unwrap());
        let is_inside = |x: f64, y: f64| {
            ((x * cos + y * sin) / length).powi(power) + ((y * cos - x * sin + 0.2) / width).powi(power) <= 1.0
        };
        assert_eq!(split_areas(Connectivity::Eight, is_inside).len(), 1, "{length} {width} {angle}");
    });
}

#[test]
fn a_disc_is_parted_from_a_long_shape_that_stays_whole() {
    for_seeds(20, |rng| {
        let (sin, cos) = rng.random_range(-0.1..0.1_f64).sin_cos();
        let is_inside = |x: f64, y: f64| {
            let (along, across) = (x * cos + y * sin, y * cos - x * sin);
            (along / 70.0).powi(8) + (across / 8.0).powi(8) <= 1.0 || (along - 80.0).hypot(across) <= 10.5
        };
        assert_eq!(split_areas(Connectivity::Eight, is_inside).len(), 2);
    });
}
