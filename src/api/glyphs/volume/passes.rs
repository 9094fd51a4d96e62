//! The passes over a stack: to choose each volume's cut, to fill or split it, and to scan it. Only the last is always
//! needed.

use std::collections::BTreeMap;
use std::vec;

use super::recipe::Recipe;
use super::report::VolumeScan;
use super::stack::{Place, for_each_volume};
use crate::api::glyphs::input::placed;
use crate::api::glyphs::partner::Partner;
use crate::api::glyphs::{Input, Scan};
use crate::api::{Error, ErrorKind, Location, Reply, Warning, WarningKind};
use crate::glyphs::Scale;
use crate::glyphs::decode::{self, Channel, Limits, Reading};
use crate::glyphs::volume::{self, Sampler, Scanner, Slice};
use crate::memory::Claim;

/// What a file says of its voxels' size.
#[derive(Clone, Default)]
struct Calibration {
    scale: Option<Scale>,
    is_unusable: bool,
}

/// What is known before the last pass. Each map is by a volume's index, and is empty if its pass was not needed.
struct Plan {
    first: Recipe,
    /// That of the picture in which intensities are measured, since a segmenter seldom copies it to its labels.
    fallback: Calibration,
    recipes: BTreeMap<usize, Recipe>,
    reshaped: BTreeMap<usize, vec::IntoIter<Slice>>,
    time_points: Option<usize>,
}

/// A volume during the last pass.
struct Scanning {
    scanner: Scanner,
    calibration: Calibration,
    pages: Vec<usize>,
    channels: usize,
}

impl Calibration {
    fn of(page: &decode::Page) -> Self {
        Self { scale: page.scale().cloned(), is_unusable: page.has_unusable_scale() }
    }

    fn doubt(&self) -> Option<Warning> {
        let cause = match &self.scale {
            None if self.is_unusable => {
                "the size of a voxel is stated only in part, or in no usable unit, so it is 1px"
            }
            Some(scale) if scale.depth().is_none() => {
                "no distance between slices is stated, so it is taken as a pixel's width"
            }
            _ => return None,
        };
        Some(Warning::new(WarningKind::UnusableScale, cause).advising("set it as in {scale=0.5x0.5x2um}"))
    }
}

fn of_first_page<T>(input: &mut Input, reading: Reading, take: impl Fn(&decode::Page) -> T) -> Result<T, Error> {
    let mut taken = None;
    let read = input.read(&mut Reading { only: Some(1), ..reading }, &mut |page| {
        taken = Some(take(&page));
        Ok(())
    });
    let taken = read.and_then(|()| taken.ok_or_else(|| Error::new(ErrorKind::Input, "found no slice")));
    input.rewind().and(taken).map_err(|error| placed(error, input.name, None))
}

impl Scan {
    pub(in crate::api::glyphs) fn volumes(
        &self,
        mut stack: Input,
        mut intensity: Option<Input>,
        visit: &mut dyn FnMut(Reply<VolumeScan>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let (name, limits) = (stack.name, self.job_limits());
        let mut claim = limits.memory.open_claim();
        stack.hold(&mut claim)?;
        let mut fallback = Calibration::default();
        if let Some(intensity) = &mut intensity {
            intensity.hold(&mut claim)?;
            fallback = of_first_page(intensity, Reading::new(Channel::Grey, &limits), Calibration::of)?;
        }
        let first = of_first_page(&mut stack, self.slice_reading(None, &limits), |page| self.recipe(page))?;
        let mut plan = Plan { first, fallback, recipes: BTreeMap::new(), reshaped: BTreeMap::new(), time_points: None };
        // A file of labels says at its start how many slices follow.
        if !plan.first.is_settled() || self.labels {
            self.look_through(&mut stack, &mut plan, &limits)?;
        }
        if self.reshapes() {
            plan.reshaped = self.reshaped(&mut stack, &plan, &limits, &mut claim)?;
        }
        let scanned = self.scan_slices(&mut stack, intensity.map(Partner::new), plan, &limits, visit);
        scanned.map_err(|error| placed(error, name, None))
    }

    fn look_through(&self, stack: &mut Input, plan: &mut Plan, limits: &Limits) -> Result<(), Error> {
        let (mut depths, mut has_series) = (Vec::new(), false);
        let push = |_, looked: Option<(Sampler, usize)>, page: &decode::Page| {
            let (mut sampler, depth) = looked.unwrap_or_default();
            if !plan.first.is_settled() {
                sampler.push(&self.in_view(page.bitmap())?);
            }
            Ok((sampler, depth + 1))
        };
        for_each_volume(stack, self.slice_reading(Some(&plan.first), limits), push, |place, (sampler, depth)| {
            depths.push(depth);
            has_series |= place.position.is_some_and(|position| position.series > 1);
            if !plan.first.is_settled() {
                plan.recipes.insert(place.index, self.settled(&plan.first, &sampler, limits)?);
            }
            Ok(())
        })?;
        plan.time_points = (!has_series && depths.iter().all(|&depth| depth == depths[0])).then_some(depths.len());
        Ok(())
    }

    fn reshaped(
        &self,
        stack: &mut Input,
        plan: &Plan,
        limits: &Limits,
        claim: &mut Claim,
    ) -> Result<BTreeMap<usize, vec::IntoIter<Slice>>, Error> {
        let mut reshaped = BTreeMap::new();
        let push = |place, gathered: Option<(Vec<Slice>, Calibration)>, page: &decode::Page| {
            let (mut slices, calibration) = gathered.unwrap_or_else(|| (Vec::new(), self.calibration(page, plan)));
            let slice = plan.recipe(place)?.settled_cut().slice(&self.in_view(page.bitmap())?);
            claim.add(slice.bytes())?;
            slices.push(slice);
            Ok((slices, calibration))
        };
        let reading = self.slice_reading(Some(&plan.first), limits);
        for_each_volume(stack, reading, push, |place, (mut slices, calibration)| {
            volume::reshape(&mut slices, &self.options(), &calibration.scale.unwrap_or_default(), &limits.memory)?;
            reshaped.insert(place.index, slices.into_iter());
            Ok(())
        })?;
        Ok(reshaped)
    }

    fn scan_slices(
        &self,
        stack: &mut Input,
        mut partner: Option<Partner>,
        mut plan: Plan,
        limits: &Limits,
        visit: &mut dyn FnMut(Reply<VolumeScan>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let (name, samples) = (stack.name, self.measures_channels());
        let reading =
            Reading { with_channels: samples && partner.is_none(), ..self.slice_reading(Some(&plan.first), limits) };
        let (mut reshaped, mut page_count) = (std::mem::take(&mut plan.reshaped), 0);
        let push = |place: Place, scanning: Option<Scanning>, page: &decode::Page| {
            let mut scanning = scanning.unwrap_or_else(|| Scanning {
                scanner: Scanner::new(self.options(), self.labels || self.paintable, &limits.memory),
                calibration: self.calibration(page, &plan),
                pages: Vec::new(),
                channels: 0,
            });
            let cut = plan.recipe(place)?.settled_cut();
            let mut slice = match reshaped.get_mut(&place.index) {
                Some(slices) => slices.next().ok_or_else(changed)?,
                None => cut.slice(&self.in_view(page.bitmap())?),
            };
            scanning.channels = match &mut partner {
                _ if !samples => 0,
                Some(partner) => partner.beside(name, page, true, limits, |own| self.sample(&mut slice, own, None))?,
                None => self.sample(&mut slice, page, Some(cut))?,
            };
            scanning.scanner.push(slice)?;
            page_count += 1;
            scanning.pages.push(page_count);
            Ok(scanning)
        };
        for_each_volume(stack, reading, push, |place, scanning| {
            visit(self.finish_volume(name, place, scanning, &plan)?)
        })?;
        partner.map_or(Ok(()), |mut partner| partner.check_end(name, page_count, limits))
    }

    fn finish_volume(
        &self,
        name: &str,
        place: Place,
        scanning: Scanning,
        plan: &Plan,
    ) -> Result<Reply<VolumeScan>, Error> {
        let Scanning { scanner, calibration, pages, channels } = scanning;
        let (volume, labels) = scanner.finish(&calibration.scale.clone().unwrap_or_default())?;
        let mut reply = self.volume_reply(name, plan.recipe(place)?, volume);
        let uses_size = self.options().measure || self.options.split;
        let doubt = calibration.doubt().filter(|_| uses_size && self.scale.is_none());
        reply.warnings.extend(doubt.map(|warning| warning.at(Location::input(name))));
        reply.warnings.retain(|warning| place.index == 0 || warning.kind() == WarningKind::NoContrast);
        reply.answer = VolumeScan {
            series: place.position.map(|position| position.series).filter(|&series| series > 1),
            time_point: place.position.filter(|position| position.time_points > 1).map(|position| position.time_point),
            labels,
            pages,
            measured_channels: channels,
            voxel_size: calibration.scale,
            time_points: plan.time_points,
            ..reply.answer
        };
        Ok(reply)
    }

    fn calibration(&self, first: &decode::Page, plan: &Plan) -> Calibration {
        let own = Calibration::of(first);
        Calibration {
            scale: self.scale.clone().or(own.scale).or_else(|| plan.fallback.scale.clone()),
            is_unusable: own.is_unusable || plan.fallback.is_unusable,
        }
    }
}

impl Plan {
    fn recipe(&self, place: Place) -> Result<&Recipe, Error> {
        if self.first.is_settled() { Ok(&self.first) } else { self.recipes.get(&place.index).ok_or_else(changed) }
    }
}

fn changed() -> Error {
    Error::new(ErrorKind::Input, "the file changed while it was read")
}
