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
