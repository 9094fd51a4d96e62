use crate::Session;

/// Every command that has no subcommands, as its arguments.
pub fn verbs(session: &Session, parent: &str) -> Vec<String> {
    let help = session.run(&format!("{parent} --help")).ok();
    let Some((_, listed)) = help.split_once("Commands:\n") else { return vec![parent.trim().to_owned()] };
    let names = listed.lines().take_while(|line| !line.is_empty()).filter(|line| !line.starts_with("   "));
    let names = names.filter_map(|line| line.split_whitespace().next()).filter(|&name| name != "help");
    names.flat_map(|name| verbs(session, &format!("{parent} {name}"))).collect()
}

/// The arguments of the examples in a verb's help.
pub fn examples(session: &Session, verb: &str) -> Vec<String> {
    let help = session.run(&format!("{verb} --help")).ok();
    help.lines().filter_map(|line| line.strip_prefix("  ruleout ")).map(str::to_owned).collect()
}

#[test]
fn every_verb_shows_an_example_that_works() {
    let session = Session::new();
    let verbs = verbs(&session, "");
    assert!(verbs.len() >= 6, "{verbs:?}");
    for verb in verbs.iter().chain([&String::new()]) {
        let examples = examples(&session, verb);
        assert!(examples.iter().any(|example| example.starts_with(verb)), "{verb} has no example");
        // The server runs until it is stopped, so the end-to-end suite starts it instead.
        for example in examples.into_iter().filter(|example| !example.starts_with("serve")) {
            session.run(&example).ok();
        }
    }
}

#[test]
fn the_man_page_and_the_completions_know_every_verb() {
    let session = Session::new();
    let (page, script) = (session.run("man").ok(), session.run("completions bash").ok());
    for verb in verbs(&session, "") {
        assert!(page.contains(&format!(".SS ruleout {verb}\n")), "{verb}");
        assert!(script.contains(&format!(",{})", verb.rsplit(' ').next().unwrap())), "{verb}");
    }
    assert!(page.contains("min\\-area") && script.contains("--min-area"));
}
