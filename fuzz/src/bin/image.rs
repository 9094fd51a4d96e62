//! An image file, whose last byte also picks the settings. A plain scan, which streams a PBM, must find what one with
//! labels does, which decodes it whole. Splitting must lose no pixel.
#![no_main]

use std::io::Cursor;

use ruleout::api::glyphs::{Ink, Page, Scan};
use ruleout::api::{self, Reply};
use ruleout::glyphs::{Connectivity, Threshold};

const MOST_PIXELS: u64 = 1 << 16;
const MOST_PAGES: usize = 8;

fn request(choice: u8) -> Scan {
    let mut request = Scan::default();
    request.limits.most_pixels = MOST_PIXELS;
    (request.ink, request.threshold) = match choice % 8 {
        0 | 1 => (Ink::Dark, Threshold::default()),
        2 => (Ink::Light, Threshold::Otsu),
        3 => (Ink::Dark, Threshold::Adaptive),
        4 => (Ink::Alpha, Threshold::Otsu),
        5 => (Ink::NonZero, Threshold::default()),
        _ => (Ink::Labels, Threshold::default()),
    };
    request.options.connectivity = if choice & 8 == 0 { Connectivity::Eight } else { Connectivity::Four };
    request.options.fill_holes = choice & 16 != 0;
    request.options.min_hole = u64::from(choice & 32);
    request.options.exclude_edge = choice & 64 != 0;
    request
}

/// `None` for a bad file, or a long one.
fn pages(request: &Scan, bytes: &[u8]) -> Option<Vec<Page>> {
    let mut pages = Vec::new();
    let keep = |page: Reply<Page>| {
        pages.push(page.answer);
        if pages.len() < MOST_PAGES { Ok(()) } else { Err(None::<api::Error>) }
    };
    request.run_on_file("input", Cursor::new(bytes), keep).ok()?;
    Some(pages)
}

fn inked(page: &Page) -> Vec<bool> {
    page.labels.iter().flatten().map(|&label| label != 0).collect()
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut request = request(bytes.last().copied().unwrap_or(0));
    let Some(plain) = pages(&request, bytes) else { return };
    request.labels = true;
    request.picture = true;
    let labelled = pages(&request, bytes).expect("it was read before");
    assert!(plain.iter().map(|page| &page.scan).eq(labelled.iter().map(|page| &page.scan)));

    request.options.split = true;
    request.options.measure = true;
    let split = pages(&request, bytes).expect("it was read before");
    assert!(request.options.exclude_edge || labelled.iter().map(inked).eq(split.iter().map(inked)));
});
