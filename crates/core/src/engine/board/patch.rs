//! A board small enough for the cache, laid out for the kernel.

use super::banded::Banded;
use super::narrow::{self, Narrow};
use crate::engine::kernel::Vector;
use crate::pattern::{Grid, Rect, Size};
use crate::simd::widest;
use crate::{Topology, rule::Rule};
use fearless_simd::{Simd, SimdBase, u64x2, u64x4, u64x8};

/// About how many vectors are stepped between looks at the deadline.
const VECTORS_PER_LOOK: usize = 1 << 15;

pub(super) trait Patch: Send + Sync {
    /// How many words it steps at once.
    fn lanes(&self) -> usize;

    /// Takes up the cells in `area` as if they were a whole board.
    fn fetch(&mut self, board: &Grid, area: Rect);

    /// Copies the cells in `area`, which is whole words of the patch, to the top left of `to`.
    fn store(&mut self, to: &mut Grid, area: Rect);

    /// Steps as many of `generations` as suit one look at the deadline, and says how many. Returning often
    /// also matters because a browser swaps in its optimised code only between calls.
    fn step_some(&mut self, generations: u64) -> u64;
}

/// The quickest patch for a board of that size, on this processor.
pub(super) fn for_board(rule: &Rule, topology: Topology, size: Size) -> Box<dyn Patch> {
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

/// How many of `generations` suit one look at the deadline, where each steps that many vectors.
pub(super) fn per_look(generations: u64, vectors: usize) -> u64 {
    generations.min(VECTORS_PER_LOOK.div_ceil(vectors) as u64)
}
