//! `wasm-bindgen --target web`, for Trunk and the build's scripts. The real command comes with a test
//! runner, whose web server and TLS take far longer to compile than this.

use std::{error::Error, path::PathBuf};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = pico_args::Arguments::from_env();
    if arguments.contains("--version") {
        println!("wasm-bindgen {}", wasm_bindgen_shared::version());
        return Ok(());
    }
    let target: String = arguments.value_from_str("--target")?;
    let name: String = arguments.value_from_str("--out-name")?;
    let folder: PathBuf = arguments.value_from_str("--out-dir")?;
    let rest = arguments.finish();
    let ("web", [wasm]) = (&*target, &rest[..]) else {
        return Err(format!("This stand-in does not take --target {target} with {rest:?}.").into());
    };
    let mut bindgen = Bindgen::new();
    bindgen.web(true)?.typescript(true).omit_default_module_path(false);
    Ok(bindgen.input_path(wasm).out_name(&name).generate(folder)?)
}
