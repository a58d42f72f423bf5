//! A whole board whose rows each fit in a word, such as 48 × 48. In bands, most of its bits would be
//! idle, and the halo would cost as much as the cells.
//!
//! Each lane has a run of rows, and the runs differ in length by one at most. A row lies in the middle
//! of its word. On a torus the spare bits to either side continue it, so it is right for as many
//! generations as there are of them.

use super::patch::{Patch, per_look};
use super::tiles::LONGEST_WHOLE;
use crate::engine::bits::last_word_mask;
use crate::engine::kernel::{Layers, Vector};
use crate::pattern::{Grid, Point, Rect, Size};
use crate::simd::enabled;
use crate::{Topology, rule::Rule};

/// Whether it is one tile, with a row for each of the most lanes and a spare bit on either side.
pub(super) fn suits(size: Size) -> bool {
    (8..=LONGEST_WHOLE).contains(&size.rows()) && size.cols() <= 62
}

pub(super) struct Narrow<V> {
    cells: Layers<V>,
    size: Size,
    /// The spare bits on either side that are used.
    margin: u32,
    /// The generations for which the margins are still good.
    good_for: u32,
    /// The lanes that have one row fewer than others.
    short: V,
    /// The cells of each vector that step. Empty on a torus, where all do.
    free: Vec<V>,
}

/// The vector and the lane of each row.
fn places(rows: usize, lanes: usize) -> impl Iterator<Item = (usize, usize)> {
    let length = move |lane: usize| (lane + 1) * rows / lanes - lane * rows / lanes;
    (0..lanes).flat_map(move |lane| (1..=length(lane)).map(move |index| (index, lane)))
}

impl<V: Vector> Narrow<V> {
    pub fn new(rule: &Rule, topology: Topology, size: Size, zero: V) -> Self {
        let (rows, cols) = (size.rows(), size.cols());
        let (margin, longest) = (cols.min((64 - cols) / 2) as u32, rows.div_ceil(V::LEN));
        let mut cells = Layers::new(rule, zero);
        cells.resize_shifted(longest);
        let (mut short, mut free) = (!zero, vec![zero; cells.length]);
        let ring = usize::from(topology.is_frozen(Point::default()));
        let inside = last_word_mask(cols) >> (2 * ring) << ring << margin;
        for (row, (index, lane)) in places(rows, V::LEN).enumerate() {
            free[index][lane] = if (ring..rows - ring).contains(&row) { inside } else { 0 };
            short[lane] = if index == longest { 0 } else { u64::MAX };
        }
        if topology.torus().is_some() {
            free.clear();
        }
        Self { cells, size, margin, good_for: 0, short, free }
    }

    #[inline(always)]
    fn fill_margins(&mut self) {
        let (margin, cols) = (self.margin, self.size.cols() as u32);
        let inside = self.cells.zero.filled(last_word_mask(cols as usize) << margin);
        for rows in &mut self.cells.now {
            let cells = *rows & inside;
            *rows = cells | cells << cols | cells >> cols;
        }
        self.good_for = margin;
    }

    /// Joins each lane to the next, and the last to the first if it is a torus.
    #[inline(always)]
    fn fill_halo(&mut self, longest: usize, joined: [V; 2]) {
        let line = &mut self.cells.now[..longest + 2];
        let last = line[longest].except(self.short, line[longest - 1]);
        let after = line[1].rotate_elements_left::<1>() & joined[1];
        line[0] = last.rotate_elements_right::<1>() & joined[0];
        line[longest] = line[longest].except(self.short, after);
        line[longest + 1] = after;
    }

    /// Undoes the step outside the board, and in a frozen ring.
    #[inline(always)]
    fn keep_fixed(&mut self) {
        let Layers { now, before, length, .. } = &mut self.cells;
        for (now, before) in now.chunks_mut(*length).zip(before.chunks(*length)) {
            for ((now, before), &free) in now.iter_mut().zip(before).zip(&self.free) {
                *now = before.except(free, *now);
            }
        }
    }
}

impl<V: Vector> Patch for Narrow<V> {
    fn lanes(&self) -> usize {
        V::LEN
    }

    fn fetch(&mut self, board: &Grid, _: Rect) {
        for bit in 0..self.cells.depth {
            let start = self.cells.start_of(bit);
            for (row, (index, lane)) in places(self.size.rows(), V::LEN).enumerate() {
                self.cells.now[start + index][lane] = board.row(bit, row)[0] << self.margin;
            }
        }
        self.cells.find_live();
        self.good_for = 0;
    }

    fn store(&mut self, to: &mut Grid, _: Rect) {
        let mask = last_word_mask(self.size.cols());
        for bit in 0..self.cells.depth {
            let layer = &self.cells.now[self.cells.start_of(bit)..];
            for (row, (index, lane)) in places(self.size.rows(), V::LEN).enumerate() {
                to.row_mut(bit, row)[0] = layer[index][lane] >> self.margin & mask;
            }
        }
    }

    fn step_some(&mut self, generations: u64) -> u64 {
        let count = per_look(generations, self.cells.now.len());
        let (longest, wraps) = (self.size.rows().div_ceil(V::LEN), self.free.is_empty());
        enabled!(self.cells.zero, {
            let (all, beyond) = (!self.cells.zero, u64::from(wraps).wrapping_neg());
            let joined =
                [all.shift_elements_right::<1>(beyond), all.shift_elements_left::<1>(beyond)];
            for _ in 0..count {
                if wraps {
                    if self.good_for == 0 {
                        self.fill_margins();
                    }
                    self.good_for -= 1;
                }
                self.fill_halo(longest, joined);
                self.cells.step_shifted();
                if !wraps {
                    self.keep_fixed();
                }
            }
        });
        count
    }
}
