//! What a cell does, where an edge leads, and how a run goes on.
//!
//! Nothing here has a DOM, a clock or ambient randomness: it is handed a [`Deadline`] or a seed. Cells
//! are addressed as `[row, col]` from the top left, from 0.

pub mod automaton;
mod diagnostic;
mod edges;
pub mod engine;
mod geometry;
mod job;
pub mod limits;
mod lots;
pub mod memory;
pub mod parallel;
pub mod pattern;
pub mod rule;
mod simd;
mod topology;
pub mod universe;
pub mod wording;

pub use automaton::Automaton;
pub use diagnostic::{Code, Diagnostic, Error, ErrorKind, Place, Result};
pub use edges::{Band, Edges, PlainEdges, Ruling, Surface};
pub use job::{Deadline, Job};
pub use simd::with_each_width;
pub use topology::Topology;
