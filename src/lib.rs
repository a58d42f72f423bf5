//! Conway's Game of Life and its relatives, for people who teach and learn with them.
//!
//! The core has no DOM, clock or ambient randomness: it is handed a [`Deadline`] or a seed. So the
//! page and the command line cannot disagree. Imports run one way:
//! `rule < pattern < format, engine < universe < view, study < wasm, bin`.
//!
//! Cells are addressed as `[row, col]` from the top left, from 0.

// Much of the crate serves only the page. The app's wasm build reports what is really dead.
#![cfg_attr(not(all(target_arch = "wasm32", feature = "app")), allow(dead_code, unused_imports))]

mod deadline;
mod error;
pub mod limits;
mod wording;

pub mod rule;

pub mod pattern;

pub mod format;

pub mod engine;

pub mod universe;

pub mod view;

pub mod study;

#[cfg(target_arch = "wasm32")]
mod wasm;

pub use deadline::Deadline;
pub use error::{Error, ErrorKind, Place, Result};
