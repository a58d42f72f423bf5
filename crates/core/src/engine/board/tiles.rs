//! How a board is cut into tiles, and what is known of each.

use crate::Topology;
use crate::engine::bits::{count_ones, merge};
use crate::pattern::{Grid, Rect, Size};
use crate::simd::widest;

/// The most generations that a tile steps apart from its neighbours: as many as a margin of one word
/// allows. It is even, so that blinkers count as settled.
pub(super) const PASS: u64 = 64;
/// A side longer than this is cut into nearly equal parts, which are all far longer than a pass reaches.
pub(super) const LONGEST_WHOLE: usize = 2048;

#[derive(Clone, Copy)]
pub(super) struct Tile {
    /// It starts at a whole word.
    pub area: Rect,
    pub population: u32,
    /// Whether the last pass left it as it was, so that it is the same in both of the board's grids.
    pub settled: bool,
}

/// The tiles of a board, in row-major order.
#[derive(Clone)]
pub(super) struct Tiles {
    pub all: Vec<Tile>,
    across: usize,
}

impl Tiles {
    /// For a patch that steps `lanes` words of a row at once.
    pub fn new(size: Size, lanes: usize) -> Self {
        let [mut down, fewest] =
            [size.rows(), size.cols()].map(|side| side.div_ceil(LONGEST_WHOLE));
        if lanes > 2 && down * fewest > 1 {
            // Wide vectors outrun the cache unless a tile is smaller.
            down = size.rows().div_ceil(LONGEST_WHOLE / 2);
        }
        // With its margins, a row of a tile is rounded up to whole vectors.
        let words = size.cols().div_ceil(64);
        let cost = |across: usize| across * (words.div_ceil(across) + 2).div_ceil(lanes);
        let across = fewest + usize::from(fewest > 1 && cost(fewest + 1) < cost(fewest));
        let cut = |side: usize, parts: usize, index: usize| {
            (side.div_ceil(64) * index / parts * 64).min(side) as i64
        };
        let tile = |index: usize| {
            let (row, col) = (index / across, index % across);
            let (top, left) = (cut(size.rows(), down, row), cut(size.cols(), across, col));
            let rows = cut(size.rows(), down, row + 1) - top;
            let cols = cut(size.cols(), across, col + 1) - left;
            Tile { area: Rect { top, left, rows, cols }, population: 0, settled: false }
        };
        Self { all: (0..down * across).map(tile).collect(), across }
    }

    /// Whether a tile and the eight around it, on a torus, all pass `test`.
    pub fn all_around(&self, index: usize, test: fn(&Tile) -> bool) -> bool {
        let (across, down) = (self.across, self.all.len() / self.across);
        (0..9).all(|step| {
            let row = (index / across + down + step / 3 - 1) % down;
            let col = (index % across + across + step % 3 - 1) % across;
            test(&self.all[row * across + col])
        })
    }
}

impl Tile {
    /// The tile with enough around it to step `generations`. Whatever the margin's own edges get wrong
    /// travels a cell a generation, and so never reaches the tile.
    pub fn with_margin(&self, generations: u64, board: Rect, topology: Topology) -> Rect {
        let rows = if self.area.rows == board.rows { 0 } else { generations as i64 };
        let cols = if self.area.cols == board.cols { 0 } else { 64 };
        let grown = Rect {
            rows: self.area.rows + 2 * rows,
            cols: self.area.cols + 2 * cols,
            ..self.area.offset(-rows, -cols)
        };
        grown.intersection(board).filter(|_| topology.torus().is_none()).unwrap_or(grown)
    }

    /// Counts its population in `cells`.
    pub fn count(&mut self, cells: &Grid) {
        self.population = 0;
        widest!(_ => for row in self.rows() {
            let low = self.words(cells, 0, row);
            self.population += if cells.depth() == 1 {
                count_ones(low)
            } else {
                let occupied = &mut [0; LONGEST_WHOLE / 64][..low.len()];
                (0..cells.depth()).for_each(|bit| merge(occupied, self.words(cells, bit, row)));
                count_ones(occupied)
            };
        });
    }

    /// A grid that holds any tile of `board` at its top left.
    pub fn room(board: &Grid) -> Grid {
        let [rows, cols] = [board.size().rows(), board.size().cols()];
        let mut room = Grid::new(Size::of(rows.min(LONGEST_WHOLE), cols.min(LONGEST_WHOLE)));
        room.deepen(board.depth());
        room
    }

    /// Counts its new cells, at the top left of `room`, and compares them with those on `board`.
    pub fn survey(&mut self, board: &Grid, room: &Grid) {
        let mut own = self.at_top_left();
        own.count(room);
        self.population = own.population;
        self.settled = (0..board.depth()).all(|bit| {
            let mut rows = self.rows().zip(0..);
            rows.all(|(row, at)| self.words(board, bit, row).iter().eq(own.words(room, bit, at)))
        });
    }

    /// Copies them to its place on `board`.
    pub fn copy(&self, room: &Grid, board: &mut Grid) {
        for bit in 0..board.depth() {
            for (row, at) in self.rows().zip(0..) {
                let words = self.at_top_left().words(room, bit, at);
                board.row_mut(bit, row)[self.area.left as usize / 64..][..words.len()]
                    .copy_from_slice(words);
            }
        }
    }

    fn at_top_left(&self) -> Self {
        Self { area: Rect { top: 0, left: 0, ..self.area }, ..*self }
    }

    fn rows(&self) -> std::ops::Range<usize> {
        self.area.top as usize..self.area.bottom() as usize
    }

    #[inline]
    fn words<'a>(&self, cells: &'a Grid, bit: usize, row: usize) -> &'a [u64] {
        &cells.row(bit, row)
            [self.area.left as usize / 64..(self.area.right() as usize).div_ceil(64)]
    }
}
