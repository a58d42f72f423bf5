//! The unbounded plane, stepped by Gosper's HashLife.
//!
//! The cells are a quadtree in which equal squares are stored once, and each square remembers its own
//! future. A step only adds squares, and the root changes when it is complete. So a step can be left at
//! any point, for a deadline or to make room, and begun again with all that it had worked out.

mod byte_leaf;
mod edit;
mod far;
mod four_leaves;
mod leaf;
mod pace;
mod root;
mod step;
mod store;
mod survey;

use super::{Engine, Window};
use crate::pattern::{Cells, Grid, Point, Rect, Tree, past_last_generation};
use crate::{Automaton, pattern::tree::TOP_LEVEL, wording::megabytes};
use crate::{Code, Deadline, Edges, Error, Result, Topology, limits};
use far::Excursion;
use leaf::Leaves;
use pace::Pace;
use root::Root;
use step::{Attempt, Stop};
use store::{Seen, Store};

pub(super) struct Plane {
    rule: Automaton,
    edges: Edges,
    makes_excursions: bool,
    /// Kept up only where it makes excursions.
    generation: u64,
    excursion: Option<Excursion>,
    store: Store,
    store_bytes: usize,
    leaves: Leaves,
    /// Always trimmed.
    root: Root,
    population: u128,
    pace: Pace,
    /// The steps completed since the store last made room.
    steps: u64,
    /// The step for which the store is making room.
    awaiting_room: Option<u8>,
}

/// How an attempt at a step ended.
enum Outcome {
    Stepped,
    Interrupted,
    TryAgain,
    Refused(Error),
}

impl Plane {
    /// An empty plane, tube or strip.
    pub fn new(rule: &Automaton, edges: Edges, store_bytes: usize) -> Self {
        Self {
            rule: rule.clone(),
            edges,
            makes_excursions: rule.reach() > 1
                || rule.births_from_nothing()
                || edges != Edges::Plane,
            generation: 0,
            excursion: None,
            store: Store::new(store_bytes),
            store_bytes,
            leaves: Leaves::new(rule),
            root: Root::EMPTY,
            population: 0,
            pace: Pace::default(),
            steps: 0,
            awaiting_room: None,
        }
    }

    fn attempt(&mut self, step: u8, deadline: Deadline) -> Outcome {
        if !self.store.finish_upkeep(deadline) {
            return Outcome::Interrupted;
        }
        if self.awaiting_room.take() == Some(step) && self.store.is_crowded() {
            return Outcome::Refused(self.out_of_room());
        }
        if self.store.is_full() {
            return self.make_room(step, &[]);
        }
        // The cells fill at most a quarter of the side and grow by at most an eighth of it each way, so
        // they stay within the result.
        let mut padded = self.root;
        while padded.level < (self.root.level + 2).max(step + 3) {
            padded = padded.padded(&mut self.store);
        }
        let mut attempt = Attempt::new(&mut self.store, &mut self.leaves, step, deadline);
        match attempt.result(padded.id, padded.level) {
            Ok(id) => {
                let root = Root { id, level: padded.level - 1 }.trimmed(&mut self.store);
                if let Err(error) = self.check_limit(root) {
                    return Outcome::Refused(error);
                }
                (self.root, self.steps) = (root, self.steps + 1);
                Outcome::Stepped
            }
            Err(Stop::Deadline) => Outcome::Interrupted,
            Err(Stop::StoreFull) => {
                let mut pinned = attempt.pinned;
                pinned.push(padded.id);
                self.make_room(step, &pinned)
            }
        }
    }

    fn make_room(&mut self, step: u8, pinned: &[store::Id]) -> Outcome {
        if !self.store.can_grow() {
            self.pace.collected();
            self.awaiting_room = Some(step);
        }
        self.store.make_room(self.root.id, pinned, std::mem::take(&mut self.steps));
        Outcome::TryAgain
    }

    fn check_limit(&self, root: Root) -> Result<()> {
        if root.level <= limits::COORDINATE.ilog2() as u8 {
            return Ok(());
        }
        let everywhere = Rect { top: 0, left: 0, rows: i64::MAX, cols: i64::MAX };
        let bounds = if root.level > TOP_LEVEL { Some(everywhere) } else { self.bounds_of(root) };
        bounds.map_or(Ok(()), Rect::check_on_plane)
    }

    fn out_of_room(&self) -> Error {
        let most = megabytes(self.store_bytes);
        let needs = "The pattern needs more memory than the plane may use here";
        Error::new(Code::OutOfMemory, format!("{needs}, which is at most {most}."))
            .hint("Try fewer generations, or a bounded board.")
    }

    /// Takes the root that `build` makes, collecting garbage if that needs room.
    fn edit(&mut self, build: &dyn Fn(&mut Self) -> Option<Root>) -> Result<()> {
        self.store.finish_upkeep(Deadline::NEVER);
        (self.awaiting_room, self.excursion) = (None, None);
        let root = build(self).or_else(|| {
            self.store.collect_all_but(self.root.id);
            build(self)
        });
        self.root = root.ok_or_else(|| self.out_of_room())?.trimmed(&mut self.store);
        self.pace = Pace::default();
        self.recount();
        Ok(())
    }

    fn advance_far(&mut self, generations: u64, deadline: Deadline) -> Result<u64> {
        let mut done = 0;
        loop {
            match self.resume_excursion(generations - done, deadline) {
                Ok(more) => (done, self.generation) = (done + more, self.generation + more),
                Err(error) => return if done == 0 { Err(error) } else { Ok(done) },
            }
            if done == generations || deadline.passed() {
                return Ok(done);
            }
        }
    }

    /// Says how many generations that completed.
    fn resume_excursion(&mut self, generations: u64, deadline: Deadline) -> Result<u64> {
        let Some(bounds) = self.bounds().filter(|_| generations > 0) else {
            return Ok(generations);
        };
        let mut excursion = match self.excursion.take() {
            Some(it) if it.generations <= generations => it,
            _ => Excursion::new(
                self,
                bounds,
                (&self.rule, self.edges),
                self.generation,
                generations,
            )?,
        };
        if let Some(cells) = excursion.resume(deadline)? {
            self.write(excursion.area.corner(), &cells)?;
            return Ok(excursion.generations);
        }
        self.excursion = Some(excursion);
        Ok(0)
    }

    fn recount(&mut self) {
        self.population = self.count(self.root.id, self.root.level, &mut Seen::default());
    }
}

impl Engine for Plane {
    fn advance(&mut self, generations: u64, deadline: Deadline) -> Result<u64> {
        if generations > limits::GENERATION {
            return Err(past_last_generation());
        }
        if self.makes_excursions {
            return self.advance_far(generations, deadline);
        }
        let mut done = 0;
        while done < generations {
            let step = self.pace.next(generations - done);
            match self.attempt(step, deadline) {
                Outcome::Stepped => {
                    done += 1 << step;
                    self.pace.completed(step, done == generations);
                    if done < generations && deadline.passed() {
                        break;
                    }
                }
                Outcome::Interrupted => {
                    self.pace.interrupted();
                    break;
                }
                Outcome::TryAgain => {}
                Outcome::Refused(error) => match self.pace.refused(step) {
                    Some(()) => {}
                    None if done == 0 => return Err(error),
                    None => break,
                },
            }
        }
        if done > 0 {
            self.recount();
        }
        Ok(done)
    }

    fn set_generation(&mut self, generation: u64) {
        (self.generation, self.excursion) = (generation, None);
    }

    fn population(&self) -> u128 {
        self.population
    }

    fn bounds(&self) -> Option<Rect> {
        self.bounds_of(self.root)
    }

    fn read(&self, area: Rect) -> Result<Grid> {
        self.crop(area)
    }

    fn write(&mut self, corner: Point, cells: &Grid) -> Result<()> {
        let area = cells.size().at(corner);
        area.check_on_plane()?;
        match area.intersection(Topology::new(self.edges, None).area()) {
            Some(inside) if inside == area => self.edit(&|plane| plane.pasted(area, cells)),
            Some(inside) => {
                self.write(inside.corner(), &cells.crop(inside.offset(-corner.row, -corner.col))?)
            }
            None => Ok(()),
        }
    }

    fn anchor(&self) -> Point {
        Tree::CENTRE
    }

    fn sample(&self, window: Window, states: &mut [u8]) {
        self.fill_window(window, states);
    }

    fn weigh(&self, window: Window, blocks: &mut [u8]) {
        self.weigh_window(window, blocks);
    }

    fn cells(&self) -> Cells {
        Cells::Plane(self.to_tree())
    }

    fn load(&mut self, cells: &Cells) -> Result<()> {
        match cells {
            Cells::Plane(tree) => self.edit(&|plane| plane.imported(tree)),
            Cells::Board(_) => Err(Error::new(Code::BadSize, "These cells are a bounded board's.")),
        }
    }
}
