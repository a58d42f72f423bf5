//! Makes sense of a run: explains a cell, identifies a pattern, checks a solution, discovers a rule.

pub(crate) mod explain;

pub(crate) mod boards;
pub mod check;
pub mod discover;
mod wording;
