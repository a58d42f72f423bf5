//! Makes sense of a run: explains a cell, identifies a pattern, checks a solution, discovers a rule.

pub(crate) mod boards;
pub mod check;
pub(crate) mod compare;
pub mod discover;
pub(crate) mod explain;
pub mod identify;
mod overlap;
pub(crate) mod plot;
mod price;
