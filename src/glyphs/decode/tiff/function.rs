//! ImageJ's calibration functions, which turn stored values of 8 or 16 bits into measured ones.

use crate::glyphs::decode::error::{Decoded, Error};
use crate::glyphs::decode::raster::{Colours, Raster};
use crate::glyphs::grid::Format;
use crate::glyphs::sample::{Kind, Spread};

const LINE: u32 = 0;
const OPTICAL_DENSITY: u32 = 21;
/// The line by which ImageJ holds signed values.
const SIGNED: [f64; 2] = [-32_768.0, 1.0];

/// Of the coefficients and a stored value.
type Curve = fn([f64; 5], f64) -> f64;

pub(super) struct Function {
    code: u32,
    curve: Curve,
    coefficients: [f64; 5],
    is_clipped_at_zero: bool,
}

/// The curve of one of ImageJ's codes, and how many coefficients it has.
fn curve(code: u32) -> Option<(Curve, usize)> {
    Some(match code {
        LINE => (|[a, b, ..], x| a + b * x, 2),
        1 => (|[a, b, c, ..], x| a + x * (b + x * c), 3),
        2 => (|[a, b, c, d, _], x| a + x * (b + x * (c + x * d)), 4),
        3 => (|[a, b, c, d, e], x| a + x * (b + x * (c + x * (d + x * e))), 5),
        4 => (|[a, b, ..], x| a * (b * x).exp(), 2),
        5 => (|[a, b, ..], x| a * x.powf(b), 2),
        6 => (|[a, b, ..], x| a * if x == 0.0 { -1000.0 } else { (b * x).ln() }, 2),
        // Rodbard's.
        7 => (|[a, b, c, d, _], x| d + (a - d) / (1.0 + (x / c).powf(b)), 4),
        // The gamma variate.
        8 => (|[a, b, c, d, _], x| if x <= a { 0.0 } else { b * (x - a).powf(c) * ((a - x) / d).exp() }, 4),
        9 => (|[a, b, c, ..], x| if x <= c { f64::NAN } else { a + b * (x - c).ln() }, 3),
        // Rodbard's, inverted.
        10 => (|[a, b, c, d, _], x| if (a..d).contains(&x) { c * ((x - a) / (d - x)).powf(1.0 / b) } else { 0.0 }, 4),
        11 => (|[a, b, c, ..], x| a * (-b * x).exp() + c, 3),
        12 => (|[a, b, c, d, _], x| a + (b - a) * (-0.5 * ((x - c) / d).powi(2)).exp(), 4),
        13 => (|[a, b, c, ..], x| a * (1.0 - (-b * x).exp()) + c, 3),
        OPTICAL_DENSITY => (|_, x| (255.0 / x.max(0.5)).log10(), 0),
        _ => return None,
    })
}

impl Function {
    /// `None` for what ImageJ itself passes over.
    pub fn new(code: u32, given: &[f64], is_clipped_at_zero: bool) -> Decoded<Option<Self>> {
        let Some((curve, count)) = curve(code).filter(|&(_, count)| count == 0 || given.len() >= 2) else {
            return Ok(None);
        };
        if given.len() < count {
            let found = format_args!("{} coefficients in ImageJ's calibration function", given.len());
            return Err(Error::unsupported(found, &count.to_string()));
        }
        let coefficients = std::array::from_fn(|index| given.get(index).copied().unwrap_or(0.0));
        Ok(Some(Self { code, curve, coefficients, is_clipped_at_zero }))
    }

    /// Leaves alone what ImageJ does not calibrate. Optical density is that of the picture as it is shown.
    pub fn apply(&self, raster: &mut Raster, is_shown_inverted: bool) -> Decoded<()> {
        let (kind, most) = match raster.pixels.format {
            _ if raster.pixels.sample_count() > 1 => return Ok(()),
            Format::Samples(Kind::U8) => (Kind::U8, u8::MAX.into()),
            Format::Samples(Kind::U16) if self.code != OPTICAL_DENSITY => (Kind::U16, u16::MAX),
            _ => return Ok(()),
        };
        let value = |stored: u16| {
            let stored = if self.code == OPTICAL_DENSITY && is_shown_inverted { most - stored } else { stored };
            let value = (self.curve)(self.coefficients, stored.into());
            if self.is_clipped_at_zero && value < 0.0 { 0.0 } else { value }
        };
        let table: Vec<f32> = (0..=most).map(|stored| value(stored) as f32).collect();
        let is_signed = self.code == LINE && self.coefficients[..2] == SIGNED;
        let out = if is_signed { Kind::I16 } else { Kind::F32 };
        let count = raster.data.len() / kind.bytes();
        // Twice, for turning it upright.
        raster.claim.add(2 * (count * out.bytes()) as u64)?;
        let mut data = vec![0; count * out.bytes()];
        let mut values = Vec::new();
        for (stored, measured) in raster.data.chunks(4096 * kind.bytes()).zip(data.chunks_mut(4096 * out.bytes())) {
            kind.read(stored, &mut values);
            values.iter_mut().for_each(|value| *value = table[*value as usize].into());
            out.write(&values, measured);
        }
        raster.data = data.into();

        let Spread { least, most, .. } = Kind::F32.spread(bytemuck::cast_slice(&table));
        let pixels = &mut raster.pixels;
        pixels.format = Format::Samples(out);
        pixels.range = if least < most { [least, most] } else { out.full_range() };
        // What is stored as black stays black, even if it measures more.
        let mut finite = table.iter().filter(|value| value.is_finite());
        pixels.colours = if finite.next() > finite.next_back() { Colours::WhiteIsZero } else { Colours::BlackIsZero };
        Ok(())
    }
}
