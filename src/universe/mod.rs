//! An engine with its generation, history and edits.
//!
//! A universe is a run: where it began, and the edits made along the way. Those alone decide every
//! generation, so any generation can be reached again by replay. Snapshots and cycles only make that
//! quicker.

mod cycle;
mod edit;
mod follow;
mod reshape;
mod seek;
mod snapshots;
mod timeline;
mod undo;

pub use reshape::{Loss, Setup};

use crate::Result;
use crate::engine::{self, Engine};
use crate::format::{self, Reading};
use crate::limits::Budget;
use crate::pattern::{About, Cells, Pattern, Point, Rect, Size};
use crate::rule::{Edges, Rule};
use cycle::CycleFinder;
use snapshots::Snapshots;
use std::rc::Rc;
use timeline::Timeline;
use undo::UndoStack;

/// A pattern that runs, and that can go back, be edited and be shared.
pub struct Universe {
    engine: Box<dyn Engine>,
    generation: u64,
    /// The start in force: the engine has its rule, edges and size.
    start: Rc<Pattern>,
    /// Whether the engine holds an edit that `timeline` has yet to record. A stroke is many small
    /// writes, and is recorded once.
    edited: bool,
    timeline: Timeline,
    snapshots: Snapshots,
    cycle: CycleFinder,
    undo: UndoStack,
    budget: Budget,
    furthest: u64,
    /// How many generations [`run`](Self::run) asks of the plane at once.
    stride: u64,
    revision: u64,
}

impl Universe {
    /// A universe that begins at `pattern`.
    pub fn new(pattern: Pattern, budget: Budget) -> Result<Self> {
        Self::on(Timeline::new(Rc::new(pattern)), budget)
    }

    /// A universe at the beginning of what was read. A link's generation is still to [`seek`](Self::seek).
    pub fn open(reading: &Reading, budget: Budget) -> Result<Self> {
        Self::on(Timeline::read(reading)?, budget)
    }

    fn on(timeline: Timeline, budget: Budget) -> Result<Self> {
        let start = Rc::clone(timeline.origin());
        Ok(Self {
            engine: engine::start(&start, budget.store)?,
            generation: start.generation,
            furthest: timeline.latest().generation,
            start,
            edited: false,
            timeline,
            snapshots: Snapshots::default(),
            cycle: CycleFinder::default(),
            undo: UndoStack::default(),
            budget,
            stride: 1,
            revision: 0,
        })
    }

    /// A separate universe with the same run, at its beginning.
    pub(crate) fn replay(&mut self) -> Result<Self> {
        self.replay_within(self.budget)
    }

    /// The generation that it is at.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// The generation at which the run began.
    pub fn first_generation(&self) -> u64 {
        self.timeline.origin().generation
    }

    /// The latest generation that the run has reached.
    pub fn furthest_generation(&self) -> u64 {
        self.furthest
    }

    /// The generation of the last edit up to now, or the first. Since then the rule alone has acted.
    pub fn last_edit_generation(&self) -> u64 {
        if self.edited { self.generation } else { self.start.generation }
    }

    /// How many cells are not in state 0.
    pub fn population(&self) -> u128 {
        self.engine.population()
    }

    /// The rule in force.
    pub fn rule(&self) -> Rule {
        self.start.rule
    }

    /// The edges in force.
    pub fn edges(&self) -> Edges {
        self.start.edges
    }

    /// The size of a bounded board.
    pub fn size(&self) -> Option<Size> {
        self.start.cells.size()
    }

    /// The pattern's name and credits.
    pub fn about(&self) -> &About {
        &self.start.about
    }

    /// The whole of a bounded board; on the plane, the rectangle around the population.
    pub fn extent(&self) -> Option<Rect> {
        self.size().map(Size::rect).or_else(|| self.engine.bounds())
    }

    /// The state of a cell, and 0 outside the board.
    pub fn state(&self, cell: Point) -> u8 {
        self.engine.read(Rect::spanning(cell, cell)).map_or(0, |grid| grid.get(0, 0))
    }

    /// The cells as they are now, for reading.
    #[doc(hidden)]
    pub fn engine(&self) -> &dyn Engine {
        &*self.engine
    }

    /// A copy of the present.
    pub fn pattern(&self) -> Pattern {
        Pattern {
            rule: self.rule(),
            edges: self.edges(),
            generation: self.generation,
            cells: self.engine.cells(),
            about: self.about().clone(),
        }
    }

    /// Changes whenever the run does: on an edit, a load or an undo, but not on a step or a seek.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Changes when another run begins, and changes back when that is undone.
    pub(crate) fn run_id(&self) -> u64 {
        self.timeline.id
    }

    /// A link, from its `#` on, to the present. It holds the whole run, edits that lie ahead too. Where
    /// that is too long to pass around, it leaves out what came before the last edit, and then what is ahead.
    pub fn link(&self, settings: &[(String, String)]) -> Result<String> {
        const LONGEST_WITH_OTHERS: usize = 100_000;
        const WORTH_TRYING_BYTES: usize = 1 << 20;

        let since = self.last_edit_generation();
        let last = [if self.edited { Rc::new(self.pattern()) } else { Rc::clone(&self.start) }];
        let write = |earlier: &[Rc<Pattern>], later: &[Rc<Pattern>]| {
            let starts = earlier.iter().chain(&last).chain(later);
            let starts: Vec<Pattern> = starts.map(|start| Pattern::clone(start)).collect();
            format::write_link(&starts, self.generation, settings)
        };
        let later = if self.edited { &[] } else { self.timeline.unbroken_after(since) };
        for earlier in [self.timeline.unbroken_before(since), &[]] {
            let bytes: usize = earlier.iter().chain(later).map(|start| start.cells.bytes()).sum();
            if earlier.len() + later.len() > 0
                && bytes < WORTH_TRYING_BYTES
                && let Ok(link) = write(earlier, later)
                && link.len() <= LONGEST_WITH_OTHERS
            {
                return Ok(link);
            }
        }
        write(&[], &[])
    }

    /// Puts the engine under `start`, holding `cells`. Nothing changes if that fails.
    fn enter(&mut self, start: &Rc<Pattern>, cells: &Cells, generation: u64) -> Result<()> {
        if (start.rule, start.edges, start.cells.size()) == (self.rule(), self.edges(), self.size())
        {
            self.engine.load(cells)?;
        } else {
            let mut engine = engine::start(start, self.budget.store)?;
            if !std::ptr::eq(cells, &start.cells) {
                engine.load(cells)?;
            }
            self.engine = engine;
        }
        if !Rc::ptr_eq(start, &self.start) {
            self.cycle = CycleFinder::default();
        }
        self.start = Rc::clone(start);
        self.generation = generation;
        Ok(())
    }
}

#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;
