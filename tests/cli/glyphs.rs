use serde_json::json;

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
    Session::new().feed("glyphs scan", tiff(&tags)).fails(2, "the TIFF tag ColorMap is damaged");
    let gif = b"GIF87a\x01\0\x01\0\x80\0\0\0\0\0\xff\xff\xff,\0\0\0\0\xff\xff\xff\xff\0\x02\x02D\x01\0;";
    Session::new().feed("glyphs scan", gif).fails(2, "Memory limit exceeded");
}

#[test]
fn a_mix_up_of_formats_is_named() {
    let session = Session::new();
    session.run("glyphs solve examples/parts.png").fails(2, "for an image, use `ruleout glyphs scan`");
    session.run("glyphs scan examples/parts.png --annotate out.svg").fails(2, "ends in .png");
}

#[test]
fn a_picture_with_no_contrast_says_what_would_help() {
    let session = Session::new();
    let warning = |flags: &str, picture: &str| session.feed(&format!("glyphs scan {flags}"), picture).err;
    let mask = "P2 3 1 255 0 1 0";
    assert_eq!(
        warning("--ink dark --threshold 128", mask),
        "warning: <stdin>: everything is ink: the values run from 0 to 1, and the threshold is at 128; \
         try --threshold auto or --level, or for a mask --ink nonzero\n"
    );
    assert!(
        warning("--ink light --threshold 128", "P2 2 1 65535 90 700")
            .contains("nothing is ink: the values run from 90 to 700")
    );
    assert!(warning("", "P4 8 1\n\0").contains("nothing is ink: every pixel has the value 0"));
    assert!(warning("--ink nonzero --min-area 2", mask).contains("every shape was erased"));
    assert_eq!(warning("", mask) + &warning("--ink nonzero", mask) + &warning("--ink labels", "P2 2 1 255 1 2"), "");
    session.feed("glyphs scan --ink labels --level 3", mask).fails(2, "--level: found two ways");
}

#[test]
fn levels_and_intensities_are_in_the_files_own_units() {
    let page =
        Session::new().feed("glyphs scan --ink light --level 1001 --measure --json", "P2 4 1 4095 1000 1001 4093 7");
    let page = page.json();
    let shape = &page["shapes"][0];
    assert_eq!([&page["level"], &shape["intensity_min"], &shape["intensity_max"]], [1001, 1001, 4093]);
    assert_eq!(page["unit"], "px");
}

#[test]
fn a_comment_may_stand_anywhere_in_a_pbm_header() {
    let session = Session::new();
    let headers =
        ["#a\n12 2\n", " 12 #a\r2\n", " 12#a\n2\n", " 1#a\n2 2\n", " 12 2#a\n", " 12 2#a\n\n", "#\n12#\n2#\n"];
    for header in headers {
        for (kind, rows) in [("P4", "`\0`\0"), ("P1", "011000000000 011000000000")] {
            for flags in ["", "--measure"] {
                let page = session.feed(&format!("glyphs scan --json {flags}"), [kind, header, rows].concat()).json();
                assert_eq!(page["shapes"][0]["box"], json!([1, 0, 2, 2]), "{kind}{header:?}");
            }
        }
    }
}

#[test]
fn every_picture_of_a_pbm_file_is_a_page() {
    let session = Session::new();
    let file = "P4 8 1\n\x40\nP4 8 1\n\x50P2 3 1 9 0 9 0\nP1 5 1 10101\n";
    let pages = |flags: &str| session.feed(&format!("glyphs scan --csv --summary --ink dark {flags}"), file).ok();
    assert!(pages("").ends_with("\n<stdin>,1,8,1,1,0\n<stdin>,2,8,1,2,0\n<stdin>,3,3,1,2,0\n<stdin>,4,5,1,3,0\n"));
    assert_eq!(pages("--split"), pages(""));
    assert!(pages("--page 3").ends_with("hole_count\n<stdin>,3,3,1,2,0\n"));
    session.feed("glyphs scan --page 5", file).fails(2, "found no page 5, since the file ends at page 4");
    session.feed("glyphs scan", "P4 8 1\n\x40P4 8 2\n\x40").fails(2, "<stdin>, page 2: the PBM is cut short");
}

#[test]
fn written_labels_scan_as_the_same_shapes() {
    let session = Session::new();
    let cells =
        session.run("glyphs scan examples/cells.tif --ink light --threshold otsu --split --labels l.tif --json");
    assert_eq!(session.run("glyphs scan l.tif --ink labels --json").json()["shapes"], cells.json()["shapes"]);
}

#[test]
fn a_folder_passes_over_what_only_looks_like_a_picture() {
    let session = Session::new();
    session.write("examples/._parts.png", b"\0\x05\x16\x07").write("examples/volume.hdr", [1; 348]);
    session.write("examples/a.csv", "BMI,age,height,weight\n").write("examples/plate", "P1 was stained twice\n");
    assert_eq!(session.run("glyphs scan examples --summary --page 1").ok().lines().count(), 3);
}
