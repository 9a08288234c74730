//! `cullery-bindgen MODULE.wasm NAME OUT_DIR`
//!
//! Stands in for the `wasm-bindgen` command. It shares the workspace's lock file, so its version
//! cannot drift from the crate's, and it needs no download beyond the crate registry.

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [module, name, out_dir] = arguments.as_slice() else {
        return Err("usage: cullery-bindgen MODULE.wasm NAME OUT_DIR".into());
    };
    // The caller always supplies a compiled module, so the glue holds no URL for a bundler to chase.
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name(name).web(true)?.typescript(true).omit_default_module_path(true);
    Ok(bindgen.generate(out_dir)?)
}
