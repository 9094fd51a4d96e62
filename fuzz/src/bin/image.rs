//! An image file. A streamed PBM must hold what the decoded one does.
#![no_main]

#[expect(dead_code, reason = "only grey is read")]
#[path = "../../../src/bin/ruleout/glyphs/decode/mod.rs"]
mod decode;

use decode::{Channel, pbm};
use ruleout::glyphs::{self, Bitmap, Options, Scanner};

const MOST_PIXELS: u64 = 1 << 16;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut whole = None;
    let _ = decode::for_each_page(bytes, Channel::Grey, MOST_PIXELS, |image, _| {
        let (width, height) = (image.width() as usize, image.height() as usize);
        whole = Some(glyphs::scan(&Bitmap::grey(&image, width, height, width)?, Options::default()));
        Ok(())
    });
    let mut source = bytes;
    let Some(Ok(size)) = pbm::is_pbm(bytes).then(|| pbm::header(&mut source, MOST_PIXELS)) else { return };
    let mut scanner = Scanner::new(size.0, Options::default());
    if pbm::for_each_band(&mut source, size, |band| Ok(scanner.push(&band)?)).is_ok() && whole.is_some() {
        assert_eq!(Some(scanner.finish()), whole);
    }
});
