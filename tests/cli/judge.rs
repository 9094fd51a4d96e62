use crate::{Session, utf16};

#[test]
fn each_protocol_has_its_statuses() {
    let session = Session::new();
    session.write("in", "1 1\nc\n0 0\n").write("bad", "1 1\n?").write("crlf", "1 1\r\nc\r\n0 0\r\n");
    session.write("right", utf16("Case 1: W\r\n")).write("wrong", "Case 1: A").write("junk", [0xff]);
    for (arguments, status) in [
        ("check in right", 0),
        ("check in wrong", 1),
        ("check in junk", 1),
        ("check bad right", 2),
        ("check in right wrong", 2),
        ("check in right right --protocol testlib", 0),
        ("check in wrong right --protocol testlib", 1),
        ("check in junk right --protocol testlib", 2),
        ("check in right wrong --protocol testlib", 3),
        ("check absent right --protocol testlib", 3),
        ("validate in", 0),
        ("validate crlf", 1),
        ("validate in --protocol icpc", 42),
        ("validate crlf --protocol icpc", 43),
    ] {
        assert_eq!(session.run(&format!("glyphs {arguments}")).status, status, "{arguments}");
    }
    for (output, status, message) in [("Case 1: W", 42, "accepted"), ("Case 1: A", 43, "W is Was: 0 holes")] {
        assert_eq!(session.feed("glyphs check --protocol icpc in right . ignored words", output).status, status);
        assert!(session.read("judgemessage.txt").contains(message));
    }
}

#[test]
fn generated_pairs_hold_what_gen_and_solve_print() {
    let session = Session::new();
    session.run("chat gen --seed 5 --kind chain --count 2 --out cases").ok();
    assert_eq!(session.read("cases/small-chain-006.in"), session.run("chat gen --seed 6 --kind chain").ok());
    assert_eq!(session.read("cases/small-chain-006.out"), session.run("chat solve cases/small-chain-006.in").ok());
    session.run("chat gen --kind chains").fails(2, "names, chain, crowd");
}

#[test]
fn a_testlib_checker_takes_what_judges_pass() {
    let session = Session::new();
    let check = |rest: &str| session.run(&format!("glyphs check --protocol testlib {rest}")).status;
    let [input, right] = ["examples/glyphs.txt", "examples/glyphs.out"];
    session.write("wrong", "Case 1: <");
    assert_eq!(check(&format!("--testset tests --group '' {input} {right} {right} report")), 0);
    assert_eq!(session.read("report"), "accepted\n");
    assert_eq!(check(&format!("{input} wrong {right} report -APPES --group 1")), 1);
    let report = session.read("report");
    assert!(
        report.contains("?><result outcome = \"wrong-answer\">wrong answer in case 1: wrong:1:9: found `&lt;`"),
        "{report}"
    );

    assert_eq!(check(&format!("{input} missing {right}")), 2);
    for judges_fault in [format!("missing missing {right}"), format!("{input} missing wrong"), input.to_owned()] {
        assert_eq!(check(&judges_fault), 3, "{judges_fault}");
    }
}

#[test]
fn a_validator_passes_over_what_judges_append() {
    let session = Session::new();
    let input = session.read("examples/glyphs.txt");
    for (flags, valid, invalid) in [
        ("testlib --testset tests --group 2 --testOverviewLogFileName log --testCase 1", 0, 3),
        ("icpc max_n=10 --constraints_file found --case_sensitive --space_change_sensitive", 42, 43),
    ] {
        let line_end = if cfg!(windows) && flags.starts_with("testlib") { "\r\n" } else { "\n" };
        let arguments = format!("glyphs validate --protocol {flags}");
        let status = |input: &str| session.feed(&arguments, input.replace('\n', line_end)).status;
        assert_eq!([status(&input), status("1 1\n")], [valid, invalid], "{flags}");
    }
    for (protocol, status) in [("icpc", 2), ("testlib", 3)] {
        for (slip, message) in [
            ("missing.txt", "missing.txt: cannot read it"),
            ("n=10.in", "n=10.in: cannot read it"),
            ("examples", "examples: cannot read it"),
            ("examples/glyphs.txt examples/chat.txt", "found a second file"),
            ("--size-ordr hw", "unexpected argument"),
        ] {
            session.feed(&format!("glyphs validate --protocol {protocol} {slip}"), &input).fails(status, message);
        }
    }
}

#[test]
fn an_answer_that_speaks_of_wins_is_a_pass_mark_or_the_judges_fault() {
    let session = Session::new();
    session.write("words", "aa\nbb\n");
    for (answers, status) in [
        (&["", "ok", "aa\nwins\n", "score is 2, totalerr is 1", "wins 1"][..], 0),
        (&["wins 2", "wins: 2", "WINS=2", "wins2", "# the pass mark\nwins 2"], 1),
        (&["wins 3", "win 2", "2 wins", "min_wins 2", r#"{"wins": 2}"#, "wins two", "wins 1\nwins 2"], 3),
    ] {
        for answer in answers {
            let run = session
                .write("answer", answer)
                .feed("hangman referee --protocol testlib --lives 1 words out answer", "a\na\n");
            assert_eq!(run.status, status, "{answer}: {run:?}");
        }
    }
}

#[test]
fn a_package_covers_every_kind_and_spares_a_folder_that_is_in_use() {
    let session = Session::new();
    session.run("chat package examples").fails(2, "examples: the folder is not empty");
    session.write("mine.zip", "not ruleout's");
    session.run("chat package mine.zip").fails(2, "mine.zip: the file exists");
    assert!(session.run("chat package My-Chat").err.contains("lower-case letters and digits"));
    let tests = std::fs::read_dir(session.0.path().join("My-Chat/data/secret")).unwrap();
    let names: String = tests.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    assert!(ruleout::judge::Contest::Chat.kinds().iter().all(|(kind, _)| names.contains(kind)), "{names}");
}
