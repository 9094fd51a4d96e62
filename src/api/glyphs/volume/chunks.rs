//! The steps of scanning a volume whose chunks lie on several machines. Whoever holds them schedules the steps.

use super::recipe::Recipe;
use super::report::VolumeScan;
use crate::api::glyphs::Scan;
use crate::api::{Error, Reply};
use crate::glyphs::decode::{self, Array, Channel, Reading};
use crate::glyphs::volume::{self, Joiner, Numbering, Sampler, Slab, Slice};

/// A request, and how its volume is cut.
///
/// Each chunk is [`cut`](Self::cut) into tiles of runs where it lies. The tiles at one depth are put together by
/// [`Slice::tiled`], and make a [`slab`](Self::slab). Only the slabs need to meet, to be [`joined`](Self::joined).
#[derive(Debug)]
#[non_exhaustive]
pub struct Chunks {
    request: Scan,
    /// What every step must be given.
    pub recipe: Recipe,
}

fn with_page<T>(
    array: &Array,
    reading: &Reading,
    take: impl FnOnce(&decode::Page) -> Result<T, Error>,
) -> Result<T, Error> {
    let (page, _claims) = array.page(reading.channel, reading.choice, reading.with_channels, reading.limits)?;
    take(&page)
}

impl Chunks {
    /// Starts from the volume's first slice.
    ///
    /// # Errors
    /// If the settings conflict, or the slice is no picture.
    pub fn start(request: Scan, first: &Array) -> Result<Self, Error> {
        request.check()?;
        if request.crop.is_some() {
            return Err(Error::setting("crop", "chunks cannot be cropped; take that part of the array instead"));
        }
        let recipe = with_page(first, &request.slice_reading(None, &request.limits), |page| Ok(request.recipe(page)))?;
        Ok(Self { request, recipe })
    }

    /// For a later step.
    pub fn new(request: Scan, recipe: Recipe) -> Self {
        Self { request, recipe }
    }

    fn reading(&self) -> Reading<'_> {
        self.request.slice_reading(Some(&self.recipe), &self.request.limits)
    }

    /// How telling each whole slice is, for [`Sampler::chosen`]. Only a recipe that is not settled needs this.
    ///
    /// # Errors
    /// Here and below: if an array is no picture, or the work does not fit in memory.
    pub fn interests(&self, slices: &[Array]) -> Result<Vec<[f64; 3]>, Error> {
        slices
            .iter()
            .map(|slice| with_page(slice, &self.reading(), |page| Ok(Sampler::interest(&page.bitmap()))))
            .collect()
    }

    /// The recipe that the chosen slices settle.
    pub fn settled(&self, chosen: &[Array]) -> Result<Recipe, Error> {
        let mut sampler = Sampler::default();
        for slice in chosen {
            with_page(slice, &self.reading(), |page| {
                sampler.push(&page.bitmap());
                Ok(())
            })?;
        }
        self.request.settled(&self.recipe, &sampler, &self.request.limits)
    }

    /// A tile for each slice of a chunk.
    ///
    /// # Panics
    /// If the recipe is not settled.
    pub fn cut(&self, chunk: &[Array]) -> Result<Vec<Slice>, Error> {
        let cut = self.recipe.settled_cut();
        chunk.iter().map(|slice| with_page(slice, &self.reading(), |page| Ok(cut.slice(&page.bitmap())))).collect()
    }

    /// Whether all the slices must meet to be [`reshape`](Self::reshape)d, before any are sampled.
    pub fn reshapes(&self) -> bool {
        self.request.reshapes()
    }

    /// Fills and splits.
    pub fn reshape(&self, slices: &mut [Slice]) -> Result<(), Error> {
        let scale = self.request.scale.clone().unwrap_or_default();
        Ok(volume::reshape(slices, &self.request.options(), &scale, &self.request.limits.memory)?)
    }

    /// Whether tiles must be [`sample`](Self::sample)d.
    pub fn samples(&self) -> bool {
        self.request.measures_channels()
    }

    /// Takes the intensities under a chunk's tiles: from the chunk that `is_own`, or from that of another picture.
    pub fn sample(&self, tiles: &mut [Slice], chunk: &[Array], is_own: bool) -> Result<(), Error> {
        let reading = if is_own { self.reading() } else { Reading::new(Channel::Grey, &self.request.limits) };
        let (reading, own_cut) = (Reading { with_channels: true, ..reading }, self.recipe.cut.filter(|_| is_own));
        for (tile, slice) in tiles.iter_mut().zip(chunk) {
            with_page(slice, &reading, |page| self.request.sample(tile, page, own_cut))?;
        }
        Ok(())
    }

    /// Labels `slices`, of which the first is at `z`, and is the next after `before`.
    pub fn slab(&self, z: usize, before: Option<&Slice>, slices: &[Slice]) -> Slab {
        Slab::scan(z, before, slices, &self.request.options()).0
    }

    /// The result, and a numbering for each slab.
    pub fn joined(
        &self,
        name: &str,
        slabs: impl IntoIterator<Item = Slab>,
    ) -> Result<(Reply<VolumeScan>, Vec<Numbering>), Error> {
        let (mut joiner, mut channels) = (Joiner::new(&self.request.limits.memory), 0);
        for slab in slabs {
            channels = slab.channels();
            joiner.push(slab)?;
        }
        let (volume, numberings) =
            joiner.finish(&self.request.options(), &self.request.scale.clone().unwrap_or_default());
        let mut reply = self.request.volume_reply(name, &self.recipe, volume);
        reply.answer.measured_channels = channels;
        Ok((reply, numberings))
    }

    /// A slab's slices with their shapes' numbers.
    pub fn numbered(&self, numbering: &Numbering, before: Option<&Slice>, slices: &[Slice]) -> Vec<Slice> {
        numbering.numbered(before, slices, &self.request.options())
    }
}
