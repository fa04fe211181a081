//! `cgt-playground-bindgen MODULE FOLDER` does what `wasm-bindgen --target web` does.
//!
//! That tool must be of the very version that the module was compiled with, which the lock file
//! ensures here, and it takes several times as long to build.

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, module, folder] = &Vec::from_iter(std::env::args_os())[..] else {
        return Err("expected a WebAssembly module and a folder".into());
    };
    Bindgen::new()
        .input_path(module)
        .out_name("engine")
        .web(true)?
        .typescript(true)
        .remove_name_section(true)
        .generate(folder)?;
    Ok(())
}
