//! What is settled once for a whole volume, and how each slice is then read and the result reported.

use serde::{Deserialize, Serialize};

use super::report::VolumeScan;
use crate::api::glyphs::{Crop, Ink, Scan};
use crate::api::{Error, Location, Reply, Warning, WarningKind};
use crate::glyphs::Bitmap;
use crate::glyphs::decode::{self, Channel, Limits, PageChannel, Reading};
use crate::glyphs::volume::{Cut, Sampler, Slice, Volume};

/// How a volume's slices are told into ink and paper. It can be sent to another machine.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Recipe {
    /// What was asked for, or else what the file settles.
    ink: Ink,
    is_from_colours: bool,
    channel: Option<PageChannel>,
    /// `None` until the slices have been looked through, if it takes that.
    pub(super) cut: Option<Cut>,
}

impl Recipe {
    /// Whether no slices need to be looked through.
    pub fn is_settled(&self) -> bool {
        self.cut.is_some()
    }

    /// Whether a slice cannot be cut in tiles.
    pub fn needs_whole_slices(&self) -> bool {
        self.cut.is_none_or(|cut| cut.needs_whole_slices())
    }

    pub(super) fn settled_cut(&self) -> Cut {
        self.cut.expect("the recipe was settled")
    }
}

impl Scan {
    /// As far as the request and a volume's first slice settle it.
    pub(super) fn recipe(&self, first: &decode::Page) -> Recipe {
        let wanted = self.ink_of(Some(first));
        let (ink, threshold) = self.cut_for(wanted);
        Recipe {
            ink: wanted,
            is_from_colours: first.is_from_colours(),
            channel: first.channel().cloned(),
            cut: Cut::given(&first.bitmap(), ink, threshold, self.level),
        }
    }

    pub(super) fn settled(&self, recipe: &Recipe, sampler: &Sampler, limits: &Limits) -> Result<Recipe, Error> {
        let (ink, threshold) = self.cut_for(recipe.ink);
        let cut = sampler.cut(ink, threshold, self.level, !recipe.is_from_colours, &limits.memory)?;
        Ok(Recipe { cut: Some(cut), ..recipe.clone() })
    }

    /// With a recipe, every slice is read as the first was, be it transparent or not.
    pub(super) fn slice_reading<'a>(&'a self, recipe: Option<&Recipe>, limits: &'a Limits) -> Reading<'a> {
        let values = match (self.values(), recipe) {
            (Channel::Auto, Some(Recipe { ink: Ink::Alpha, .. })) => Channel::Alpha,
            (Channel::Auto, Some(_)) => Channel::Grey,
            (values, _) => values,
        };
        Reading { choice: self.channel.as_ref(), ..Reading::new(values, limits) }
    }

    pub(super) fn in_view<'a>(&self, bitmap: Bitmap<'a>) -> Result<Bitmap<'a>, Error> {
        Ok(match self.crop {
            Some(Crop(part)) => bitmap.cropped(part)?,
            None => bitmap,
        })
    }

    /// Whether the slices are filled or split, which needs them all at once.
    pub(super) fn reshapes(&self) -> bool {
        self.options.fill_holes || self.options.min_hole > 1 || self.options.split
    }

    /// Takes the intensities of `page` under the slice, and gives its number of channels. `own_cut` is the one that made
    /// the slice, if that was of the same page.
    pub(super) fn sample(&self, slice: &mut Slice, page: &decode::Page, own_cut: Option<Cut>) -> Result<usize, Error> {
        let bitmaps = [page.bitmap()].into_iter().chain(page.channels()).map(|bitmap| self.in_view(bitmap));
        let bitmaps: Vec<Bitmap> = bitmaps.collect::<Result<_, _>>()?;
        let has_them =
            matches!((&bitmaps[..], own_cut), ([only], Some(cut)) if cut.keeps_values(only) && !self.reshapes());
        if !has_them {
            slice.sample(&bitmaps);
        }
        Ok(bitmaps.len() - 1)
    }

    pub(super) fn volume_reply(&self, name: &str, recipe: &Recipe, volume: Volume) -> Reply<VolumeScan> {
        let cut = recipe.settled_cut();
        let warnings = doubts(&volume).map(|warning| warning.at(Location::input(name))).collect();
        let answer = VolumeScan {
            file: name.to_owned(),
            series: None,
            time_point: None,
            channel: recipe.channel.clone(),
            inking: self.inking_of(recipe.ink, cut.ink, cut.is_photo(), cut.level),
            volume,
            labels: None,
            lists_shapes: !self.options.summary,
            pages: Vec::new(),
            measured_channels: 0,
            voxel_size: None,
            time_points: None,
        };
        Reply { answer, warnings }
    }
}

/// Signs that a volume was scanned with the wrong settings.
fn doubts(volume: &Volume) -> impl Iterator<Item = Warning> + use<> {
    let voxels = volume.width as u64 * volume.height as u64 * volume.depth as u64;
    let of_ink = match &volume.shapes[..] {
        [] => Some(Warning::new(WarningKind::NoContrast, "no shape was found").advising(
            "for a plain cut, use {threshold=otsu} or {level}, or loosen any {min-area}, {max-area} or {exclude-edge}",
        )),
        [only] if only.volume == voxels => {
            Some(Warning::new(WarningKind::NoContrast, "everything is ink").advising("try another {ink} or {level}"))
        }
        _ => None,
    };
    let cause = "the volume has one slice; a file's channels and time points are no slices";
    of_ink.into_iter().chain((volume.depth == 1).then(|| Warning::new(WarningKind::NoDepth, cause)))
}
