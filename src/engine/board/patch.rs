//! A board small enough for the cache, laid out for the kernel.
//!
//! A column is 64 cells wide. Its vectors hold the top half of the rows in lane 0 and the bottom half
//! in lane 1; where the number of rows is odd, both hold the middle one. Each column has a halo row at
//! either end, and there is a halo column on either side. Columns lie end to end, so the kernel steps
//! them all as one, and what it leaves in the halo is overwritten. The edges live only in the halo.

use crate::engine::bits::last_word_mask;
use crate::engine::kernel::{self, BATCH, Columns, Generations, Kernel, Vector};
use crate::pattern::{Grid, Rect, word_at};
use crate::rule::{Edges, Rule};

/// About how many vectors are stepped between looks at the deadline.
const VECTORS_PER_LOOK: usize = 1 << 15;

pub(super) struct Patch {
    kernel: Kernel,
    generations: Option<Generations>,
    edges: Edges,
    /// How many bits a state takes.
    depth: usize,
    /// What it holds of the board. It starts at a whole word, and may reach around a torus.
    area: Rect,
    shape: Shape,
    /// The live cells, and then any other layers that [`Generations`] needs.
    now: Vec<Vector>,
    next: Vec<Vector>,
}

#[derive(Clone, Copy, Default)]
struct Shape {
    rows: usize,
    cols: usize,
    /// The rows in a lane.
    half: usize,
    /// The vectors in a column, with its halo.
    height: usize,
    /// The columns, without the halo.
    words: usize,
    /// The vectors in a layer.
    length: usize,
}

impl Shape {
    fn new(rows: usize, cols: usize) -> Self {
        let (half, words) = (rows.div_ceil(2), cols.div_ceil(64));
        let height = half + 2;
        Self { rows, cols, half, height, words, length: (words + 2) * height + BATCH }
    }

    /// Where a row lies in each column, and in which lane.
    fn locate(self, row: usize) -> (usize, usize) {
        if row < self.half { (row + 1, 0) } else { (row + self.half - self.rows + 1, 1) }
    }
}

impl Patch {
    pub fn new(rule: &Rule, edges: Edges) -> Self {
        Self {
            kernel: Kernel::new(rule),
            generations: Generations::new(rule),
            edges,
            depth: kernel::depth(rule),
            area: Rect { top: 0, left: 0, rows: 0, cols: 0 },
            shape: Shape::default(),
            now: Vec::new(),
            next: Vec::new(),
        }
    }

    /// The layer that holds a bit of the states.
    fn layer(&self, bit: usize) -> usize {
        bit + usize::from(self.generations.is_some())
    }

    /// Takes up the cells in `area` as if they were a whole board.
    pub fn fetch(&mut self, board: &Grid, area: Rect) {
        let shape = Shape::new(area.rows as usize, area.cols as usize);
        (self.area, self.shape) = (area, shape);
        let length = self.layer(self.depth) * shape.length;
        self.now.resize(length, Vector::ZERO);
        self.next.resize(length, Vector::ZERO);

        let (rows, cols) = (board.size().rows(), board.size().cols());
        let first_word = (area.left >> 6) as isize;
        for bit in 0..self.depth {
            let layer = self.layer(bit);
            let layer = &mut self.now[layer * shape.length..][..shape.length];
            for row in 0..shape.half {
                let top = (area.top + (rows + row) as i64) as usize;
                let upper = board.row(bit, top % rows);
                let lower = board.row(bit, (top + shape.rows - shape.half) % rows);
                let (whole_upper, whole_lower) = (&upper[..cols / 64], &lower[..cols / 64]);
                let mut index = row + 1;
                for word in first_word..first_word + shape.words as isize {
                    index += shape.height;
                    layer[index] = Vector::from_array(if (word as usize) < whole_upper.len() {
                        [whole_upper[word as usize], whole_lower[word as usize]]
                    } else {
                        [wrapped_word(upper, word, cols), wrapped_word(lower, word, cols)]
                    });
                }
            }
        }
        if let Some(generations) = &self.generations {
            generations.find_live(&mut self.now);
        }
    }

    /// Copies the cells in `area`, which is whole words of both the patch and the board, to the board.
    pub fn store(&self, board: &mut Grid, area: Rect) {
        let shape = self.shape;
        let words = area.left as usize / 64..(area.right() as usize).div_ceil(64);
        let first_column = (area.left - self.area.left) as usize / 64 + 1;
        let mask = last_word_mask(area.right() as usize);
        for bit in 0..self.depth {
            let layer = &self.now[self.layer(bit) * shape.length..][..shape.length];
            for row in area.top..area.bottom() {
                let (mut index, lane) = shape.locate((row - self.area.top) as usize);
                index += first_column * shape.height;
                let row = &mut board.row_mut(bit, row as usize)[words.clone()];
                for word in row.iter_mut() {
                    *word = layer[index].as_array()[lane];
                    index += shape.height;
                }
                row[row.len() - 1] &= mask;
            }
        }
    }

    /// Steps as many of `generations` as suit one look at the deadline, and says how many. Returning often
    /// also matters because a browser swaps in its optimised code only between calls.
    #[inline(never)]
    pub fn step_some(&mut self, generations: u64) -> u64 {
        let count = generations.min(VECTORS_PER_LOOK.div_ceil(self.now.len()) as u64);
        (0..count).for_each(|_| self.step());
        count
    }

    fn step(&mut self) {
        self.fill_halo_rows();
        self.fill_halo_columns();
        let Shape { height, words, .. } = self.shape;
        let columns =
            Columns { west: &self.now, centre: &self.now[height..], east: &self.now[2 * height..] };
        let count = (words * height - 2).next_multiple_of(BATCH);
        self.kernel.step(columns, &mut self.next[height + 1..][..count]);
        if let Some(generations) = &self.generations {
            generations.age(&self.now, &mut self.next);
        }
        if self.edges == Edges::Frozen {
            self.keep_ring();
        }
        std::mem::swap(&mut self.now, &mut self.next);
    }

    /// All ones where the halo shows the opposite side, and zeros where it is empty.
    fn beyond(&self) -> u64 {
        if self.edges == Edges::Wrap { u64::MAX } else { 0 }
    }

    fn fill_halo_rows(&mut self) {
        let (Shape { rows, half, height, words, .. }, beyond) = (self.shape, self.beyond());
        for word in 1..=words {
            let column = &mut self.now[word * height..][..height];
            let (first, last) =
                (column[1].as_array()[0] & beyond, column[half].as_array()[1] & beyond);
            let (above_lower, below_upper) = match rows {
                1 => (last, first),
                _ => (column[rows - half].as_array()[0], column[1 + rows % 2].as_array()[1]),
            };
            column[0] = Vector::from_array([last, above_lower]);
            column[half + 1] = Vector::from_array([below_upper, first]);
        }
    }

    /// Sets the cell left of the first, and the one right of the last, which may lie in the last word.
    fn fill_halo_columns(&mut self) {
        let Shape { cols, height, words, .. } = self.shape;
        let (beyond, inside) = (Vector::splat(self.beyond()), Vector::splat(last_word_mask(cols)));
        let spare = (64 * words - cols) as u32;
        let (west, rest) = self.now.split_at_mut(height);
        let (cells, east) = rest.split_at_mut(words * height);
        for (row, (west, east)) in west.iter_mut().zip(east).enumerate() {
            *east = cells[row] & beyond;
            let last = &mut cells[(words - 1) * height + row];
            *west = *last << spare & beyond;
            if spare > 0 {
                *last = *last & inside | *east << (64 - spare);
            }
        }
    }

    /// Undoes the step in the outer ring.
    fn keep_ring(&mut self) {
        let Shape { rows, cols, half, height, words, length } = self.shape;
        // A single row is in both lanes.
        let other_lane = if rows == 1 { u64::MAX } else { 0 };
        for layer in 0..self.layer(self.depth) {
            let (now, next) = (&self.now[layer * length..], &mut self.next[layer * length..]);
            let mut keep = |first: usize, count: usize, stride: usize, mask: [u64; 2]| {
                for index in (0..count).map(|index| first + index * stride) {
                    next[index] =
                        next[index] ^ (next[index] ^ now[index]) & Vector::from_array(mask);
                }
            };
            keep(height + 1, half, 1, [1; 2]);
            keep(words * height + 1, half, 1, [1 << ((cols - 1) % 64); 2]);
            keep(height + 1, words, height, [u64::MAX, other_lane]);
            keep(height + half, words, height, [other_lane, u64::MAX]);
        }
    }
}

/// A word at or just past either end of a row of `cols` cells, continued from the other end.
fn wrapped_word(row: &[u64], word: isize, cols: usize) -> u64 {
    let other_end = if word < 0 { cols as isize } else { -(cols as isize) };
    word_at(row, 64 * word) | word_at(row, 64 * word + other_end)
}
