//! Conway's Game of Life and its relatives, for people who teach and learn with them.
//!
//! The core has no DOM, clock or ambient randomness: it is handed a [`Deadline`] or a seed. So the
//! page and the command line cannot disagree. Imports run one way:
//! `rule < pattern < format, engine < universe < view, study < wasm, bin`.
//!
//! Cells are addressed as `[row, col]` from the top left, from 0.
//!
//! ```
//! use lifelab::format::{self, Format, ReadOptions};
//! use lifelab::{limits::Budget, universe::Universe};
//!
//! let reading = format::read(b"bo$2bo$3o!", &ReadOptions::default())?;
//! let mut glider = Universe::open(&reading, Budget::APP)?;
//! glider.advance(1 << 50)?;
//! assert!(format::write(&glider.pattern(), Format::Rle)?.contains("bo$2bo$3o!"));
//! # Ok::<(), lifelab::Error>(())
//! ```

// Much of the crate serves only the page. The app's wasm build reports what is really dead.
#![cfg_attr(not(all(target_arch = "wasm32", feature = "app")), allow(dead_code, unused_imports))]

mod deadline;
mod error;
pub mod limits;
mod wording;

pub mod format;
pub mod pattern;
pub mod rule;
pub mod universe;

// Reachable only because the command line and the tests are crates of their own. They may change.
#[doc(hidden)]
pub mod engine;
#[doc(hidden)]
pub mod study;
#[doc(hidden)]
pub mod view;

#[cfg(target_arch = "wasm32")]
mod wasm;

pub use deadline::Deadline;
pub use error::{Error, ErrorKind, Place, Result};
