use crate::Session;

/// A TIFF whose tags are all of type LONG. Each is a number, a count and a value or an offset.
fn tiff(tags: &[(u16, u32, u32)]) -> Vec<u8> {
    let entry = |&(tag, count, value): &(u16, u32, u32)| {
        [&tag.to_le_bytes()[..], &[4, 0], &count.to_le_bytes(), &value.to_le_bytes()].concat()
    };
    [b"II*\0\x08\0\0\0".to_vec(), vec![tags.len() as u8, 0], tags.iter().flat_map(entry).collect(), vec![0; 8]].concat()
}

#[test]
fn a_part_that_claims_to_be_huge_is_refused() {
    let tags = [(256, 1, 1), (257, 1, 1), (258, 1, 8), (262, 1, 3), (273, 1, 0), (279, 1, 1), (320, u32::MAX, 8)];
    Session::new().feed("glyphs scan", tiff(&tags)).fails(2, "limits exceeded");
    let gif = b"GIF87a\x01\0\x01\0\x80\0\0\0\0\0\xff\xff\xff,\0\0\0\0\xff\xff\xff\xff\0\x02\x02D\x01\0;";
    Session::new().feed("glyphs scan", gif).fails(2, "Memory limit exceeded");
}

#[test]
fn a_mix_up_of_formats_is_named() {
    let session = Session::new();
    session.run("glyphs solve examples/parts.png").fails(2, "for an image, use `ruleout glyphs scan`");
    session.run("glyphs scan examples/parts.png --annotate out.svg").fails(2, "ends in .png");
}
