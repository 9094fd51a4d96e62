//! Stacks and folders as volumes.

use std::fs;

use serde_json::{Value, json};

use crate::Session;

const SOLIDS: &str = "glyphs scan --volume --json examples/solids.tif";

fn of_shapes(volume: &Value, field: &str) -> Value {
    volume["shapes"].as_array().unwrap().iter().map(|shape| shape[field].clone()).collect()
}

fn with_slices(slices: &[(&str, &str)]) -> Session {
    let session = Session::new();
    for (name, pixels) in slices {
        fs::create_dir_all(session.0.path().join(name).parent().unwrap()).unwrap();
        session.write(name, pixels);
    }
    session
}

#[test]
fn a_label_file_reads_back_as_the_same_solids_in_the_same_voxels() {
    let session = Session::new();
    let found = session.run(&format!("{SOLIDS} --measure --labels labels.tif")).json();
    assert_eq!([of_shapes(&found, "tunnels"), of_shapes(&found, "cavities")], [json!([0, 1]), json!([1, 0])]);
    assert_eq!(found["shapes"][0]["scaled_volume"], found["shapes"][0]["volume"].as_f64().unwrap() / 4.0);
    let again = session.run("glyphs scan --volume --json labels.tif --by-label --intensity examples/solids.tif").json();
    assert_eq!(again["shapes"], found["shapes"]);
    assert_eq!(
        session.run_on("glyphs scan --volume --json --measure", "examples/solids.tif").json()["shapes"],
        found["shapes"]
    );
}

#[test]
fn cleaning_counts_voxels() {
    let session = Session::new();
    let scan = |flags: &str| session.run(&format!("{SOLIDS} {flags}")).json();
    let shell = scan("")["shapes"][0]["volume"].as_u64().unwrap();
    assert_eq!(of_shapes(&scan(&format!("--min-area {shell}")), "cavities"), json!([1]));
    assert_eq!(of_shapes(&scan(&format!("--max-area {}", shell - 1)), "tunnels"), json!([1]));
    let filled = scan("--fill-holes --measure");
    assert_eq!([&filled["cavity_count"], &filled["tunnel_count"], &filled["shapes"][0]["intensity_min"]], [0, 1, 0]);
    assert_eq!(scan("--crop 0,0,40,40 --summary")["shape_count"], 1);
}

#[test]
fn a_folder_s_pictures_are_slices_in_natural_order() {
    let slices = [("a/z2.pbm", "P1 3 1 1 0 0"), ("a/z9.pbm", "P1 3 1 0 1 0"), ("a/z10.pbm", "P1 3 1 0 0 1")];
    let session = with_slices(&slices);
    let volumes =
        |flags: &str| of_shapes(&session.run(&format!("glyphs scan --volume --json {flags}")).json(), "volume");
    assert_eq!(volumes("a --labels out/"), json!([3]));
    assert_eq!(volumes("out/a.tif --connectivity 6"), json!([1, 1, 1]));
    assert_eq!(volumes("a/z10.pbm a/z2.pbm a/z9.pbm"), json!([3]));

    session
        .write("a/stack.pbm", "P1 1 1 1 P1 1 1 1")
        .write("values.pgm", "P2 3 1 9 1 0 0 P2 3 1 9 0 2 0 P2 3 1 9 0 0 6");
    let summary = session.run("glyphs scan --volume a --summary --csv").ok();
    assert!(summary.ends_with("stack.pbm,1,1,1,1,2,1,0,0\na,1,1,3,1,3,1,0,0\n"), "{summary}");
    let measured = session.run("glyphs scan --volume --json a/z2.pbm a/z9.pbm a/z10.pbm --intensity values.pgm").json();
    assert_eq!(of_shapes(&measured, "intensity_mean"), json!([3.0]));
}

#[test]
fn what_does_not_fit_a_volume_is_named() {
    let session = with_slices(&[
        ("size/1.pgm", "P2 2 1 9 0 9"),
        ("size/2.pgm", "P2 3 1 9 0 9 0"),
        ("type/1.pgm", "P2 2 1 9 0 9"),
        ("type/2.pgm", "P2 2 1 999 0 9"),
    ]);
    session.run("glyphs scan --volume size").fails(2, "2.pgm: found a slice of 3x1 pixels, expected 2x1");
    session.run("glyphs scan --volume type").fails(2, "2.pgm: found a slice of another bit depth");
    session.run(&format!("{SOLIDS} --connectivity 8")).fails(2, "--connectivity: a voxel has 26 or 6");
    session.run("glyphs scan examples/parts.png --connectivity 26").fails(2, "or add --volume");
    session.run(&format!("{SOLIDS} --page 2")).fails(2, "a volume takes every page");
    session.run(&format!("{SOLIDS} --intensity examples/cells.tif")).fails(2, "found 96x64 pixels, expected 80x40");
    session.feed("glyphs scan --volume", "no picture").fails(2, "<stdin>");
}

#[test]
fn stacks_with_depth_mention_the_flag_once() {
    let run = Session::new().run("glyphs scan examples/solids.tif examples/solids.tif --summary");
    assert_eq!((run.status, run.err.matches("use --volume").count()), (0, 1));
}
