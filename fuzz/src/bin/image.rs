//! An image file. A plain scan, which streams a PBM, must find what one with labels does, which decodes it whole.
#![no_main]

use ruleout::{api, glyphs};

const MOST_PIXELS: u64 = 1 << 16;

fn pages(bytes: &[u8], with_labels: bool) -> Result<Vec<glyphs::Scan>, api::Error> {
    let mut request = api::glyphs::Scan::default();
    request.limits.most_pixels = MOST_PIXELS;
    request.labels = with_labels;
    let mut scans = Vec::new();
    request.run("input", bytes, |page| scans.push(page.answer.scan))?;
    Ok(scans)
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let (Ok(plain), Ok(labelled)) = (pages(bytes, false), pages(bytes, true)) {
        assert_eq!(plain, labelled);
    }
});
