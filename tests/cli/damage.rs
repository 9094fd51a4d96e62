//! A damaged picture is an error, never a wrong count.

use std::io::{Cursor, Write};

use crate::Session;

const SIDE: u32 = 32;

/// Dark and light squares, with a little noise.
fn pixels(rows: u32) -> Vec<u8> {
    (0..SIDE * rows).map(|at| if at % 8 < 4 && at / SIDE % 8 < 4 { at * at % 7 } else { 255 } as u8).collect()
}

/// A page for each strip, and last the description, as OME's writers have it.
fn tiff(strips: &[Vec<u8>], compression: u32, description: &str, more_tags: &[(u16, u32)]) -> Vec<u8> {
    let directory_bytes = 2 + 12 * (8 + more_tags.len()) + 4;
    let end = 8 + strips.iter().map(|strip| directory_bytes + strip.len()).sum::<usize>();
    let description = format!("{description:8}\0");
    let mut file = b"II*\0\x08\0\0\0".to_vec();
    for strip in strips {
        let start = file.len() + directory_bytes;
        let tags = [(256, SIDE), (257, SIDE), (258, 8), (259, compression), (262, 1), (270, end as u32)];
        let tags = [&tags[..], &[(273, start as u32), (279, strip.len() as u32)], more_tags].concat();
        file.extend((tags.len() as u16).to_le_bytes());
        for (tag, value) in tags {
            let (kind, count) = if tag == 270 { (2, description.len() as u32) } else { (4, 1) };
            file.extend([&tag.to_le_bytes()[..], &[kind, 0], &count.to_le_bytes(), &value.to_le_bytes()].concat());
        }
        let next = start + strip.len();
        file.extend(if next == end { 0 } else { next as u32 }.to_le_bytes());
        file.extend(strip);
    }
    [file, description.into()].concat()
}

fn ome(runs: &str) -> String {
    format!(
        r#"<OME xmlns="http://www.openmicroscopy.org/Schemas/OME/2016-06" UUID="urn:uuid:1"><Image>
        <Pixels SizeC="1" SizeZ="4" SizeT="1" PhysicalSizeX="0.5" PhysicalSizeY="0.5">
        <Channel SamplesPerPixel="1"/>{runs}</Pixels></Image></OME>"#
    )
}

fn scan(file: impl AsRef<[u8]>) -> crate::Run {
    Session::new().feed("glyphs scan --measure", file)
}

#[test]
fn a_stack_has_the_pages_that_its_description_counts() {
    let stack = |pages: usize, description: &str| tiff(&vec![deflate(&pixels(SIDE)); pages], 8, description, &[]);
    let counts = [
        "ImageJ=1.54\nimages=4\n".to_owned(),
        r#"{"shape": [4, 32, 32]}"#.to_owned(),
        ome("<TiffData/>"),
        ome(r#"<TiffData IFD="0" PlaneCount="4"/>"#),
        ome(r#"<TiffData IFD="0"/><TiffData IFD="3"><UUID>urn:uuid:1</UUID></TiffData>"#),
    ];
    for description in counts {
        assert!(scan(stack(4, &description)).ok().contains("page 4"));
        scan(stack(2, &description)).fails(2, "break off after 2 of the 4");
        // One page may have been copied out of the stack, but not if the others are still there.
        scan(stack(1, &description)).ok();
        scan([stack(1, &description), stack(3, "")].concat()).fails(2, "break off after 1 of the 4");
    }
    scan(stack(2, &ome(r#"<TiffData IFD="1"/><TiffData IFD="3"><UUID>urn:uuid:2</UUID></TiffData>"#))).ok();
}

#[test]
fn metadata_that_is_cut_off_is_an_error() {
    let description = ome("");
    let whole = tiff(&[pixels(SIDE)], 1, &description, &[]);
    assert!(scan(&whole).ok().contains("measured in um"));
    scan(&whole[..whole.len() - 20]).fails(2, "cut short of its tag ImageDescription");
    scan(tiff(&[pixels(SIDE)], 1, &description[..description.len() - 20], &[])).fails(2, "OME metadata is cut short");
    scan(tiff(&[pixels(SIDE)], 1, "<a note", &[])).ok();
}

fn deflate(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::default());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn zstandard(bytes: &[u8]) -> Vec<u8> {
    ruzstd::encoding::compress_to_vec(bytes, ruzstd::encoding::CompressionLevel::Fastest)
}

fn lzw(bytes: &[u8]) -> Vec<u8> {
    weezl::encode::Encoder::with_tiff_size_switch(weezl::BitOrder::Msb, 8).encode(bytes).unwrap()
}

fn pack_bits(bytes: &[u8]) -> Vec<u8> {
    bytes.chunks(100).flat_map(|run| [&[run.len() as u8 - 1], run].concat()).collect()
}

type Compress = fn(&[u8]) -> Vec<u8>;

#[test]
fn a_strip_holds_its_rows_and_no_other_length() {
    let plain = pixels(SIDE);
    let clean = scan(tiff(std::slice::from_ref(&plain), 1, "", &[])).ok();
    scan(tiff(&[plain[5..].to_vec()], 1, "", &[])).fails(2, "shorter than its rows");
    for (code, compress) in [(8, deflate as Compress), (50_000, zstandard), (5, lzw), (32_773, pack_bits)] {
        let scan = |bytes: &[u8], rows| scan(tiff(&[compress(bytes)], code, "", &[(278, rows)]));
        assert_eq!(scan(&plain, SIDE).ok(), clean);
        assert_eq!(scan(&pixels(SIDE + 8), SIDE + 8).ok(), clean, "a last strip may be stored at its full height");
        scan(&plain[5..], SIDE).fails(2, "it ends too soon");
        scan(&[&plain[..], &[7; 5]].concat(), SIDE).fails(2, "more than its rows");
        scan(&[&plain[..], &[7; 5]].concat(), SIDE + 8).fails(2, "more than its rows");
    }
}

#[test]
fn a_strip_s_checksum_is_checked_even_past_the_last_row() {
    for (code, compress) in [(8, deflate as Compress), (50_000, zstandard)] {
        for rows in [SIDE, SIDE + 8] {
            let mut strip = compress(&pixels(rows));
            *strip.last_mut().unwrap() ^= 1;
            scan(tiff(&[strip.clone()], code, "", &[(278, rows)])).fails(2, "data is damaged");
            strip.truncate(strip.len() - 4);
            scan(tiff(&[strip], code, "", &[(278, rows)])).fails(2, "data is damaged");
        }
    }
}

/// A grey picture of 16 blocks, whose only codes are one 0 bit for no difference and one for the end of a block. Each
/// scan is its first and last coefficient, and its data.
fn jpeg(kind: u8, restart_interval: u8, scans: &[(u8, u8, &[u8])]) -> Vec<u8> {
    let segment = |marker: u8, body: &[u8]| [&[0xff, marker, 0, body.len() as u8 + 2], body].concat();
    let table = |class: u8| segment(0xc4, &[&[class, 1][..], &[0; 16]].concat());
    let mut file = [vec![0xff, 0xd8], segment(0xdb, &[&[0][..], &[1; 64]].concat()), table(0), table(0x10)].concat();
    file.extend(segment(kind, &[8, 0, SIDE as u8, 0, SIDE as u8, 1, 1, 0x11, 0]));
    file.extend(segment(0xdd, &[0, restart_interval]));
    for &(first, last, data) in scans {
        file.extend(segment(0xda, &[1, 1, 0, first, last, 0]));
        file.extend(data);
    }
    [file, vec![0xff, 0xd9]].concat()
}

#[test]
fn a_jpeg_that_stops_early_is_an_error_though_it_has_its_end_marker() {
    const BASELINE: u8 = 0xc0;
    const PROGRESSIVE: u8 = 0xc2;
    let restarts: &[u8] = &[0, 0xff, 0xd0, 0, 0xff, 0xd1, 0, 0xff, 0xd2, 0];
    let whole = [
        jpeg(BASELINE, 0, &[(0, 63, &[0; 4])]),
        jpeg(BASELINE, 4, &[(0, 63, restarts)]),
        jpeg(PROGRESSIVE, 0, &[(0, 0, &[0; 2]), (1, 63, &[0; 2])]),
    ];
    for file in whole {
        scan(&file).ok();
        scan([&file[..71], b"stray bytes", &file[71..], b"a trailer"].concat()).ok();
        scan(tiff(&[file], 7, "", &[])).ok();
    }
    let damaged = [
        (jpeg(BASELINE, 0, &[(0, 63, &[0; 3])]), "a scan stops early"),
        (jpeg(BASELINE, 4, &[(0, 63, &restarts[..7])]), "a part of a scan is missing"),
        (jpeg(BASELINE, 4, &[(0, 63, &restarts[1..])]), "a scan stops early"),
        (jpeg(PROGRESSIVE, 0, &[(0, 0, &[0; 2])]), "before its last scan"),
        (jpeg(PROGRESSIVE, 0, &[(0, 0, &[0; 2]), (1, 63, &[0])]), "a scan stops early"),
    ];
    for (file, cause) in damaged {
        scan(&file).fails(2, cause);
        scan(tiff(&[file], 7, "", &[])).fails(2, cause);
    }
}

#[test]
fn a_file_that_is_cut_anywhere_is_refused_or_gives_the_same_shapes() {
    use image::ImageFormat::{Bmp, Gif, Png, WebP};
    let picture = image::DynamicImage::from(image::GrayImage::from_raw(SIDE, SIDE, pixels(SIDE)).unwrap()).into_rgb8();
    let encoded = [Png, Gif, Bmp, WebP].map(|format| {
        let mut file = Cursor::new(Vec::new());
        picture.write_to(&mut file, format).unwrap();
        file.into_inner()
    });
    scan(&encoded[3][..encoded[3].len() - 1]).fails(2, "the WebP is cut short");
    let stack = tiff(&vec![lzw(&pixels(SIDE)); 4], 5, &ome("<TiffData/>"), &[]);
    for file in encoded.iter().chain([&stack]) {
        let read = |bytes: &[u8]| {
            use ruleout::glyphs::{self, decode};
            let mut scans = Vec::new();
            decode::for_each_page(bytes, decode::Channel::Grey, &decode::Limits::default(), |page| {
                scans.push(glyphs::scan(&page.bitmap(), glyphs::Options::default()));
                Ok::<(), decode::Error>(())
            })
            .map(|()| scans)
        };
        let clean = read(file).unwrap();
        for length in 0..file.len() {
            assert!(read(&file[..length]).ok().is_none_or(|scans| scans == clean), "{:?} at {length}", &file[..4]);
        }
    }
}

#[test]
fn a_png_s_transparency_is_not_dropped_for_its_damage() {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, SIDE, SIDE);
    encoder.set_trns(vec![0, 0]);
    encoder.write_header().unwrap().write_image_data(&pixels(SIDE)).unwrap();
    scan(&file).ok();
    scan(&file[..file.len() - 3]).fails(2, "damaged after its pixels");
    let chunk = file.windows(4).position(|name| name == b"tRNS").unwrap();
    file[chunk + 5] ^= 1;
    scan(&file).fails(2, "CRC");
}
