//! Writes the JavaScript that calls a WebAssembly file: `bind WASM FOLDER`.
//!
//! It does what the `wasm-bindgen` command does, at the version in Cargo.lock, and spares the
//! builder that command's web server and TLS library.

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, wasm, folder] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("give a WebAssembly file and a folder".into());
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(wasm).out_name("foglio").web(true)?.typescript(true);
    bindgen.omit_default_module_path(true).remove_name_section(true).demangle(false);
    Ok(bindgen.generate(folder)?)
}
