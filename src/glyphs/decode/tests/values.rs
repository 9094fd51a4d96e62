use image::ExtendedColorType;
use image::codecs::webp::WebPEncoder;

use super::*;

fn values_of(file: &[u8]) -> Vec<f64> {
    values(&only_page(file, None).bitmap())
}

#[test]
fn imagej_s_calibration_function_gives_the_values() {
    let strip = [33_068u16, 32_000].map(u16::to_le_bytes).concat();
    let signed = [(258, number(16)), imagej("cf=0 c0=-32768.0 c1=1.0 vunit=Gray")];
    assert_eq!(values_of(&tiff(&[strip], &signed)), [300.0, -768.0]);
    for (function, wanted) in [
        ("cf=0 c0=-10 c1=0.5 vunit=K", [-9.0, 90.0]),
        ("cf=0 c0=-10 c1=0.5 vunit=K zeroclip=true", [0.0, 90.0]),
        ("cf=1 c0=1 c1=2 c2=3 vunit=K", [17.0, 120_401.0]),
        ("cf=5 c0=3 c1=2 vunit=K", [12.0, 120_000.0]),
        ("cf=7 c0=202 c1=1 c2=2 c3=0 vunit=K", [101.0, 2.0]),
        ("cf=21 vunit=OD", [127.5f64, 1.275].map(|ratio| f64::from(ratio.log10() as f32))),
        ("cf=0 c0=-10 c1=0.5", [2.0, 200.0]),
    ] {
        assert_eq!(values_of(&tiff(&[[2, 200]], &[imagej(function)])), wanted, "{function}");
    }
    let short = read(&numbered(1, &[imagej("cf=3 c0=1 c1=1 vunit=K")]), Channel::Grey, None);
    assert!(short.unwrap_err().to_string().contains("2 coefficients"));
}

#[test]
fn a_lookup_table_of_imagej_s_only_displays() {
    let palette = |entry: fn(u32) -> u32| vec![(262, number(3)), (320, Value::Numbers((0..768).map(entry).collect()))];
    let inverted = palette(|at| 257 * (255 - at % 256));
    for table in [inverted.clone(), palette(|at| at * at * 257 % 65_536), vec![(262, number(0))]] {
        let page = only_page(&tiff(&[[0, 200]], &[table, vec![imagej("")]].concat()), None);
        assert_eq!((values(&page.bitmap()), page.grid.shades), (vec![0.0, 200.0], [0.0, 255.0]));
    }
    assert_eq!(values_of(&tiff(&[[0, 200]], &inverted)), [255.0, 55.0]);
}

#[test]
fn a_predictor_counts_only_where_libtiff_uses_one() {
    let of = |strip: &[u8], compression| {
        let name = (305, Value::Text(b"tifffile.py\0".into()));
        values_of(&tiff(&[strip], &[(259, number(compression)), (317, number(2)), name]))
    };
    let mut lzw = weezl::encode::Encoder::with_tiff_size_switch(weezl::BitOrder::Msb, 8);
    assert_eq!(of(&lzw.encode(&[7, 9]).unwrap(), 5), [7.0, 16.0]);
    assert_eq!([of(&[7, 9], 1), of(&[1, 7, 9], 32_773)], [[7.0, 9.0]; 2]);
}

#[test]
fn tiles_may_have_their_offsets_in_the_strip_tags() {
    let tile: Vec<u8> = (0..=255).collect();
    let file = tiff(&[tile], &[(257, number(2)), (322, number(16)), (323, number(16))]);
    assert_eq!(values_of(&file), [0.0, 1.0, 16.0, 17.0]);
}

#[test]
fn a_tiff_may_hold_webp() {
    let mut strip = Vec::new();
    WebPEncoder::new_lossless(&mut strip).encode(&[9, 9, 9, 200, 200, 200], 2, 1, ExtendedColorType::Rgb8).unwrap();
    let tags = |samples| [(259, number(50_001)), (262, number(2)), (277, number(samples))];
    for samples in [3, 4] {
        assert_eq!(values_of(&tiff(&[&strip], &tags(samples))), [9.0, 200.0]);
    }
    assert!(read(&tiff(&[&strip[..strip.len() - 2]], &tags(3)), Channel::Grey, None).is_err());
}

#[test]
fn opacity_is_taken_for_a_cutout_alone() {
    // Grey and opacity, of the border and of the two pixels inside it.
    let taken = |border: [u8; 2], inside: [[u8; 2]; 2]| {
        let strip = [vec![border; 5], inside.to_vec(), vec![border; 5]].concat().concat();
        let tags = [(256, number(4)), (257, number(3)), (277, number(2)), (338, number(2))];
        only_page(&tiff(&[strip], &tags), None).values()
    };
    let (clear, black, white, yellow) = ([0, 0], [0, 255], [255, 255], [226, 255]);
    for inside in [[white, white], [black, black], [black, yellow]] {
        assert_eq!(taken(clear, inside), Channel::Alpha);
    }
    assert_eq!(taken(clear, [black, white]), Channel::Grey);
    assert_eq!(taken(white, [black, clear]), Channel::Grey);
}

#[test]
fn a_pbm_s_ink_is_black() {
    let files: [&[u8]; 4] = [b"P1 1 1 1", b"P4 1 1 \x80", b"P2 1 1 1 1", &numbered(1, &[(262, number(0))])];
    assert_eq!(files.map(|file| only_page(file, None).has_black_ink()), [true, true, false, false]);
}
