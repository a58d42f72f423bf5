//! A pass over the tiles of a board, which any number of workers share.

use super::patch::Patch;
use super::tiles::{Tile, Tiles};
use crate::engine::reference::Stepper;
use crate::pattern::{Grid, Rect};
use crate::{Deadline, Topology};
use std::sync::{Mutex, MutexGuard, PoisonError};

pub(super) struct Worker {
    pub patch: Box<dyn Patch>,
    /// The tile in the patch, and how many generations it has stepped since the pass began.
    pub tile: Option<(usize, u64)>,
    /// A tile on its way from the patch to the board.
    pub stepped: Option<Grid>,
    /// Steps the cells on the border, where the tables do not hold for them.
    pub stepper: Option<Stepper>,
}

/// What the pass under way has made so far, over what was there before the last pass.
pub(super) struct Next {
    pub cells: Grid,
    pub tiles: Tiles,
    /// How many tiles have been skipped or given to a worker.
    pub taken: usize,
}

pub(super) struct Pass<'a> {
    pub cells: &'a Grid,
    pub tiles: &'a Tiles,
    pub topology: Topology,
    pub generations: u64,
    /// Whether the last pass was as long, so that what it left alone this one will.
    pub repeats: bool,
    pub births_from_nothing: bool,
    pub next: Mutex<&'a mut Next>,
}

impl<'a> Pass<'a> {
    /// Steps tiles until none is left, which it says, or until the deadline.
    pub fn work(&self, worker: &mut Worker, deadline: Deadline) -> bool {
        loop {
            let Some((index, stepped)) = worker.tile.take().or_else(|| self.take(worker)) else {
                return true;
            };
            let stepped = stepped + worker.patch.step_some(self.generations - stepped);
            if stepped < self.generations {
                worker.tile = Some((index, stepped));
            } else if self.put(index, worker) {
                return true;
            }
            if deadline.passed() {
                return false;
            }
        }
    }

    fn next(&self) -> MutexGuard<'_, &'a mut Next> {
        self.next.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Fetches the next tile that has to be stepped.
    fn take(&self, worker: &mut Worker) -> Option<(usize, u64)> {
        let mut next = self.next();
        loop {
            let index = next.taken;
            let tile = self.tiles.all.get(index)?;
            next.taken += 1;
            if !self.can_skip(index) {
                drop(next);
                let board = self.cells.size().rect();
                let area = tile.with_margin(self.generations, board, self.topology);
                worker.patch.fetch(self.cells, area);
                return Some((index, 0));
            }
            next.tiles.all[index] = *tile;
        }
    }

    /// Whether the second grid already holds what the pass would make of a tile.
    fn can_skip(&self, index: usize) -> bool {
        let repeats = self.repeats && self.tiles.all_around(index, |it| it.settled);
        let stays_empty = self.tiles.all[index].settled
            && !self.births_from_nothing
            && self.tiles.all_around(index, |it| it.population == 0);
        repeats || stays_empty
    }

    /// Stores a tile that has been stepped, and says whether none is left to take.
    fn put(&self, index: usize, worker: &mut Worker) -> bool {
        let (mut tile, board) = (self.tiles.all[index], self.cells.size().rect());
        let own = worker.stepped.get_or_insert_with(|| Tile::room(self.cells));
        worker.patch.store(own, tile.area);
        if let Some(stepper) = &mut worker.stepper {
            let (row, col) = (Rect { rows: 1, ..board }, Rect { cols: 1, ..board });
            let border = [row, row.offset(board.rows - 1, 0), col, col.offset(0, board.cols - 1)];
            let parts = border.iter().filter_map(|part| part.intersection(tile.area));
            for cell in parts.flat_map(Rect::cells) {
                let at = cell.offset(-tile.area.top, -tile.area.left);
                let state = stepper.next(cell, |other| self.cells.state(other));
                own.set(at.row as usize, at.col as usize, state);
            }
        }
        tile.survey(self.cells, own);
        // The others wait for nothing but this copy.
        let mut next = self.next();
        tile.copy(own, &mut next.cells);
        next.tiles.all[index] = tile;
        next.taken == next.tiles.all.len()
    }
}
