//! From the planes of a page to the values that are wanted of it.

use super::channels::Channels;
use super::error::{Decoded, Error};
use super::page::Calibration;
use super::raster::{Alpha, Raster};
use super::{Channel, ChannelChoice, Page, PageChannel, cutout};
use crate::memory::Claim;

/// Reads a plane by its index. Its extra samples may be left out if the flag is not set.
pub(super) type ReadPlane<'r, 'a> = &'r mut dyn FnMut(usize, bool) -> Decoded<Raster<'a>>;

/// A page, and the claims on its memory.
pub(super) type Claimed<'a> = (Page<'a>, Vec<Claim>);

#[derive(Clone, Copy)]
pub(super) struct Wanted<'a> {
    pub channel: Channel,
    pub choice: Option<&'a ChannelChoice>,
    pub with_channels: bool,
    pub with_preview: bool,
}

impl Wanted<'_> {
    pub fn of_raster(self, raster: Raster) -> Decoded<Claimed> {
        let pixels = raster.pixels.clone();
        let mut raster = Some(raster);
        let channels = Channels { pixels: &pixels, planes: &[true], names: &[] };
        self.of_planes(&channels, &mut |_, _| Ok(raster.take().expect("each plane is read once")))
    }

    /// Reads only the planes that are needed.
    pub fn of_planes<'a>(self, channels: &Channels, read: ReadPlane<'_, 'a>) -> Decoded<Claimed<'a>> {
        let chosen = self.choice.map(|choice| channels.find(choice)).transpose()?;
        let index = chosen.unwrap_or(channels.first());
        let (own_plane, own_sample) = channels.place(index);
        // Where a set of files has one for each channel, there are no others to measure.
        let held = channels.planes.iter().filter(|&&is_here| is_here).count() * channels.pixels.channel_count();
        let is_opacity = index == channels.count();
        let with_channels = self.with_channels && (held > 1 || is_opacity);
        let mut own = read(own_plane, with_channels || own_sample > 0)?;

        let (mut grids, mut claims) = (Vec::new(), Vec::new());
        for plane in (0..channels.planes.len()).filter(|_| with_channels) {
            let other = (plane != own_plane).then(|| read(plane, true)).transpose()?;
            let raster = other.as_ref().unwrap_or(&own);
            if raster.pixels.upright_size() != own.pixels.upright_size()
                || raster.pixels.channel_count() != own.pixels.channel_count()
            {
                return Err(Error::unsupported("channels of different sizes in one page", "all alike"));
            }
            for sample in 0..raster.pixels.channel_count() + usize::from(is_opacity) {
                let (grid, claim) = raster.channel(sample)?.flattened(Channel::Grey)?;
                grids.push(grid);
                claims.push(claim);
            }
        }

        let pixels = &own.pixels;
        let is_one_of_several = match chosen {
            Some(_) => self.channel != Channel::Alpha && (pixels.channel_count() > 1 || is_opacity),
            None => pixels.extras > 0 && !pixels.colours.is_colour() && pixels.alpha == Alpha::Opaque,
        };
        if is_one_of_several {
            own = own.channel(own_sample)?;
        }
        let values = match self.channel {
            Channel::Auto if cutout::is_cutout(&own) => Channel::Alpha,
            Channel::Auto => Channel::Grey,
            asked => asked,
        };
        let is_from_colours = values != Channel::Alpha && own.pixels.colours.is_colour();
        let channel = match values {
            Channel::Grey if is_from_colours => Some(PageChannel::Grey),
            _ if is_from_colours || values == Channel::Alpha => None,
            _ => (channels.count() > 1 || is_opacity).then(|| channels.describe(index)),
        };
        let has_black_ink = own.pixels.has_black_ink;
        let preview = self.with_preview.then(|| own.preview()).transpose()?;
        let (grid, claim) = own.flattened(values)?;
        claims.push(claim);
        let page = Page {
            grid,
            channels: grids,
            channel,
            values,
            has_black_ink,
            is_from_colours,
            number: None,
            position: None,
            calibration: Calibration::Unstated,
            preview,
        };
        Ok((page, claims))
    }
}
