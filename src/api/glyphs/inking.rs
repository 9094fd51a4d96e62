//! From a request's ink and threshold to those of one picture.

use super::{Ink, Inking, Scan};
use crate::glyphs::decode::{self, Channel};
use crate::glyphs::{self, Bitmap, Threshold};

impl Scan {
    fn asked_ink(&self) -> Ink {
        if self.options.by_label { Ink::Labels } else { self.ink }
    }

    pub(super) fn values(&self) -> Channel {
        match self.asked_ink() {
            Ink::Auto => Channel::Auto,
            Ink::Dark | Ink::Light => Channel::Grey,
            Ink::Alpha => Channel::Alpha,
            Ink::NonZero | Ink::Labels => Channel::Stored,
        }
    }

    /// The ink that was asked for, or else what the file settles. With no `page`, it is a streamed PBM.
    pub(super) fn ink_of(&self, page: Option<&decode::Page>) -> Ink {
        match (self.asked_ink(), page) {
            (Ink::Auto, Some(page)) if page.values() == Channel::Alpha => Ink::Alpha,
            (Ink::Auto, page) if page.is_none_or(decode::Page::has_black_ink) => Ink::Dark,
            (ink, _) => ink,
        }
    }

    pub(super) fn inked<'a>(&self, bitmap: Bitmap<'a>, page: Option<&decode::Page>) -> Bitmap<'a> {
        let (ink, threshold) = self.cut_for(self.ink_of(page));
        match self.level {
            Some(level) => bitmap.with_level(ink, level),
            None => bitmap.with_ink_of(ink, threshold, !page.is_some_and(decode::Page::is_from_colours)),
        }
    }

    pub(super) fn cut_for(&self, wanted: Ink) -> (glyphs::Ink, Threshold) {
        let ink = match wanted {
            Ink::Auto => glyphs::Ink::Auto,
            Ink::Dark | Ink::Alpha => glyphs::Ink::Dark,
            Ink::Light => glyphs::Ink::Light,
            Ink::NonZero => glyphs::Ink::NonZero,
            Ink::Labels => glyphs::Ink::Labels,
        };
        let threshold = match (wanted, self.threshold) {
            (Ink::Alpha, Threshold::Auto) => Threshold::default(),
            // An opacity of at least N is a transparency below 256 - N.
            (Ink::Alpha, Threshold::Fixed(least)) => Threshold::Fixed(least.max(1).wrapping_neg()),
            (_, threshold) => threshold,
        };
        (ink, threshold)
    }

    /// What came of it. `cut` is the ink of the bitmap that was scanned.
    pub(super) fn inking(&self, page: Option<&decode::Page>, cut: glyphs::Ink, scan: &glyphs::Scan) -> Inking {
        self.inking_of(self.ink_of(page), scan.photo_ink.unwrap_or(cut), scan.photo_ink.is_some(), scan.level)
    }

    pub(super) fn inking_of(&self, wanted: Ink, cut: glyphs::Ink, photo: bool, level: Option<f64>) -> Inking {
        let ink = match (wanted, cut) {
            (Ink::Auto, glyphs::Ink::Light) => Ink::Light,
            (Ink::Auto, glyphs::Ink::NonZero) => Ink::NonZero,
            (Ink::Auto, glyphs::Ink::Labels) => Ink::Labels,
            (Ink::Auto, _) => Ink::Dark,
            (ink, _) => ink,
        };
        let chose_cut =
            self.threshold == Threshold::Auto && self.level.is_none() && matches!(ink, Ink::Dark | Ink::Light);
        Inking { ink, photo, was_chosen: self.ink == Ink::Auto || chose_cut, level }
    }
}
