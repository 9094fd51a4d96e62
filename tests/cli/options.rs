//! Each option of a verb is also one of its route.

use ruleout::api::{Call, Route};

use crate::Session;
use crate::help::verbs;

/// These hold a dialogue, run other programs or write files.
const COMMAND_VERBS: [&str; 12] =
    ["play", "host", "referee", "golf", "check", "validate", "gen", "stress", "package", "serve", "completions", "man"];
/// These choose how a result is printed, or belong to a process. Flags with a path are left out too.
const COMMAND_FLAGS: [&str; 5] = ["csv", "explain", "force", "threads", "time-limit"];

#[test]
fn every_route_takes_the_flags_of_its_verb() {
    let session = Session::new();
    for verb in verbs(&session, "").iter().filter(|verb| !COMMAND_VERBS.iter().any(|name| verb.ends_with(name))) {
        let route = Route::named(&verb.replace(' ', "/")).unwrap_or_else(|| panic!("{verb} has no route"));
        let mut call = Call::default();
        call.settings.push(("unheard-of".into(), String::new()));
        call.settings.extend((verb == "codenames guess").then(|| ("clue".into(), "sea".into())));
        let refusal = route.run(call).unwrap_err().to_string();
        let known: Vec<&str> = refusal.split_once("one of ").unwrap().1.split(", ").chain(["json"]).collect();

        for line in session.run(&format!("{verb} -h")).ok().lines() {
            let Some(flag) = line.trim_start().strip_prefix("--") else { continue };
            let (name, value) = flag.split_once(' ').unwrap();
            let is_path = ["<FILE>", "<OUT>", "<STRATEGY>"].iter().any(|path| value.starts_with(path));
            assert!(
                is_path || COMMAND_FLAGS.contains(&name) || known.contains(&name),
                "{verb}: the route lacks {name}"
            );
        }
    }
}
