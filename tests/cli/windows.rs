//! What only Windows asks of the command.

use crate::Session;

#[test]
fn wildcards_name_pictures() {
    let session = Session::new();
    let picture = std::fs::read(session.0.path().join("examples/parts.png")).unwrap();
    session.write("a.png", &picture).write("B.PNG", &picture).write("[c].png", &picture);
    let names = |pattern: &str| -> Vec<String> {
        let summaries = session.run(&format!("glyphs scan --summary {pattern}")).ok();
        summaries.lines().map(|line| line.split(':').next().unwrap().to_owned()).collect()
    };
    assert_eq!(names("*.png"), ["B.PNG", "[c].png", "a.png"]);
    assert_eq!(names("[?].png"), ["[c].png"]);
    assert_eq!(names(r"'examples\*.png'"), [r"examples\parts.png"]);
    session.run("glyphs scan *.jpg").fails(2, "*.jpg");
}

#[test]
fn an_output_to_nul_makes_no_file() {
    let session = Session::new();
    session.run("hangman solve examples/words.txt --out NUL").ok();
    let names = std::fs::read_dir(&session.0).unwrap().map(|entry| entry.unwrap().file_name());
    assert_eq!(names.filter(|name| name != ".stdin").collect::<Vec<_>>(), ["examples"]);
}

#[test]
fn a_testlib_validator_wants_crlf() {
    let session = Session::new();
    let input = session.read("examples/chat.txt");
    session.feed("chat validate --protocol testlib", input.replace('\n', "\r\n")).ok();
    session.feed("chat validate --protocol testlib", &input).fails(3, "expected CRLF line ends");
    session.feed("chat validate", &input).ok();
}
