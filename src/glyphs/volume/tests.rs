use std::collections::{BTreeSet, HashSet};

use rand::prelude::*;

use super::*;
use crate::Memory;
use crate::glyphs::{Bitmap, Connectivity, Ink, Options, Scale, Threshold};
use crate::testing::{for_seeds, with_threads};

/// As x, y and z.
type Voxel = [i32; 3];

struct Block {
    size: [usize; 3],
    values: Vec<u16>,
}

impl Block {
    fn new(size: [usize; 3], mut value: impl FnMut([f64; 3]) -> u16) -> Self {
        let values = voxels([0; 3], size.map(|side| side as i32)).map(|voxel| value(voxel.map(f64::from))).collect();
        Self { size, values }
    }

    /// Noise over boxes within boxes, with one value or several.
    fn random(rng: &mut impl Rng) -> Self {
        let size = [*[1, 5, 9, 66].choose(rng).unwrap(), rng.random_range(1..9), rng.random_range(1..9)];
        let (density, most) = (*[0.0, 0.1, 0.4, 0.7, 0.9].choose(rng).unwrap(), rng.random_range(1..3));
        let mut block = Self::new(size, |_| if rng.random_bool(density) { rng.random_range(1..=most) } else { 0 });
        let (mut low, mut high) = ([0; 3], size.map(|side| side as i32));
        for _ in 0..rng.random_range(0..5) {
            let value = rng.random_range(0..=most);
            for voxel in voxels(low, high).filter(|_| rng.random_bool(0.97)) {
                let index = block.index(voxel);
                block.values[index] = value;
            }
            (low, high) = (low.map(|at| at + 1), high.map(|at| at - 1));
        }
        block
    }

    fn index(&self, [x, y, z]: Voxel) -> usize {
        x as usize + self.size[0] * (y as usize + self.size[1] * z as usize)
    }

    fn bitmaps(&self) -> impl Iterator<Item = Bitmap<'_>> {
        let [width, height, _] = self.size;
        self.values.chunks(width * height).map(move |values| Bitmap::samples(values, width, height, width).unwrap())
    }

    fn slices(&self, ink: Ink) -> Vec<Slice> {
        self.bitmaps().map(|bitmap| Slice::of(&bitmap.with_ink(ink, Threshold::default()))).collect()
    }

    /// The connected pieces of each value, in the order of their first voxels.
    fn plain_shapes(&self, connectivity: Connectivity) -> Vec<HashSet<Voxel>> {
        let all = || voxels([0; 3], self.size.map(|side| side as i32));
        let of_value = |value: u16| all().filter(|&voxel| self.values[self.index(voxel)] == value).collect();
        let mut shapes: Vec<_> =
            (1..3).flat_map(|value| pieces(of_value(value), connectivity == Connectivity::Eight)).collect();
        shapes.sort_by_key(|shape| shape.iter().map(|&voxel| self.index(voxel)).min());
        shapes
    }
}

fn voxels(low: Voxel, high: Voxel) -> impl Iterator<Item = Voxel> + Clone {
    (low[2]..high[2]).flat_map(move |z| (low[1]..high[1]).flat_map(move |y| (low[0]..high[0]).map(move |x| [x, y, z])))
}

fn moved(voxel: Voxel, step: Voxel) -> Voxel {
    std::array::from_fn(|axis| voxel[axis] + step[axis])
}

fn pieces(mut left: HashSet<Voxel>, has_corners: bool) -> Vec<HashSet<Voxel>> {
    let steps =
        voxels([-1; 3], [2; 3]).filter(|step| has_corners || step.iter().map(|part| part.abs()).sum::<i32>() == 1);
    let mut pieces = Vec::new();
    while let Some(&first) = left.iter().next() {
        let (mut piece, mut stack) = (HashSet::new(), vec![first]);
        while let Some(voxel) = stack.pop() {
            if left.remove(&voxel) {
                piece.insert(voxel);
                stack.extend(steps.clone().map(|step| moved(voxel, step)));
            }
        }
        pieces.push(piece);
    }
    pieces
}

/// The pieces of what is not the shape, but for the one outside.
fn plain_cavities(shape: &HashSet<Voxel>, connectivity: Connectivity) -> Vec<HashSet<Voxel>> {
    let low: Voxel = std::array::from_fn(|axis| shape.iter().map(|voxel| voxel[axis]).min().unwrap() - 1);
    let high = std::array::from_fn(|axis| shape.iter().map(|voxel| voxel[axis]).max().unwrap() + 2);
    let rest = voxels(low, high).filter(|voxel| !shape.contains(voxel)).collect();
    pieces(rest, connectivity == Connectivity::Four).into_iter().filter(|piece| !piece.contains(&low)).collect()
}

/// The alternating count of a cubical complex's cells, in coordinates that are odd along each cell's extent.
fn plain_euler(shape: &HashSet<Voxel>, connectivity: Connectivity) -> i64 {
    let around =
        |voxel: Voxel, shift: i32| voxels([-1; 3], [2; 3]).map(move |step| moved(voxel.map(|at| 2 * at + shift), step));
    let cells: BTreeSet<Voxel> = match connectivity {
        Connectivity::Eight => shape.iter().flat_map(|&voxel| around(voxel, 1)).collect(),
        // Voxels are its vertices, and a cell needs all of its own.
        Connectivity::Four => {
            let is_whole = |cell: &Voxel| {
                voxels(cell.map(|at| at >> 1), cell.map(|at| ((at + 1) >> 1) + 1)).all(|voxel| shape.contains(&voxel))
            };
            shape.iter().flat_map(|&voxel| around(voxel, 0)).filter(is_whole).collect()
        }
    };
    cells.iter().map(|cell| if cell.iter().sum::<i32>() & 1 == 0 { 1 } else { -1 }).sum()
}

fn scanned(slices: Vec<Slice>, options: Options, scale: &str) -> (Volume, Vec<u32>) {
    let mut scanner = Scanner::new(options, true, &Memory::default());
    slices.into_iter().for_each(|slice| scanner.push(slice).unwrap());
    let (volume, labels) = scanner.finish(&scale.parse().unwrap()).unwrap();
    let mut painted = vec![9; volume.width * volume.height * volume.depth];
    painted
        .chunks_mut(volume.width * volume.height)
        .enumerate()
        .for_each(|(z, out)| labels.as_ref().unwrap().paint(z, out));
    (volume, painted)
}

fn random_options(rng: &mut impl Rng) -> Options {
    Options { connectivity: *[Connectivity::Eight, Connectivity::Four].choose(rng).unwrap(), ..Options::default() }
}

#[test]
fn labels_tunnels_and_cavities_are_those_of_a_plain_solver() {
    for_seeds(250, |rng| {
        let (block, options) = (Block::random(rng), random_options(rng));
        let ink = if block.values.contains(&2) || rng.random() { Ink::Labels } else { Ink::NonZero };
        let (volume, painted) = with_threads(rng.random_range(1..4), || scanned(block.slices(ink), options, "1px"));
        let shapes = block.plain_shapes(options.connectivity);
        let mut labels = vec![0; painted.len()];
        assert_eq!(volume.shapes.len(), shapes.len());
        for ((solid, shape), number) in volume.shapes.iter().zip(&shapes).zip(1..) {
            shape.iter().for_each(|&voxel| labels[block.index(voxel)] = number);
            let cavities = plain_cavities(shape, options.connectivity).len() as i64;
            let tunnels = 1 + cavities - plain_euler(shape, options.connectivity);
            let along = |axis: usize| shape.iter().map(move |voxel| voxel[axis]);
            let centroid = [0, 1, 2].map(|axis| f64::from(along(axis).sum::<i32>()) / shape.len() as f64);
            let low = [0, 1, 2].map(|axis| along(axis).min().unwrap() as u32);
            assert_eq!(
                (solid.volume, solid.tunnels as i64, solid.cavities as i64),
                (shape.len() as u64, tunnels, cavities)
            );
            assert_eq!((solid.centroid, &solid.bounds[..3]), (centroid, &low[..]));
        }
        assert_eq!(painted, labels);
    });
}

#[test]
fn no_cut_into_slabs_and_tiles_changes_a_result() {
    for_seeds(150, |rng| {
        let block = Block::random(rng);
        let options =
            Options { measure: true, by_label: rng.random(), min_area: rng.random_range(0..3), ..random_options(rng) };
        let [width, height, _] = block.size;
        let glow = Block::new(block.size, |_| rng.random_range(0..5));
        let tile = |z: usize, part: [usize; 4]| {
            let [own, glow] = [&block, &glow].map(|block| block.bitmaps().nth(z).unwrap().cropped(part).unwrap());
            let mut slice = Slice::of(&own.with_ink(Ink::Labels, Threshold::default()));
            slice.sample(&[glow]);
            slice
        };
        let whole: Vec<Slice> = (0..block.size[2]).map(|z| tile(z, [0, 0, width, height])).collect();
        let halves = |length: usize, at: usize| [(0, at), (at, length - at)].into_iter().filter(|half| half.1 > 0);
        let (left, top) = (rng.random_range(0..width), rng.random_range(0..height));
        let tiles = |z| {
            halves(height, top)
                .map(|(y, tall)| halves(width, left).map(|(x, wide)| tile(z, [x, y, wide, tall])).collect())
                .collect::<Vec<_>>()
        };
        let slices: Vec<Slice> = (0..block.size[2]).map(|z| Slice::tiled(&tiles(z))).collect();

        let (mut joiner, mut z) = (Joiner::new(&Memory::default()), 0);
        while z < slices.len() {
            let end = rng.random_range(z..slices.len()) + 1;
            joiner.push(Slab::scan(z, slices[..z].last(), &slices[z..end], &options).0).unwrap();
            z = end;
        }
        let volume = joiner.finish(&options, &"1x2x3um".parse().unwrap()).0;
        let (expected, painted) = scanned(whole, options, "1x2x3um");
        assert_eq!(volume, expected);
        for (solid, number) in volume.shapes.iter().zip(1..) {
            let under = painted.iter().zip(&glow.values).filter(|pair| *pair.0 == number);
            assert_eq!(
                solid.measures.as_ref().unwrap().intensity_sum,
                under.map(|pair| f64::from(*pair.1)).sum::<f64>()
            );
        }
    });
}

#[test]
fn filling_gives_each_shape_the_paper_of_its_cavities() {
    for_seeds(150, |rng| {
        let (block, options) = (Block::random(rng), Options { fill_holes: true, ..random_options(rng) });
        let mut is_ink: Vec<bool> = block.values.iter().map(|&value| value != 0).collect();
        for shape in block.plain_shapes(options.connectivity) {
            plain_cavities(&shape, options.connectivity)
                .iter()
                .flatten()
                .for_each(|&voxel| is_ink[block.index(voxel)] = true);
        }
        let mut slices = block.slices(Ink::Labels);
        reshape(&mut slices, &options, &Scale::default(), &Memory::default()).unwrap();
        assert!(scanned(slices, options, "1px").1.iter().map(|&label| label != 0).eq(is_ink));
    });
}

fn distance(point: [f64; 3], centre: [f64; 3], stretch: [f64; 3]) -> f64 {
    (0..3).map(|axis| (point[axis] * stretch[axis] - centre[axis]).powi(2)).sum::<f64>().sqrt()
}

#[test]
fn a_ball_has_its_surface_and_axes_in_voxels_of_any_shape() {
    for (depth, scale) in [(1.0, "1um"), (3.0, "1x1x3um")] {
        let ball = Block::new([45, 45, 45 / depth as usize], |point| {
            (distance(point, [22.2, 21.9, 21.4], [1.0, 1.0, depth]) <= 20.0).into()
        });
        let volume = scanned(ball.slices(Ink::NonZero), Options { measure: true, ..Options::default() }, scale).0;
        let found = volume.shapes[0].measures.as_ref().unwrap();
        let surface = 4.0 * std::f64::consts::PI * 400.0;
        for (found, expected) in
            [(found.surface_area, surface), (found.sphericity, 1.0), (found.major_axis, 40.0), (found.minor_axis, 40.0)]
        {
            assert!((found / expected - 1.0).abs() < 0.02, "{found} for {expected} in {scale}");
        }
    }
}

#[test]
fn a_tilted_ellipsoid_has_its_three_axes() {
    let (sin, cos) = 0.6_f64.sin_cos();
    let block = Block::new([50; 3], |point| {
        let [x, y, z] = point.map(|at| at - 24.7);
        let (x, y) = (x * cos + y * sin, y * cos - x * sin);
        (distance([x, y * cos + z * sin, z * cos - y * sin], [0.0; 3], [1.0 / 20.0, 1.0 / 12.0, 1.0 / 6.0]) <= 1.0)
            .into()
    });
    let volume = scanned(block.slices(Ink::NonZero), Options { measure: true, ..Options::default() }, "1px").0;
    let found = volume.shapes[0].measures.as_ref().unwrap();
    assert_eq!([found.major_axis, found.middle_axis, found.minor_axis].map(f64::round), [40.0, 24.0, 12.0]);
}

#[test]
fn touching_balls_are_parted_and_single_ones_are_not() {
    for_seeds(12, |rng| {
        let (depth, radius) = (*[1.0, 3.0].choose(rng).unwrap(), rng.random_range(9.0..12.0));
        let mut step = [0.0; 3];
        step[rng.random_range(0..3)] = radius * *[0.0, 0.85].choose(rng).unwrap();
        let centres = [1.0, -1.0].map(|side| step.map(|part| 23.6 + side * part));
        let is_inside = |point| centres.iter().any(|&centre| distance(point, centre, [1.0, 1.0, depth]) <= radius);
        let block = Block::new([48, 48, 48 / depth as usize], |point| is_inside(point).into());
        let (mut slices, options, scale) =
            (block.slices(Ink::NonZero), Options { split: true, ..random_options(rng) }, format!("1x1x{depth}um"));
        reshape(&mut slices, &options, &scale.parse().unwrap(), &Memory::default()).unwrap();
        let volumes: Vec<u64> = scanned(slices, options, &scale).0.shapes.iter().map(|solid| solid.volume).collect();
        assert_eq!(volumes.iter().sum::<u64>(), block.values.iter().map(|&value| u64::from(value)).sum::<u64>());
        assert!(
            volumes.len() == 1 + usize::from(step != [0.0; 3]) && volumes[0] < 3 * volumes[volumes.len() - 1] / 2,
            "{volumes:?}"
        );
    });
}

#[test]
fn one_cut_serves_a_noisy_volume_and_its_empty_slices() {
    for_seeds(3, |rng| {
        let is_inside = |point| {
            [[15.0, 15.0, 8.0], [42.0, 22.0, 20.0]].iter().any(|&centre| distance(point, centre, [1.0; 3]) <= 6.0)
        };
        let block = Block::new([60, 40, 30], |point| {
            200 + 500 * u16::from(is_inside(point)) + (0..4).map(|_| rng.random_range(0..30)).sum::<u16>()
        });
        let mut sampler = Sampler::default();
        block.bitmaps().for_each(|slice| sampler.push(&slice));
        let cut = sampler.cut(Ink::Auto, Threshold::Auto, None, true, &Memory::default()).unwrap();
        let volume = scanned(block.bitmaps().map(|slice| cut.slice(&slice)).collect(), Options::default(), "1px").0;
        assert_eq!((cut.ink, volume.shape_count, volume.tunnel_count, volume.cavity_count), (Ink::Light, 2, 0, 0));
        assert!(volume.shapes.iter().all(|solid| solid.volume.abs_diff(925) < 140), "{volume:?}");
    });
}

#[test]
fn components_alone_are_those_of_a_plain_solver() {
    for_seeds(100, |rng| {
        let block = Block::random(rng);
        for (axes, connectivity) in [(1, Connectivity::Four), (3, Connectivity::Eight)] {
            let (mut found, mut expected) = (vec![0u32; block.values.len()], vec![0; block.values.len()]);
            Components::new(block.slices(Ink::Labels).into_iter(), axes, &Memory::default()).unwrap().paint(&mut found);
            for (shape, number) in block.plain_shapes(connectivity).iter().zip(1..) {
                shape.iter().for_each(|&voxel| expected[block.index(voxel)] = number);
            }
            assert_eq!(found, expected);
        }
    });
}
