//! `coldroll-bindgen MODULE FOLDER` writes a module's final form and its JavaScript into a folder.

use std::{env, error::Error};

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, module, folder] = &env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: coldroll-bindgen MODULE FOLDER".into());
    };
    let mut bindgen = Bindgen::new();
    bindgen
        .input_path(module)
        .out_name("module")
        .no_modules(true)?;
    Ok(bindgen.remove_name_section(true).generate(folder)?)
}
