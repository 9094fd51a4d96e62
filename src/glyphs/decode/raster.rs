//! A picture as its file holds it, and the way from there to one value a pixel.

use std::borrow::Cow;

use image::ColorType;
use image::metadata::Orientation;

use super::error::{Decoded, Error};
use crate::glyphs::grid::{Format, Grid};
use crate::glyphs::sample::{Kind, Spread};
use crate::memory::Claim;

/// The weights of Rec. 601 out of 2^16, as in OpenCV and Pillow.
const LUMA: [u32; 3] = [19_595, 38_470, 7471];

/// Which of a picture's values the ink is told by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Channel {
    /// Brightness, with the picture laid over white.
    #[default]
    Grey,
    /// Opacity, of which the most is dark.
    Alpha,
    /// What a mask or a label image stores: a level, a palette's index, or a number for each colour. Black and the
    /// wholly transparent are 0.
    Stored,
    /// [`Alpha`](Self::Alpha) if the border is mostly transparent, unless what is opaque is both dark and white, like
    /// outlines with a fill. Otherwise [`Grey`](Self::Grey).
    Auto,
}

/// What a pixel's first samples mean.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Colours {
    BlackIsZero,
    WhiteIsZero,
    Rgb,
    /// Brightness and two differences of colour, as in a JPEG.
    YCbCr,
    Cmyk,
    Palette(Vec<[u8; 3]>),
}

impl Colours {
    pub fn sample_count(&self) -> usize {
        match self {
            Self::BlackIsZero | Self::WhiteIsZero | Self::Palette(_) => 1,
            Self::Rgb | Self::YCbCr => 3,
            Self::Cmyk => 4,
        }
    }

    pub fn is_colour(&self) -> bool {
        !matches!(self, Self::BlackIsZero | Self::WhiteIsZero)
    }
}

/// Whether one more sample comes last, with the pixel's opacity.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Alpha {
    Opaque,
    Straight,
    /// The colours are already multiplied by it.
    Premultiplied,
}

/// What the bytes of a [`Raster`] mean.
#[derive(Clone, Debug)]
pub(super) struct Pixels {
    pub size: (u32, u32),
    pub format: Format,
    /// The least and the greatest value that a sample is meant to have.
    pub range: [f64; 2],
    pub colours: Colours,
    /// How many samples follow the colours, each a channel of its own.
    pub extras: usize,
    pub alpha: Alpha,
    /// Whether the format says so.
    pub has_black_ink: bool,
    pub orientation: Orientation,
}

pub(super) struct Raster<'a> {
    pub pixels: Pixels,
    /// Rows with no gap between them, and a pixel's samples together.
    pub data: Cow<'a, [u8]>,
    pub claim: Claim,
}

impl Pixels {
    pub fn of_image(size: (u32, u32), colour: ColorType, orientation: Orientation) -> Self {
        let kind = match colour.bytes_per_pixel() / colour.channel_count() {
            1 => Kind::U8,
            2 => Kind::U16,
            _ => Kind::F32,
        };
        Self {
            size,
            format: Format::Samples(kind),
            range: kind.full_range(),
            colours: if colour.has_color() { Colours::Rgb } else { Colours::BlackIsZero },
            alpha: if colour.has_alpha() { Alpha::Straight } else { Alpha::Opaque },
            extras: 0,
            has_black_ink: false,
            orientation,
        }
    }

    pub fn sample_count(&self) -> usize {
        self.colours.sample_count() + self.extras + usize::from(self.alpha != Alpha::Opaque)
    }

    /// A palette's are red, green and blue. Opacity is none.
    pub fn channel_count(&self) -> usize {
        self.extras + if matches!(self.colours, Colours::Palette(_)) { 3 } else { self.colours.sample_count() }
    }

    pub fn is_sideways(&self) -> bool {
        self.orientation.to_exif() > 4
    }

    pub fn upright_size(&self) -> (u32, u32) {
        if self.is_sideways() { (self.size.1, self.size.0) } else { self.size }
    }

    /// The most that a pixel takes on its way to one upright value: as it is stored, flattened and turned.
    pub fn peak_bytes(&self) -> u64 {
        let Format::Samples(kind) = self.format else { return 1 };
        let flat = if self.is_plain() { 0 } else { (4 * kind.bytes()).min(size_of::<f64>()) };
        let turned = if self.orientation == Orientation::NoTransforms { 0 } else { kind.bytes() };
        (self.sample_count() * kind.bytes() + flat + turned) as u64
    }

    /// One value for each pixel of the upright picture. It is `data` itself if that already is so.
    fn flattened<'a>(&self, data: Cow<'a, [u8]>, channel: Channel) -> Decoded<Grid<'a>> {
        let (data, format, shades) = match (channel, self.format) {
            (Channel::Alpha, _) if self.alpha == Alpha::Opaque => return Err(Error::Opaque),
            (_, Format::Samples(kind)) if !self.is_plain() => {
                let (data, kind, shades) = flatten(self, &data, kind, channel);
                (data.into(), Format::Samples(kind), shades)
            }
            _ => (data, self.format, self.shades()),
        };
        let (data, size) = upright(data, self, format.row_bytes(1));
        let mut grid = Grid::new(data, size, format.row_bytes(size.0), format).map_err(Error::unreadable)?;
        grid.shades = shades;
        Ok(grid)
    }

    fn is_plain(&self) -> bool {
        self.sample_count() == 1 && !self.colours.is_colour()
    }

    fn is_bytes(&self) -> bool {
        self.format == Format::Samples(Kind::U8) && self.range == [0.0, 255.0]
    }

    fn shades(&self) -> [f64; 2] {
        let [least, most] = self.range;
        if self.colours == Colours::WhiteIsZero { [most, least] } else { [least, most] }
    }

    /// From 0 to 1.
    pub fn opacity(&self, samples: &[f64]) -> f64 {
        let [least, most] = self.range;
        match self.alpha {
            Alpha::Opaque => 1.0,
            _ => (samples[samples.len() - 1] - least) / (most - least),
        }
    }

    /// The values of black and white in what [`colour`](Self::colour) gives.
    pub fn colour_shades(&self) -> [f64; 2] {
        if matches!(self.colours, Colours::Palette(_)) { [0.0, 255.0] } else { self.shades() }
    }

    /// Red, green and blue, whatever the opacity.
    fn colour(&self, samples: &[f64]) -> [f64; 3] {
        let [least, most] = self.range;
        match &self.colours {
            Colours::BlackIsZero | Colours::WhiteIsZero => [samples[0]; 3],
            Colours::Rgb => [samples[0], samples[1], samples[2]],
            Colours::YCbCr => {
                let [blue, red] = [1, 2].map(|at| samples[at] - (least + most + 1.0) / 2.0);
                let differences = [1.402 * red, -0.344_136 * blue - 0.714_136 * red, 1.772 * blue];
                differences.map(|difference| (samples[0] + difference).clamp(least, most))
            }
            Colours::Cmyk => [0, 1, 2].map(|ink| least + (most - samples[ink]) * (most - samples[3]) / (most - least)),
            Colours::Palette(palette) => palette.get(samples[0] as usize).unwrap_or(&[0; 3]).map(f64::from),
        }
    }

    fn over_white(&self, samples: &[f64]) -> [f64; 3] {
        let [black, white] = self.colour_shades();
        let opacity = self.opacity(samples);
        self.colour(samples).map(|value| match (self.alpha, &self.colours) {
            (Alpha::Opaque, _) => value,
            // No ink is already white.
            (Alpha::Premultiplied, Colours::WhiteIsZero | Colours::Cmyk) => value,
            (Alpha::Premultiplied, Colours::BlackIsZero | Colours::Rgb) => value + (white - black) * (1.0 - opacity),
            _ => value * opacity + white * (1.0 - opacity),
        })
    }

    pub fn brightness(&self, samples: &[f64]) -> f64 {
        match self.over_white(samples) {
            [red, green, blue] if red == green && green == blue => red,
            colour => colour.iter().zip(LUMA).map(|(value, weight)| value * f64::from(weight)).sum::<f64>() / 65_536.0,
        }
    }

    /// The same for two pixels only if they have the same colour.
    fn stored(&self, samples: &[f64]) -> f64 {
        match self.colours {
            _ if self.opacity(samples) == 0.0 => 0.0,
            Colours::Rgb | Colours::Cmyk => {
                self.colour(samples).iter().fold(0.0, |number, value| number * (self.range[1] + 1.0) + value)
            }
            _ => samples[0],
        }
    }
}

impl<'a> Raster<'a> {
    /// One value for each pixel of the upright picture, at the file's own depth.
    pub fn flattened(self, channel: Channel) -> Decoded<(Grid<'a>, Claim)> {
        let Self { pixels, data, claim } = self;
        Ok((pixels.flattened(data, channel)?, claim))
    }

    /// A copy of one channel's own values, whatever the opacity. That itself comes after the last channel.
    pub fn channel(&self, index: usize) -> Decoded<Raster<'static>> {
        let from = &self.pixels;
        let is_colour = index < from.channel_count() - from.extras;
        let is_ink = is_colour && matches!(from.colours, Colours::WhiteIsZero | Colours::Cmyk);
        let colours = if is_ink { Colours::WhiteIsZero } else { Colours::BlackIsZero };
        let mut pixels = Pixels { colours, extras: 0, alpha: Alpha::Opaque, ..*from };
        let claim = self.claim.memory().claim(u64::from(from.size.0) * u64::from(from.size.1) * pixels.peak_bytes())?;
        let data = match (from.format, &from.colours) {
            (Format::Bits { .. }, _) => self.data.to_vec(),
            (Format::Samples(kind), Colours::Palette(_) | Colours::YCbCr) if is_colour => {
                let out = if from.colours == Colours::YCbCr { kind } else { Kind::U8 };
                (pixels.format, pixels.range) = (Format::Samples(out), from.colour_shades());
                map_pixels(from, &self.data, kind, out, &|samples| from.colour(samples)[index])
            }
            (Format::Samples(kind), colours) => {
                let sample = if matches!(colours, Colours::Palette(_)) { index - 2 } else { index };
                one_sample(&self.data, kind, sample, from.sample_count())
            }
        };
        Ok(Raster { pixels, data: data.into(), claim })
    }

    /// Red, green and blue bytes of the upright picture, to look at. Deep values are stretched over the range in use.
    pub fn preview(&mut self) -> Decoded<Vec<u8>> {
        let pixels = &self.pixels;
        let (width, height) = (pixels.size.0 as usize, pixels.size.1 as usize);
        // As stored, and turned.
        self.claim.add(2 * 3 * (width * height) as u64)?;
        let row_samples = width * pixels.sample_count();
        let mut shades = pixels.colour_shades();
        if let Format::Samples(kind) = pixels.format
            && kind != Kind::U8
            && pixels.alpha == Alpha::Opaque
            && let Spread { least, most, .. } = kind.spread(&self.data)
            && least < most
            && !matches!(pixels.colours, Colours::Cmyk | Colours::Palette(_))
        {
            shades = if pixels.colours == Colours::WhiteIsZero { [most, least] } else { [least, most] };
        }
        let [black, white] = shades;
        let mut shown = Vec::with_capacity(3 * width * height);
        let mut values = Vec::new();
        for row in self.data.chunks(pixels.format.row_bytes(row_samples)) {
            pixels.format.read(row, row_samples, &mut values);
            let colours = values.chunks(pixels.sample_count()).flat_map(|samples| pixels.over_white(samples));
            shown.extend(colours.map(|value| (255.0 * (value - black) / (white - black) + 0.5) as u8));
        }
        Ok(upright(shown.into(), pixels, 3).0.into_owned())
    }
}

/// One of each pixel's `count` samples.
fn one_sample(data: &[u8], kind: Kind, sample: usize, count: usize) -> Vec<u8> {
    fn pick<const N: usize>(data: &[u8], sample: usize, count: usize) -> Vec<u8> {
        data.as_chunks::<N>().0.chunks_exact(count).map(|pixel| pixel[sample]).collect::<Vec<_>>().into_flattened()
    }
    match kind.bytes() {
        1 => pick::<1>(data, sample, count),
        2 => pick::<2>(data, sample, count),
        4 => pick::<4>(data, sample, count),
        _ => pick::<8>(data, sample, count),
    }
}

/// A value of the kind `out` for each pixel, from its samples.
fn map_pixels(pixels: &Pixels, data: &[u8], kind: Kind, out: Kind, value: &dyn Fn(&[f64]) -> f64) -> Vec<u8> {
    const BATCH: usize = 4096;
    let pixel_bytes = pixels.sample_count() * kind.bytes();
    if pixel_bytes == 1 && out.bytes() == 1 && data.len() > 256 {
        // As with a palette, each byte's value need be worked out only once.
        let table = map_pixels(pixels, &Vec::from_iter(0..=u8::MAX), kind, out, value);
        return data.iter().map(|&byte| table[usize::from(byte)]).collect();
    }
    let mut flat = vec![0; data.len() / pixel_bytes * out.bytes()];
    let (mut samples, mut values) = (Vec::new(), Vec::new());
    for (batch, flat) in data.chunks(BATCH * pixel_bytes).zip(flat.chunks_mut(BATCH * out.bytes())) {
        kind.read(batch, &mut samples);
        values.clear();
        values.extend(samples.chunks(pixels.sample_count()).map(value));
        out.write(&values, flat);
    }
    flat
}

/// The values, their type, and those of black and white.
fn flatten(pixels: &Pixels, data: &[u8], kind: Kind, channel: Channel) -> (Vec<u8>, Kind, [f64; 2]) {
    let each = |out: Kind, value: &dyn Fn(&[f64]) -> f64| map_pixels(pixels, data, kind, out, value);
    let [least, most] = pixels.range;
    match channel {
        Channel::Grey | Channel::Auto | Channel::Stored
            if pixels.colours == Colours::YCbCr && pixels.alpha == Alpha::Opaque =>
        {
            (one_sample(data, kind, 0, pixels.sample_count()), kind, pixels.range)
        }
        Channel::Alpha => (each(kind, &|samples| samples[samples.len() - 1]), kind, [most, least]),
        Channel::Stored => {
            let out = match pixels.colours.sample_count() {
                1 => kind,
                _ if kind == Kind::U8 && pixels.colours == Colours::Rgb => Kind::U32,
                _ => Kind::F64,
            };
            (each(out, &|samples| pixels.stored(samples)), out, pixels.range)
        }
        Channel::Grey | Channel::Auto => {
            let out = if matches!(pixels.colours, Colours::Palette(_)) { Kind::U8 } else { kind };
            let flat = grey_bytes(pixels, data).unwrap_or_else(|| each(out, &|samples| pixels.brightness(samples)));
            (flat, out, pixels.colour_shades())
        }
    }
}

/// The brightness of the commonest kinds of picture, in whole numbers for speed.
fn grey_bytes(pixels: &Pixels, data: &[u8]) -> Option<Vec<u8>> {
    fn map<const N: usize>(samples: &[u8], level: impl Fn([u32; N]) -> u32) -> Vec<u8> {
        samples.as_chunks::<N>().0.iter().map(|pixel| level(pixel.map(u32::from)) as u8).collect()
    }
    let grey = |r: u32, g: u32, b: u32| (LUMA[0] * r + LUMA[1] * g + LUMA[2] * b + 32_768) >> 16;
    let over_white = |level: u32, alpha: u32| (level * alpha + 255 * (255 - alpha) + 127) / 255;
    match (&pixels.colours, pixels.alpha) {
        _ if pixels.extras > 0 => None,
        (Colours::Palette(palette), Alpha::Opaque) if pixels.format == Format::Samples(Kind::U8) => {
            let colour = |index| palette.get(index).unwrap_or(&[0; 3]).map(u32::from);
            let levels: [u32; 256] = std::array::from_fn(colour).map(|[r, g, b]| grey(r, g, b));
            Some(map(data, |[index]| levels[index as usize]))
        }
        _ if !pixels.is_bytes() => None,
        (Colours::BlackIsZero, Alpha::Straight) => Some(map(data, |[level, alpha]| over_white(level, alpha))),
        (Colours::Rgb, Alpha::Opaque) => Some(map(data, |[r, g, b]| grey(r, g, b))),
        (Colours::Rgb, Alpha::Straight) => Some(map(data, |[r, g, b, alpha]| over_white(grey(r, g, b), alpha))),
        _ => None,
    }
}

/// Turns pixels of `bytes` each as the file says, and gives the new size.
fn upright<'a>(data: Cow<'a, [u8]>, pixels: &Pixels, bytes: usize) -> (Cow<'a, [u8]>, (usize, usize)) {
    fn turned<const N: usize>(data: &[u8], pixels: &Pixels) -> (Cow<'static, [u8]>, (usize, usize)) {
        let (width, height) = (pixels.size.0 as isize, pixels.size.1 as isize);
        let (right, bottom) = (width - 1, (height - 1) * width);
        // Where the upright picture's first pixel is stored, and the steps to its right and down.
        let (first, across, down) = match pixels.orientation {
            Orientation::NoTransforms => (0, 1, width),
            Orientation::FlipHorizontal => (right, -1, width),
            Orientation::FlipVertical => (bottom, 1, -width),
            Orientation::Rotate180 => (bottom + right, -1, -width),
            Orientation::Rotate90 => (bottom, -width, 1),
            Orientation::Rotate270 => (right, width, -1),
            Orientation::Rotate90FlipH => (0, width, 1),
            Orientation::Rotate270FlipH => (bottom + right, -width, -1),
        };
        let (width, height) = if pixels.is_sideways() { (height, width) } else { (width, height) };
        let stored = data.as_chunks::<N>().0;
        let mut out = Vec::with_capacity(stored.len());
        for y in 0..height {
            out.extend((0..width).map(|x| stored[(first + y * down + x * across) as usize]));
        }
        (out.into_flattened().into(), (width as usize, height as usize))
    }
    match bytes {
        _ if pixels.orientation == Orientation::NoTransforms => {
            (data, (pixels.size.0 as usize, pixels.size.1 as usize))
        }
        1 => turned::<1>(&data, pixels),
        2 => turned::<2>(&data, pixels),
        3 => turned::<3>(&data, pixels),
        4 => turned::<4>(&data, pixels),
        _ => turned::<8>(&data, pixels),
    }
}
