//! Where each cell of a board lies among the kernel's vectors, and copying cells in and out.
//!
//! The rows are cut into 64 *bands* of equal height, and each bit of a lane belongs to one band. Line
//! `n` holds row `n` of every band, a column to a vector: the columns are cut into as many runs of whole
//! words as there are lanes. So a cell's neighbours are the same bit of other vectors.
//!
//! The halo is a vector at either end of each line, and a line before the first and after the last.
//! Lines lie end to end, so the kernel steps them all as one.

use super::transpose::transpose;
use crate::engine::bits::last_word_mask;
use crate::engine::kernel::{BATCH, Vector};
use crate::pattern::{Grid, Rect, word_at};
use std::ops::Range;

/// Places in a layer count from 1, as 0 is the halo.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    /// What it holds of the board. It starts at a whole word, and may reach around a torus.
    area: Rect,
    /// The words of a row that go to each lane.
    words: usize,
    /// The vectors in a line, with its halo.
    pub width: usize,
    /// The lines, without the halo. A band has this many rows.
    pub lines: usize,
    /// The vectors in a layer.
    pub length: usize,
    /// The line and the band of the last row.
    pub last_row: (usize, u32),
    /// Where the last column lies in each line, and in which lane.
    pub last_col: (usize, usize),
}

impl Layout {
    pub fn new(area: Rect, lanes: usize) -> Self {
        let (rows, cols) = (area.rows as usize, area.cols as usize);
        let (words, lines) = (cols.div_ceil(64 * lanes), rows.div_ceil(64));
        let (run, width) = (64 * words, 64 * words + 2);
        Self {
            area,
            words,
            width,
            lines,
            length: (lines + 2) * width + BATCH,
            last_row: ((rows - 1) % lines + 1, ((rows - 1) / lines) as u32),
            last_col: ((cols - 1) % run + 1, (cols - 1) / run),
        }
    }

    /// Where the cells of a line lie, without its halo.
    fn cells(&self, line: usize) -> Range<usize> {
        line * self.width + 1..(line + 1) * self.width - 1
    }

    /// The bands of a line, each with its row of the board.
    fn rows(&self, line: usize) -> impl Iterator<Item = (usize, i64)> {
        (self.area.top + line as i64 - 1..self.area.bottom()).step_by(self.lines).enumerate()
    }

    /// Fills a layer with one bit of the board's states. Until a *square* of 64 vectors is transposed,
    /// each holds words from one band.
    pub fn fetch<V: Vector>(&self, board: &Grid, bit: usize, layer: &mut [V]) {
        let (rows, cols) = (board.size().rows(), board.size().cols());
        for line in 1..=self.lines {
            let squares = layer[self.cells(line)].as_chunks_mut::<64>().0;
            for (band, row) in self.rows(line) {
                let row = board.row(bit, (row + rows as i64) as usize % rows);
                for (square, first) in squares.iter_mut().zip((self.area.left >> 6) as isize..) {
                    for (lane, word) in square[band % 64].as_mut_slice().iter_mut().enumerate() {
                        *word = wrapped_word(row, first + (lane * self.words) as isize, cols);
                    }
                }
            }
            transpose(squares);
        }
    }

    /// Copies `area`, which is whole words, from a layer to one bit of the states at the top left of `to`.
    /// `spare` is overwritten.
    pub fn store<V: Vector>(
        &self,
        layer: &[V],
        spare: &mut [V],
        to: &mut Grid,
        bit: usize,
        area: Rect,
    ) {
        let words = (area.cols as usize).div_ceil(64);
        let margin = (area.left - self.area.left) as usize / 64;
        let mask = last_word_mask(area.right() as usize);
        let squares = spare[self.cells(0)].as_chunks_mut::<64>().0;
        for line in 1..=self.lines {
            squares.copy_from_slice(layer[self.cells(line)].as_chunks().0);
            transpose(squares);
            for (band, row) in
                self.rows(line).filter(|(_, row)| (area.top..area.bottom()).contains(row))
            {
                let row = &mut to.row_mut(bit, (row - area.top) as usize)[..words];
                for (square, first) in squares.iter().zip(0..) {
                    for (lane, &cells) in square[band % 64].as_slice().iter().enumerate() {
                        if let Some(word) =
                            row.get_mut((first + lane * self.words).wrapping_sub(margin))
                        {
                            *word = cells;
                        }
                    }
                }
                row[row.len() - 1] &= mask;
            }
        }
    }
}

/// A word of a row of `cols` cells. At and just past either end, it is continued from the other end.
#[inline(always)]
fn wrapped_word(row: &[u64], word: isize, cols: usize) -> u64 {
    match row[..cols / 64].get(word as usize) {
        Some(&whole) => whole,
        None if word as usize > row.len() && word > 0 => 0,
        None => word_at_end(row, word, cols),
    }
}

#[inline(never)]
fn word_at_end(row: &[u64], word: isize, cols: usize) -> u64 {
    let other_end = if word < 0 { cols as isize } else { -(cols as isize) };
    word_at(row, 64 * word) | word_at(row, 64 * word + other_end)
}
