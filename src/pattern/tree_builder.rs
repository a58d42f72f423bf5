//! Gathers runs of cells, in any order, into a [`Tree`].

use super::tree::{EMPTY, LEAF_LEVEL, Leaf, NodeId, Nodes, TOP_LEVEL};
use super::{Grid, Point, Rect, Run, Tree};
use crate::{Error, Result, limits};
use rustc_hash::FxHashMap;

/// Gathers runs of cells, in any order, into a [`Tree`].
#[derive(Default)]
pub struct TreeBuilder {
    /// Keyed by row and column in tiles from [`Tree::CENTRE`].
    tiles: FxHashMap<(i64, i64), Leaf>,
}

impl TreeBuilder {
    /// Adds a run, unless that would pass a limit.
    pub fn add(&mut self, run: Run) -> Result<()> {
        let cols = i64::try_from(run.length).unwrap_or(i64::MAX);
        Rect { top: run.start.row, left: run.start.col, rows: 1, cols }.check_on_plane()?;
        let too_many = || {
            Error::limit(
                "The pattern is past the limit of 268 million cells of occupied area on the plane.",
            )
        };
        if run.length / 8 > limits::PLANE_TILES as u64 {
            return Err(too_many());
        }
        let Point { row, mut col } = run.start.offset(-Tree::CENTRE.row, -Tree::CENTRE.col);
        let end = col + cols;
        while col < end {
            let count = (8 - (col & 7)).min(end - col);
            let mask = ((1 << count) - 1) << (8 * (row & 7) + (col & 7));
            self.tiles.entry((row >> 3, col >> 3)).or_default().fill(mask, run.state);
            if self.tiles.len() > limits::PLANE_TILES {
                return Err(too_many());
            }
            col += count;
        }
        Ok(())
    }

    /// Adds the cells of `grid`, with its top left at `corner`.
    pub fn add_grid(&mut self, grid: &Grid, corner: Point) -> Result<()> {
        let mut outcome = Ok(());
        grid.for_each_run(&mut |run| {
            if outcome.is_ok() {
                outcome = self.add(Run { start: run.start.offset(corner.row, corner.col), ..run });
            }
        });
        outcome
    }

    /// The tree of all that was added.
    pub fn finish(self) -> Tree {
        let mut nodes = Nodes::default();
        let mut squares: Vec<((i64, i64), NodeId)> =
            self.tiles.into_iter().map(|(at, leaf)| (at, nodes.leaf(leaf))).collect();
        for level in LEAF_LEVEL + 1..TOP_LEVEL {
            let mut parents: FxHashMap<(i64, i64), [NodeId; 4]> = FxHashMap::default();
            for ((row, col), id) in squares {
                parents.entry((row >> 1, col >> 1)).or_default()
                    [(2 * (row & 1) + (col & 1)) as usize] = id;
            }
            squares = parents
                .into_iter()
                .map(|(at, quarters)| (at, nodes.branch(level, quarters)))
                .collect();
        }
        // What is left lies in the four squares around the centre, at rows and columns -1 and 0.
        let mut quarters = [EMPTY; 4];
        for ((row, col), id) in squares {
            quarters[(2 * (row + 1) + col + 1) as usize] = id;
        }
        let root = nodes.branch(TOP_LEVEL, quarters);
        nodes.finish(root, TOP_LEVEL)
    }
}

impl Tree {
    /// The cells of `grid` on the plane, with its top left at `corner`.
    pub fn from_grid(grid: &Grid, corner: Point) -> Result<Self> {
        let mut builder = TreeBuilder::default();
        builder.add_grid(grid, corner)?;
        Ok(builder.finish())
    }
}
