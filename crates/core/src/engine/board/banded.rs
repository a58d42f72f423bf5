//! A patch of any size, in the bands of a [`Layout`].
//!
//! What the kernel leaves in the halo, or past the last row and column, means nothing. The cells that
//! touch the board are set before every step, and the edges live only there.

use super::layout::Layout;
use super::patch::{Patch, per_look};
use crate::engine::kernel::{Layers, Vector};
use crate::pattern::{Grid, Point, Rect};
use crate::simd::enabled;
use crate::{Topology, rule::Rule};
use std::cell::Cell;

pub(super) struct Banded<V> {
    cells: Layers<V>,
    layout: Layout,
    /// All ones where the halo shows the opposite side, and zeros where it is empty.
    beyond: u64,
    keeps_ring: bool,
}

impl<V: Vector> Patch for Banded<V> {
    fn lanes(&self) -> usize {
        V::LEN
    }

    fn fetch(&mut self, board: &Grid, area: Rect) {
        self.layout = Layout::new(area, V::LEN);
        self.cells.resize(self.layout.length);
        for bit in 0..self.cells.depth {
            let start = self.cells.start_of(bit);
            self.layout.fetch(board, bit, &mut self.cells.now[start..]);
        }
        self.cells.find_live();
    }

    fn store(&mut self, to: &mut Grid, area: Rect) {
        for bit in 0..self.cells.depth {
            let layer = &self.cells.now[self.cells.start_of(bit)..];
            self.layout.store(layer, &mut self.cells.before, to, bit, area);
        }
    }

    fn step_some(&mut self, generations: u64) -> u64 {
        let count = per_look(generations, self.cells.now.len());
        enabled!(self.cells.zero, {
            for _ in 0..count {
                self.fill_halo_columns();
                self.fill_halo_rows();
                self.cells.step_lines(self.layout.width, self.layout.lines);
                if self.keeps_ring {
                    self.keep_ring();
                }
            }
        });
        count
    }
}

impl<V: Vector> Banded<V> {
    pub fn new(rule: &Rule, topology: Topology, zero: V) -> Self {
        Self {
            cells: Layers::new(rule, zero),
            layout: Layout::new(Rect { top: 0, left: 0, rows: 1, cols: 1 }, V::LEN),
            beyond: topology.torus().map_or(0, |_| u64::MAX),
            keeps_ring: topology.is_frozen(Point::default()),
        }
    }

    /// Joins each lane to the next, and sets the columns left of the first and right of the last.
    #[inline(always)]
    fn fill_halo_columns(&mut self) {
        let Layout { width, lines, last_col: (end, lane), .. } = self.layout;
        for line in self.cells.now[width..].chunks_exact_mut(width).take(lines) {
            let (first, last) = (line[1][0] & self.beyond, line[end][lane] & self.beyond);
            line[0] = line[width - 2].shift_elements_right::<1>(last);
            line[width - 1] = line[1].shift_elements_left::<1>(0);
            line[end + 1][lane] = first;
        }
    }

    /// Joins each band to the next, and sets the rows above the first and below the last.
    #[inline(always)]
    fn fill_halo_rows(&mut self) {
        let Layout { width, lines, last_row: (end, band), .. } = self.layout;
        let zero = self.cells.zero;
        let (wrapped, others) = (zero.filled(self.beyond & 1), zero.filled(!(1 << band)));
        // Cells, because some of these lines may be the same one.
        let all = Cell::from_mut(&mut self.cells.now[..]).as_slice_of_cells();
        let [above, first, end, past_end, last, below] =
            [0, 1, end, end + 1, lines, lines + 1].map(|line| &all[line * width..][..width]);
        for col in 0..width {
            let first = first[col].get();
            above[col].set(last[col].get() << 1 | end[col].get() >> band & wrapped);
            below[col].set(first >> 1);
            past_end[col].set(past_end[col].get() & others | (first & wrapped) << band);
        }
    }

    /// Undoes the step in the outer ring.
    #[inline(always)]
    fn keep_ring(&mut self) {
        let Layout { width, lines, length, last_row, last_col, .. } = self.layout;
        let Layers { now, before, zero, .. } = &mut self.cells;
        for (now, before) in now.chunks_mut(length).zip(before.chunks(length)) {
            for ((line, band), (col, lane)) in [((1, 0), (1, 0)), (last_row, last_col)] {
                let (row, mut column) = (zero.filled(1 << band), *zero);
                column[lane] = u64::MAX;
                for index in line * width..(line + 1) * width {
                    now[index] = now[index].except(row, before[index]);
                }
                for index in (1..=lines).map(|line| line * width + col) {
                    now[index] = now[index].except(column, before[index]);
                }
            }
        }
    }
}
