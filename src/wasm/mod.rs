//! The bindings: the only code that knows wasm-bindgen.

mod bridge;
mod check;
mod discover;
mod edit;
mod explore;
mod figure;
mod import;
mod input;
mod rule;
mod universe;
mod view;

use wasm_bindgen::prelude::*;

#[wasm_bindgen(start)]
fn start() {
    console_error_panic_hook::set_once();
}
