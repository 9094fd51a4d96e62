//! The automatic ink and threshold, on made-up pictures of each kind.

use super::*;

const WIDTH: usize = 150;
const HEIGHT: usize = 100;

/// Up to twelve discs or rings with soft edges, each a little off its place on a grid.
struct Discs {
    centres: Vec<(f64, f64)>,
    radius: f64,
    hole: f64,
}

impl Discs {
    fn new(count: usize, radius: f64, rng: &mut impl Rng) -> Self {
        let mut places: Vec<usize> = (0..12).collect();
        places.shuffle(rng);
        let mut near = |step: usize, pitch: f64| 18.0 + pitch * step as f64 + rng.random_range(-2.0..2.0);
        Self {
            centres: places[..count].iter().map(|at| (near(at % 4, 38.0), near(at / 4, 32.0))).collect(),
            radius,
            hole: -9.0,
        }
    }

    /// How much of the pixel the disc with this index covers.
    fn one(&self, index: usize, x: f64, y: f64) -> f64 {
        let distance = (x - self.centres[index].0).hypot(y - self.centres[index].1);
        (0.5 + (self.radius - distance).min(distance - self.hole) / 2.0).clamp(0.0, 1.0)
    }

    fn all(&self, x: f64, y: f64) -> f64 {
        (0..self.centres.len()).map(|index| self.one(index, x, y)).sum()
    }
}

fn painted(noise: f64, rng: &mut impl Rng, value: impl Fn(f64, f64) -> f64) -> Vec<f64> {
    let mut normal = || (0..12).map(|_| rng.random::<f64>()).sum::<f64>() - 6.0;
    (0..WIDTH * HEIGHT).map(|at| value((at % WIDTH) as f64, (at / WIDTH) as f64) + noise * normal()).collect()
}

fn automatic<T: Sample>(values: &[T]) -> Bitmap<'_> {
    Bitmap::samples(values, WIDTH, HEIGHT, WIDTH).unwrap().with_ink(Ink::Auto, Threshold::Auto)
}

fn counts<T: Sample>(values: &[T], options: Options) -> (u64, u64) {
    let found = scan(&automatic(values), options);
    (found.shape_count, found.hole_count)
}

fn shorts(values: &[f64]) -> Vec<u16> {
    values.iter().map(|value| value.round() as u16).collect()
}

fn bytes(values: &[f64]) -> Vec<u8> {
    values.iter().map(|value| value.round() as u8).collect()
}

fn glow(x: f64, y: f64) -> f64 {
    (-((x - 60.0).powi(2) + (y - 40.0).powi(2)) / 3000.0).exp()
}

#[test]
fn a_microscopes_objects_are_found_whatever_their_range_and_noise() {
    for_seeds(4, |rng| {
        let plain = Options::default();
        let three = Discs::new(3, 9.0, rng);
        let mut cells = painted(15.0, rng, |x, y| 200.0 + 600.0 * three.all(x, y));
        let floats: Vec<f32> = cells.iter().map(|&value| (value * 1e-9 - 3e-6) as f32).collect();
        assert_eq!(counts(&floats, plain), (3, 0), "floats");
        cells[rng.random_range(0..WIDTH * HEIGHT)] = 65_535.0;
        assert_eq!(counts(&shorts(&cells), plain), (3, 0), "a hot pixel");
        cells[0] = f64::NAN;
        assert_eq!(counts(&cells, plain), (3, 0), "a pixel that is no number");

        let unequal = painted(20.0, rng, |x, y| 300.0 + 600.0 * three.all(x, y) + 45_000.0 * three.one(0, x, y));
        for split in [false, true] {
            assert_eq!(counts(&shorts(&unequal), Options { split, ..plain }), (3, 0), "one bright cell");
        }
        let seven = Discs::new(7, 9.0, rng);
        assert_eq!(counts(&shorts(&painted(16.0, rng, |x, y| 100.0 + 55.0 * seven.all(x, y))), plain), (7, 0), "faint");
        assert_eq!(counts(&shorts(&painted(20.0, rng, |_, _| 300.0)), plain), (0, 0), "only noise");
    });
}

#[test]
fn uneven_light_is_no_object_and_real_holes_stay() {
    for_seeds(4, |rng| {
        let plain = Options::default();
        let lamp = |x: f64| 90.0 + x;
        let twelve = Discs::new(12, 5.0, rng);
        let uneven = bytes(&painted(3.0, rng, |x, y| lamp(x) * (1.0 - 0.5 * twelve.all(x, y))));
        assert_eq!(counts(&uneven, plain), (12, 0), "a slope");
        let four = Discs::new(4, 4.0, rng);
        let spots = bytes(&painted(2.0, rng, |x, y| 20.0 + 110.0 * glow(x, y) + 60.0 * four.all(x, y)));
        assert_eq!(counts(&spots, plain), (4, 0), "spots on a glow");
        assert_eq!(counts(&bytes(&painted(3.0, rng, |x, y| 20.0 + 110.0 * glow(x, y))), plain), (0, 0), "only a glow");
        let rings = Discs { hole: 5.0, ..Discs::new(6, 10.0, rng) };
        let washers = bytes(&painted(3.0, rng, |x, y| lamp(x) * (1.0 - 0.6 * rings.all(x, y))));
        assert_eq!(counts(&washers, plain), (6, 6), "washers");
    });
}

#[test]
fn splitting_a_photo_parts_touching_objects_and_fills_specks() {
    for_seeds(4, |rng| {
        let mut discs = Discs::new(0, 11.0, rng);
        discs.centres = vec![(25.0, 25.0), (44.0, 28.0), (100.0, 30.0), (40.0, 72.0), (110.0, 70.0)];
        let speck = |x: f64, y: f64| f64::from((x - 100.0).hypot(y - 30.0) > 2.5);
        let cells = shorts(&painted(10.0, rng, |x, y| 100.0 + 500.0 * discs.all(x, y).min(speck(x, y))));
        assert_eq!(counts(&cells, Options::default()), (4, 1));
        assert_eq!(counts(&cells, Options { split: true, ..Options::default() }), (5, 0));
    });
}

#[test]
fn splitting_a_photo_leaves_a_disc_with_a_dim_streak_whole() {
    for_seeds(4, |rng| {
        let discs = Discs { centres: vec![(30.0, 50.0), (75.0, 50.0), (120.0, 50.0)], ..Discs::new(0, 20.0, rng) };
        let streak = |x: f64, y: f64| if (x - 75.0).abs() < 2.5 && (y - 50.0).abs() < 17.0 { 0.55 } else { 1.0 };
        let coins = shorts(&painted(5.0, rng, |x, y| 100.0 + 500.0 * discs.all(x, y) * streak(x, y)));
        assert_eq!(counts(&coins, Options { split: true, ..Options::default() }), (3, 0));
    });
}

#[test]
fn two_levels_keep_their_exact_pixels() {
    for_seeds(30, |rng| {
        let density = *[0.0005, 0.3].choose(rng).unwrap();
        let is_ink: Vec<bool> = (0..WIDTH * HEIGHT).map(|_| rng.random_bool(density)).collect();
        let [paper, ink]: [u16; 2] = *[[0, 1], [0, 255], [255, 0], [100, 101], [65_535, 9]].choose(rng).unwrap();
        let values: Vec<u16> = is_ink.iter().map(|&is_ink| if is_ink { ink } else { paper }).collect();
        let labels = scan_with_labels(&automatic(&values), Options::default()).1;
        assert!(labels.iter().map(|&label| label != 0).eq(is_ink));
    });
}

#[test]
fn smoothed_drawings_and_scanned_pages_are_cut_at_one_level() {
    for_seeds(6, |rng| {
        let strokes = Discs { hole: rng.random_range(2.0..6.5), ..Discs::new(9, 8.0, rng) };
        for (paper, ink, noise) in [(255.0, 0.0, 0.0), (0.0, 255.0, 0.0), (230.0, 30.0, 4.0)] {
            let page = bytes(&painted(noise, rng, |x, y| paper + (ink - paper) * strokes.all(x, y)));
            let found = scan(&automatic(&page), Options::default());
            assert_eq!((found.level, found.shape_count, found.hole_count), (Some(128.0), 9, 9), "{paper} {ink}");
        }
    });
}

#[test]
fn flat_patches_are_labels_on_zero_and_tints_on_other_paper() {
    let patches = |paper: u16, values: [u16; 4], gap: usize| -> Vec<u16> {
        let pixel = |x: usize, y: usize| values.get(x / 25).filter(|_| (30..60).contains(&y) && x % 25 >= gap).copied();
        (0..WIDTH * HEIGHT).map(|at| pixel(at % WIDTH, at / WIDTH).unwrap_or(paper)).collect()
    };
    assert_eq!(counts(&patches(0, [7, 12, 40, 300], 0), Options::default()), (4, 0));
    assert_eq!(counts(&patches(50, [200, 900, 1600, 60_000], 5), Options::default()), (4, 0));
    for blank in [0, 200, 65_535] {
        assert_eq!(counts(&patches(blank, [blank; 4], 0), Options::default()), (0, 0));
    }
}

#[test]
fn no_picture_is_too_small_or_too_strange() {
    for_seeds(200, |rng| {
        let [width, height] = [(); 2].map(|()| *[1, 2, 3, 15, 16, 17, 40, 300].choose(rng).unwrap());
        let odd = [0.0, 1.0, -3.5, f64::NAN, f64::INFINITY, f64::MAX, f64::MIN, 1e-310];
        let share = *[0.0, 0.01, 1.0].choose(rng).unwrap();
        let values: Vec<f64> = (0..width * height.min(40))
            .map(|_| if rng.random_bool(share) { *odd.choose(rng).unwrap() } else { rng.random() })
            .collect();
        let bitmap =
            Bitmap::samples(&values, width, height.min(40), width).unwrap().with_ink(Ink::Auto, Threshold::Auto);
        let (found, labels) = scan_with_labels(&bitmap, Options { split: rng.random(), ..Options::default() });
        assert_eq!(u64::from(*labels.iter().max().unwrap()), found.shape_count);
    });
}
