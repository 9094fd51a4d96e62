//! Thresholds on every type of sample.

use super::*;
use crate::glyphs::label::row_words;

fn ink_of(bitmap: &Bitmap, level: fearless_simd::Level) -> Vec<bool> {
    let width = bitmap.size().0;
    let mut words = vec![!0; row_words(width)];
    bitmap.pack(level, 0, &mut words);
    assert_eq!(words[width / 64] >> (width % 64), 0);
    (0..width).map(|x| words[x / 64] >> (x % 64) & 1 == 1).collect()
}

fn packs_as_it_compares<T: Sample>(rng: &mut impl Rng) {
    let mut row = vec![T::zeroed(); rng.random_range(1..200)];
    rng.fill(bytemuck::cast_slice_mut::<T, u8>(&mut row));
    for special in [T::LEAST, T::MOST, T::zeroed()] {
        *row.choose_mut(rng).unwrap() = special;
    }
    let near = row.choose(rng).unwrap().to_f64();
    let cut = if T::KIND.is_float() { near } else { near + [0.0, 0.0, 0.5, 1.0, -1.0].choose(rng).unwrap() };
    let bitmap = Bitmap::samples(&row, row.len(), 1, row.len()).unwrap();
    let plain = |is_ink: &dyn Fn(f64) -> bool| row.iter().map(|value| is_ink(value.to_f64())).collect::<Vec<_>>();
    for level in simd_levels() {
        let found = |ink| ink_of(&bitmap.clone().with_level(ink, cut), level);
        assert_eq!(found(Ink::Dark), plain(&|value| value < cut));
        assert_eq!(found(Ink::Light), plain(&|value| value >= cut));
        assert_eq!(found(Ink::NonZero), plain(&|value| value != 0.0 && !value.is_nan()));
    }
}

#[test]
fn every_type_packs_as_it_compares() {
    for_seeds(100, |rng| {
        packs_as_it_compares::<u8>(rng);
        packs_as_it_compares::<i8>(rng);
        packs_as_it_compares::<u16>(rng);
        packs_as_it_compares::<i16>(rng);
        packs_as_it_compares::<u32>(rng);
        packs_as_it_compares::<i32>(rng);
        packs_as_it_compares::<u64>(rng);
        packs_as_it_compares::<i64>(rng);
        packs_as_it_compares::<f32>(rng);
        packs_as_it_compares::<f64>(rng);
    });
}

#[test]
fn a_threshold_of_255_cuts_deep_values_where_they_round() {
    let all: Vec<u16> = (0..=u16::MAX).collect();
    for grey in [0, 1, 127, 128, 255] {
        let bitmap =
            Bitmap::samples(&all, all.len(), 1, all.len()).unwrap().with_ink(Ink::Dark, Threshold::Fixed(grey));
        let expected: Vec<bool> = all.iter().map(|&value| (f64::from(value) / 257.0).round() < grey.into()).collect();
        assert!(ink_of(&bitmap, fearless_simd::Level::new()) == expected, "{grey}");
    }
}

/// The variance that is left within the two sides of a cut.
fn unexplained(values: &[f64], cut: f64) -> f64 {
    let (low, high): (Vec<f64>, Vec<f64>) = values.iter().partition(|&&value| value < cut);
    let squares = |side: &[f64]| {
        let mean = side.iter().sum::<f64>() / side.len() as f64;
        side.iter().map(|value| (value - mean).powi(2)).sum::<f64>()
    };
    squares(&low) + squares(&high)
}

fn otsu_is_the_best_cut<T: Sample>(rng: &mut impl Rng, least: f64, span: f64) {
    let row: Vec<T> = (0..40).map(|_| T::from_f64(least + span * rng.random::<f64>().powi(2))).collect();
    let values: Vec<f64> = row.iter().map(|value| value.to_f64()).collect();
    let bitmap = Bitmap::samples(&row, 8, 5, 8).unwrap().with_ink(Ink::Light, Threshold::Otsu);
    let best = values.iter().map(|&cut| unexplained(&values, cut)).fold(f64::INFINITY, f64::min);
    assert!(unexplained(&values, bitmap.level().unwrap()) <= best * 1.0001);
}

#[test]
fn otsu_is_the_best_cut_at_any_depth() {
    for_seeds(20, |rng| {
        otsu_is_the_best_cut::<u8>(rng, 3.0, 200.0);
        otsu_is_the_best_cut::<u16>(rng, 100.0, 30.0);
        otsu_is_the_best_cut::<i16>(rng, -32_768.0, 65_535.0);
        otsu_is_the_best_cut::<i32>(rng, -2e9, 4e9);
        otsu_is_the_best_cut::<f32>(rng, -1e-6, 1e-5);
    });
}

#[test]
fn values_that_are_not_finite_do_not_move_a_threshold() {
    let row = [f32::NAN, 10.0, 200.0, f32::NEG_INFINITY, 210.0, 11.0];
    let bitmap = Bitmap::samples(&row, 6, 1, 6).unwrap().with_ink(Ink::Light, Threshold::Otsu);
    assert_eq!(ink_of(&bitmap, fearless_simd::Level::new()), [false, false, true, false, true, false]);
    assert_eq!(bitmap.range(), Some([10.0, 210.0]));
}
