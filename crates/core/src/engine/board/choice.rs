//! Chooses a patch's layout and its width of vector.

use super::banded::Banded;
use super::narrow::{self, Narrow};
use super::patch::Patch;
use crate::engine::kernel::Vector;
use crate::simd::widest;
use crate::{Topology, pattern::Size, rule::Rule};
use fearless_simd::{Simd, SimdBase, u64x2, u64x4, u64x8};

/// The quickest patch for a board of that size, on this processor.
pub(super) fn patch_for(rule: &Rule, topology: Topology, size: Size) -> Box<dyn Patch> {
    widest!(simd => with_instructions(simd, rule, topology, size))
}

fn with_instructions<S: Simd>(
    simd: S,
    rule: &Rule,
    topology: Topology,
    size: Size,
) -> Box<dyn Patch> {
    // Two lanes hold so short a row, and more would be idle.
    let is_short = size.cols() <= 128 && !narrow::suits(size);
    if const { S::u64s::LEN == 8 } && !is_short {
        with_vectors(u64x8::splat(simd, 0), rule, topology, size)
    } else if const { S::u64s::LEN == 4 } && !is_short {
        with_vectors(u64x4::splat(simd, 0), rule, topology, size)
    } else {
        with_vectors(u64x2::splat(simd, 0), rule, topology, size)
    }
}

fn with_vectors(zero: impl Vector, rule: &Rule, topology: Topology, size: Size) -> Box<dyn Patch> {
    match narrow::suits(size) {
        true => Box::new(Narrow::new(rule, topology, size, zero)),
        false => Box::new(Banded::new(rule, topology, zero)),
    }
}
