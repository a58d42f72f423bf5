//! How cells are shown: camera, cell buffer, pixels and figures.

pub(crate) mod ages;
pub(crate) mod camera;
pub mod figure;
pub(crate) mod scene;
pub(crate) mod text;
mod theme;
pub(crate) mod viewport;

pub use theme::{Colour, Palette, Theme};
