//! The tests that run as wasm in a browser.

#![cfg(target_arch = "wasm32")]

mod properties;

wasm_bindgen_test::wasm_bindgen_test_configure!(run_in_browser);
