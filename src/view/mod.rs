//! How cells are shown: camera, cell buffer, pixels and figures.

mod theme;

pub use theme::{Colour, Palette, Theme};
