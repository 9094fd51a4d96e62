//! Times `imageproc` on a PNG. It has no hole counts short of tracing contours, so this only labels the ink, which
//! flatters it. Prints the seconds with decoding, and without.

use std::time::Instant;

use imageproc::region_labelling::{Connectivity, connected_components};

fn main() {
    let path = std::env::args().nth(1).expect("usage: imageproc-peer PNG");
    let started = Instant::now();
    let picture = image::open(path).expect("a readable PNG").into_luma8();
    let decoded = Instant::now();
    std::hint::black_box(connected_components(&picture, Connectivity::Eight, image::Luma([255])));
    println!("{} {}", started.elapsed().as_secs_f64(), decoded.elapsed().as_secs_f64());
}
