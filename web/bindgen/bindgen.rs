//! Writes `app.js` and `app_bg.wasm`, as `wasm-bindgen --target web --out-name app` does.

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [wasm_path, output_directory] = &arguments[..] else {
        bail!("usage: bindgen WASM_PATH OUTPUT_DIRECTORY");
    };
    Bindgen::new()
        .input_path(wasm_path)
        .out_name("app")
        .web(true)?
        .omit_default_module_path(false)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(output_directory)
}
