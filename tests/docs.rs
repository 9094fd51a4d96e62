//! Runs the `console` examples of the README and the manual. `TRYCMD=overwrite` updates their output.

mod sandbox;

#[test]
fn the_examples_in_the_docs_are_true() {
    let folder = sandbox::with_examples();
    std::env::set_current_dir(&folder).unwrap();
    let root = env!("CARGO_MANIFEST_DIR");
    trycmd::TestCases::new()
        .register_bin("ruleout", std::path::Path::new(sandbox::RULEOUT))
        .env("PATH", sandbox::search_path().to_str().unwrap())
        .case(format!("{root}/README.md"))
        .case(format!("{root}/docs/*.md"));
}
