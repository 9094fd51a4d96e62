//! A day's work in a lab: labels, channels, second pictures and folders.

use std::fs;

use ruleout::api::{Call, Route};
use serde_json::{Value, json};

use crate::Session;

const LABELS: &str = "P2 6 1 300  300 300 0 7 0 300";
const VALUES: &str = "P2 6 1 255  10 20 99 5 99 60";
/// Red in the first two pixels, and blue in the last.
const COLOURS: &str = "P3 4 1 255  200 10 0  200 30 0  0 0 0  0 0 250";
const LIGHT: &str = "--ink light --level 1";

fn of_shapes(page: &Value, field: &str) -> Value {
    page["shapes"].as_array().unwrap().iter().map(|shape| shape[field].clone()).collect()
}

fn column(csv: &str, name: &str) -> Vec<String> {
    let mut reader = csv::Reader::from_reader(csv.as_bytes());
    let index = reader.headers().unwrap().iter().position(|heading| heading == name).unwrap();
    reader.records().map(|row| row.unwrap()[index].to_owned()).collect()
}

fn with_folders(folders: &[&str]) -> Session {
    let session = Session::new();
    folders.iter().for_each(|folder| fs::create_dir_all(session.0.path().join(folder)).unwrap());
    session
}

#[test]
fn a_label_is_the_number_from_1_or_the_stored_value() {
    let session = Session::new();
    let labels = |flags: &str| of_shapes(&session.feed(&format!("glyphs scan --json {flags}"), LABELS).json(), "label");
    assert_eq!(labels(LIGHT), json!([1, 2, 3]));
    assert_eq!(labels("--ink labels"), json!([300, 7, 300]));
    assert_eq!(labels("--by-label"), json!([300, 7]));
    assert_eq!(labels("--by-label --min-area 3"), json!([300]));
    assert!(session.feed("glyphs scan --by-label", LABELS).ok().contains("\n     7      1      3 "));
    session.feed("glyphs scan --by-label --split", LABELS).fails(2, "both joined and split");
    session.feed("glyphs scan --by-label --ink dark", LABELS).fails(2, "only a picture of labels");
}

#[test]
fn a_second_picture_is_measured_under_the_labels() {
    let session = Session::new();
    session.write("labels.pgm", LABELS).write("values.pgm", VALUES);
    let scan = |flags: &str| session.run(&format!("glyphs scan labels.pgm --by-label --json {flags}"));
    let page = scan("--intensity values.pgm").json();
    assert_eq!(of_shapes(&page, "intensity_sum"), json!([90.0, 5.0]));
    assert_eq!(of_shapes(&page, "intensity_median"), json!([20.0, 5.0]));
    assert_eq!(of_shapes(&scan("--intensity values.pgm --crop 3,0,3,1").json(), "intensity_max"), json!([5, 60]));
    scan("--intensity values.pgm --labels values.pgm.tif").ok();
    scan("--intensity values.pgm.tif --labels values.pgm.tif --force").fails(2, "this is an input");
    scan("--intensity examples/parts.png").fails(2, "parts.png: found 300x160 pixels, expected 6x1");

    let mut call = Call::default();
    call.settings.push(("by-label".into(), String::new()));
    call.parts.extend([("input".into(), LABELS.into()), ("intensity".into(), VALUES.into())]);
    let body = Route::named("glyphs/scan").unwrap().run(call).unwrap().answer.bytes;
    assert_eq!(serde_json::from_slice::<Value>(&body).unwrap()["shapes"], page["shapes"]);
}

#[test]
fn the_pages_of_two_stacks_go_together() {
    let session = Session::new();
    let scan = |labels: usize, values: &[&str]| {
        session.write("values.pgm", values.join("\n"));
        session.feed("glyphs scan --by-label --intensity values.pgm --csv", [LABELS].repeat(labels).join("\n"))
    };
    assert_eq!(column(&scan(2, &[VALUES, LABELS]).ok(), "intensity_mean"), ["30.0", "5.0", "300.0", "7.0"]);
    scan(1, &[VALUES; 2]).fails(2, "found several pages, expected one");
    scan(2, &[VALUES]).fails(2, "values.pgm: found no page 2");
    scan(2, &[VALUES; 3]).fails(2, "found more pages, expected 2");
}

#[test]
fn shapes_are_found_in_one_channel_and_measured_in_all() {
    let session = Session::new();
    let scan = |flags: &str| session.feed(&format!("glyphs scan {LIGHT} {flags}"), COLOURS);
    let red = scan("--channel red --measure --json").json();
    assert_eq!((&red["channel"], &red["channel_name"]), (&json!(1), &json!("red")));
    assert_eq!(
        [of_shapes(&red, "intensity_mean"), of_shapes(&red, "intensity_std_c2")],
        [json!([200.0]), json!([10.0])]
    );
    assert_eq!(scan("--json").json()["channel"], "grey");
    assert!(scan("--channel 3").ok().contains("shapes 1, holes 0 (1 with 0), channel 3 (blue)"));
    session.feed("glyphs scan --channel 2", "P4 8 1\n\x40").fails(2, "no channel `2`");
}

#[test]
fn one_csv_holds_files_with_different_channels() {
    let session = Session::new();
    // Windows has no quotes in names.
    let awkward = if cfg!(windows) { "a,b.pgm" } else { "a,\"b\".pgm" };
    session.write(awkward, LABELS).write("c.ppm", COLOURS);
    let csv = session.run(&format!("glyphs scan '{awkward}' c.ppm {LIGHT} --measure --codes --csv")).ok();
    assert!(csv.contains(",intensity_max,codes,label,intensity_sum,"), "{csv}");
    assert_eq!(column(&csv, "intensity_max_c3"), ["", "", "", "0.0", "250.0"]);
    assert_eq!(column(&csv, "file")[2..4], [awkward, "c.ppm"]);
}

#[test]
fn a_measured_summary_has_the_sizes() {
    let session = Session::new();
    let scan = |picture| session.feed(&format!("glyphs scan {LIGHT} --summary --scale 1x2um --csv"), picture).ok();
    let number = |name| column(&scan(LABELS), name)[0].parse::<f64>().unwrap();
    let [small, large] = [2.0, 4.0].map(|area| (4.0 * area / std::f64::consts::PI).sqrt());
    assert_eq!(number("total_area"), 8.0);
    assert!((number("equivalent_diameter_p90") - (0.2 * small + 0.8 * large)).abs() < 1e-12);
    assert!(scan("P2 1 1 1 0").ends_with(",um,0.0,,,\n"));
}

#[test]
fn a_folder_gets_a_file_for_each_input_and_a_second_run_is_the_same() {
    let session = with_folders(&["plate/day2"]);
    session.write("plate/a.pgm", LABELS).write("plate/a.ppm", COLOURS).write("plate/day2/a.pgm", VALUES);
    let line =
        format!("glyphs scan plate {LIGHT} --scale 0.325x2um --csv --labels plate/labels/ --annotate plate/drawn/");
    let first = session.run(&line);
    assert_eq!(session.run(&line), first);
    for name in ["a.pgm", "a.ppm", "day2/a"] {
        assert!(session.0.path().join(format!("plate/drawn/{name}.png")).is_file(), "{name}");
    }
    let later = session.run(&format!("glyphs scan plate {LIGHT} --summary"));
    assert!(later.out.lines().count() == 3 && later.err.contains("written by ruleout: 6"), "{later:?}");

    let again = session.run("glyphs scan plate/labels --ink labels --intensity plate --csv").ok();
    for name in ["unit", "scaled_area", "intensity_mean"] {
        assert_eq!(column(&again, name), column(&first.out, name), "{name}");
    }
    session.run("glyphs scan plate --intensity examples").fails(2, "examples holds no picture named a");
    session.run("glyphs scan plate --labels one.tif").fails(2, "name a folder");
}

#[test]
fn files_of_one_name_keep_their_folders_and_a_bad_one_gets_no_labels() {
    let session = with_folders(&["x", "y", "z"]);
    session.write("x/a.pgm", LABELS).write("y/a.pgm", format!("{LABELS} P2 9")).write("z/a.pgm", VALUES);
    session.run(&format!("glyphs scan x/a.pgm y/a.pgm z/a.pgm {LIGHT} --labels out/")).fails(2, "y/a.pgm");
    let csv = session.run("glyphs scan out --ink labels --summary --csv").ok();
    let files = ["out/x/a.tif", "out/z/a.tif"].map(|file| file.replace('/', std::path::MAIN_SEPARATOR_STR));
    assert_eq!(column(&csv, "file"), files);
    assert_eq!(column(&csv, "shape_count"), ["3", "1"]);
}
