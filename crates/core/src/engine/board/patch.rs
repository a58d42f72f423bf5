//! A board small enough for the cache, laid out for the kernel.

use crate::pattern::{Grid, Rect};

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

/// How many of `generations` suit one look at the deadline, where each steps that many vectors.
pub(super) fn per_look(generations: u64, vectors: usize) -> u64 {
    generations.min(VECTORS_PER_LOOK.div_ceil(vectors) as u64)
}
