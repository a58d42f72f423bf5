//! How cells are shown: camera, cell buffer, pixels and figures.

pub mod figure;
mod theme;

pub use theme::{Colour, Palette, Theme};
