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

#[test]
fn the_files_shown_in_the_docs_are_the_real_ones() {
    let (root, mut shown) = (std::path::Path::new(env!("CARGO_MANIFEST_DIR")), 0);
    for page in std::fs::read_dir(root.join("docs")).unwrap() {
        let page = String::from_utf8_lossy(&std::fs::read(page.unwrap().path()).unwrap()).into_owned();
        for block in page.split("```text ").skip(1) {
            let (name, rest) = block.split_once('\n').unwrap();
            assert_eq!(rest.split("```").next().unwrap(), std::fs::read_to_string(root.join(name)).unwrap(), "{name}");
            shown += 1;
        }
    }
    assert!(shown > 0);
}
