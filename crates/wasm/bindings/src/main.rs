//! bindings MODULE NAME FOLDER: writes a compiled module's `NAME.js` and `NAME_bg.wasm`.
//!
//! This is the `wasm-bindgen` command, built here so that one lock file keeps it at the library's version.

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [module, name, folder] = &arguments[..] else { return Err("usage: bindings MODULE NAME FOLDER".into()) };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name(name).web(true)?.remove_name_section(true).remove_producers_section(true);
    Ok(bindgen.generate(folder)?)
}
