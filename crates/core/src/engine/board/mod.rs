//! The bounded board, at one bit per cell and state bit.
//!
//! The cells rest in a [`Grid`]. A *pass* takes each tile, with a margin, into a patch that fits
//! the cache, steps it several generations and writes it to a second grid. The grids swap when the pass
//! is complete, so a pass can be left and resumed at any point. Most boards are one tile with no margin.

mod banded;
mod choice;
mod layout;
mod narrow;
mod pass;
mod patch;
pub(super) mod sample;
mod tiles;
mod transpose;
pub(super) mod weigh;

use super::{Engine, Window, reference::Stepper};
use crate::pattern::{Cells, Grid, Point, Rect};
use crate::{Automaton, Code, Deadline, Edges, Error, Result, Topology, parallel, rule::Rule};
use pass::{Next, Pass, Worker};
use tiles::{PASS, Tiles};

pub(super) struct Board {
    topology: Topology,
    births_from_nothing: bool,
    workers: Vec<Worker>,
    cells: Grid,
    tiles: Tiles,
    next: Next,
    /// How many generations the last pass stepped, and how many the one under way steps.
    last_pass: u64,
    pass: u64,
}

impl Board {
    pub fn new(cells: &Grid, rule: &Automaton, tables: &Rule, edges: Edges) -> Self {
        let (size, corner) = (cells.size(), Point::default());
        let topology = Topology::new(edges, Some(size));
        let misses_neighbours =
            topology.resolve(corner.offset(-1, -1)).is_none() && !topology.is_frozen(corner);
        let needs_stepper = rule.feels_edges() && misses_neighbours;
        let worker = || Worker {
            patch: choice::patch_for(tables, topology, size),
            tile: None,
            stepped: None,
            stepper: needs_stepper.then(|| Stepper::new(rule, topology)),
        };
        let mut workers = vec![worker()];
        let tiles = Tiles::new(size, workers[0].patch.lanes());
        if tiles.all.len() > 1 {
            workers.resize_with(parallel::threads().min(tiles.all.len()), worker);
        }
        let empty = || {
            let mut grid = Grid::new(size);
            grid.deepen(rule.depth());
            grid
        };
        let mut board = Self {
            topology,
            births_from_nothing: rule.births_from_nothing(),
            workers,
            cells: empty(),
            next: Next { cells: empty(), tiles: tiles.clone(), taken: 0 },
            tiles,
            last_pass: 0,
            pass: 0,
        };
        board.replace(cells);
        board
    }

    /// Takes the cells of a grid of the same size.
    fn replace(&mut self, cells: &Grid) {
        for bit in 0..self.cells.depth() {
            for row in 0..cells.size().rows() {
                if bit < cells.depth() {
                    self.cells.row_mut(bit, row).copy_from_slice(cells.row(bit, row));
                } else {
                    self.cells.row_mut(bit, row).fill(0);
                }
            }
        }
        self.note_edit(cells.size().rect());
    }

    fn note_edit(&mut self, area: Rect) {
        self.abandon_pass();
        for tile in &mut self.tiles.all {
            if tile.area.intersection(area).is_some() {
                tile.settled = false;
                tile.count(&self.cells);
            }
        }
    }

    fn advance_tiles(&mut self, generations: u64, deadline: Deadline) -> u64 {
        let mut done = 0;
        while done < generations {
            if self.next.taken == 0 || self.pass > generations - done {
                self.abandon_pass();
                let longest = if self.workers[0].stepper.is_some() { 1 } else { PASS };
                self.pass = longest.min(generations - done);
            }
            let pass = Pass {
                cells: &self.cells,
                tiles: &self.tiles,
                topology: self.topology,
                generations: self.pass,
                repeats: self.pass == self.last_pass,
                births_from_nothing: self.births_from_nothing,
                next: (&mut self.next).into(),
            };
            if !parallel::share(&mut self.workers, deadline, |it, until| pass.work(it, until)) {
                break;
            }
            std::mem::swap(&mut self.cells, &mut self.next.cells);
            std::mem::swap(&mut self.tiles, &mut self.next.tiles);
            (self.last_pass, self.next.taken) = (self.pass, 0);
            done += self.pass;
            if deadline.passed() {
                break;
            }
        }
        done
    }

    /// Drops the pass under way. What it wrote makes the two grids differ.
    fn abandon_pass(&mut self) {
        self.workers.iter_mut().for_each(|worker| worker.tile = None);
        for index in 0..std::mem::take(&mut self.next.taken) {
            self.tiles.all[index].settled &= self.next.tiles.all[index].settled;
        }
    }
}

impl Engine for Board {
    fn advance(&mut self, generations: u64, deadline: Deadline) -> Result<u64> {
        let (None, [tile]) = (&self.workers[0].stepper, &mut self.tiles.all[..]) else {
            return Ok(self.advance_tiles(generations, deadline));
        };
        // With no margin to use up, a board of one tile stays in the patch until it is edited.
        let Worker { patch, tile: in_patch, .. } = &mut self.workers[0];
        if in_patch.replace((0, 0)).is_none() {
            patch.fetch(&self.cells, tile.area);
        }
        let mut done = patch.step_some(generations);
        while done < generations && !deadline.passed() {
            done += patch.step_some(generations - done);
        }
        patch.store(&mut self.cells, tile.area);
        tile.count(&self.cells);
        Ok(done)
    }

    fn population(&self) -> u128 {
        self.tiles.all.iter().map(|tile| tile.population).sum::<u32>().into()
    }

    fn bounds(&self) -> Option<Rect> {
        self.cells.bounds()
    }

    fn read(&self, area: Rect) -> Result<Grid> {
        self.cells.crop(area)
    }

    fn write(&mut self, corner: Point, cells: &Grid) -> Result<()> {
        self.cells.paste(corner, cells);
        if self.cells.depth() > self.next.cells.depth() {
            // The source had more planes than its states need. The two grids must stay alike.
            let deep = std::mem::replace(&mut self.cells, self.next.cells.clone());
            self.replace(&deep);
        }
        self.note_edit(cells.size().at(corner));
        Ok(())
    }

    fn anchor(&self) -> Point {
        Point::new(0, 0)
    }

    fn sample(&self, window: Window, states: &mut [u8]) {
        sample::sample(&self.cells, window, states);
    }

    fn weigh(&self, window: Window, blocks: &mut [u8]) {
        weigh::weigh(&self.cells, window, blocks);
    }

    fn cells(&self) -> Cells {
        Cells::Board(self.cells.clone())
    }

    fn load(&mut self, cells: &Cells) -> Result<()> {
        match cells {
            Cells::Board(grid) if grid.size() == self.cells.size() => {
                self.replace(grid);
                Ok(())
            }
            _ => Err(Error::new(Code::BadSize, "These cells are not the size of the board.")),
        }
    }
}
