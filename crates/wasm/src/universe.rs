//! `Lifelab.Universe`. What www/lifelab.d.ts declares of it is a promise; the rest serves the page.

use super::bridge::{Keys, Result, bad_argument, cell, generations, to_js, within};
use super::input::Input;
use lifelab_core::pattern::{Grid, Rect, Size};
use lifelab_core::universe::Standing;
use lifelab_core::{engine::Window, limits::Budget, memory, universe};
use lifelab_format::{self as format, Format};
use lifelab_render::camera::Framing;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Universe {
    pub(super) inner: universe::Universe,
    cells: Vec<u8>,
    view: Option<Rect>,
    watcher: Option<js_sys::Function>,
}

impl From<universe::Universe> for Universe {
    fn from(inner: universe::Universe) -> Self {
        Self { inner, cells: Vec::new(), view: None, watcher: None }
    }
}

impl Universe {
    /// Every change goes through here, so that a board on the page redraws whoever made it.
    pub(super) fn change<T>(
        &mut self,
        change: impl FnOnce(&mut universe::Universe) -> lifelab_core::Result<T>,
    ) -> Result<T> {
        let moment = |it: &universe::Universe| (it.generation(), it.revision());
        let (before, outcome) =
            (moment(&self.inner), self.inner.make_room().and_then(|()| change(&mut self.inner)));
        if let Some(watcher) = self.watcher.as_ref().filter(|_| before != moment(&self.inner)) {
            drop(watcher.call0(&JsValue::UNDEFINED));
        }
        Ok(outcome?)
    }

    /// Refuses unless there is memory to copy the board, and to work on the copy.
    pub(super) fn require_copies(&self) -> Result<()> {
        let planes = 2 * self.inner.rule().depth();
        Ok(self.inner.size().map_or(Ok(()), |size| size.require_planes(planes))?)
    }

    fn side(&self, side: fn(Size) -> usize) -> JsValue {
        self.inner.size().map_or(JsValue::NULL, |size| side(size).into())
    }
}

#[wasm_bindgen]
impl Universe {
    /// Reads any input. A link opens at its generation.
    pub fn read(source: &JsValue, options: &JsValue) -> Result<Universe> {
        let reading = Input::read(source, options)?.reading;
        let mut inner = universe::Universe::open(&reading.pattern, &reading.edits, Budget::APP)?;
        inner.go_to(reading.generation.unwrap_or(inner.generation()))?;
        Ok(inner.into())
    }

    pub fn tick(&mut self) -> Result<()> {
        self.change(|universe| universe.advance(1))
    }

    pub fn advance(&mut self, count: &JsValue) -> Result<()> {
        let count = generations(count)?;
        self.change(|universe| universe.advance(count))
    }

    /// Works towards a generation for about that long, or else until there. Says whether it has arrived.
    pub fn seek(&mut self, generation: &JsValue, milliseconds: Option<f64>) -> Result<bool> {
        let target = generations(generation)?;
        self.change(|universe| match milliseconds {
            Some(milliseconds) => within(milliseconds, |deadline| universe.seek(target, deadline)),
            None => universe.go_to(target).map(|()| true),
        })
    }

    #[wasm_bindgen(getter)]
    pub fn generation(&self) -> u64 {
        self.inner.generation()
    }

    #[wasm_bindgen(getter)]
    pub fn population(&self) -> u128 {
        self.inner.population()
    }

    #[wasm_bindgen(getter, unchecked_return_type = "number | null")]
    pub fn rows(&self) -> JsValue {
        self.side(Size::rows)
    }

    #[wasm_bindgen(getter, unchecked_return_type = "number | null")]
    pub fn cols(&self) -> JsValue {
        self.side(Size::cols)
    }

    #[wasm_bindgen(getter)]
    pub fn rule(&self) -> String {
        self.inner.rule().to_string()
    }

    #[wasm_bindgen(getter)]
    pub fn edges(&self) -> String {
        self.inner.edges().to_string()
    }

    #[wasm_bindgen(js_name = getCell)]
    pub fn get_cell(&self, row: &JsValue, col: &JsValue) -> Result<u8> {
        Ok(self.inner.state(cell(row, col)?))
    }

    #[wasm_bindgen(js_name = setCell)]
    pub fn set_cell(&mut self, row: &JsValue, col: &JsValue, state: f64) -> Result<()> {
        let cell = cell(row, col)?;
        if !self.inner.topology().area().contains(cell) {
            return Err(bad_argument(format!("{cell} is outside the board.")).into());
        }
        if f64::from(state as u8) != state {
            return Err(bad_argument("A state is a whole number from 0 to 255.").into());
        }
        self.change(|universe| {
            universe.write(cell, &Grid::from_fn(Size::of(1, 1), |_, _| state as u8))
        })
    }

    /// Makes the cell buffer cover this rectangle.
    #[wasm_bindgen(js_name = setView)]
    pub fn set_view(&mut self, top: &JsValue, left: &JsValue, rows: f64, cols: f64) -> Result<()> {
        self.view = Some(Size::new(rows as u64, cols as u64)?.at(cell(top, left)?));
        Ok(())
    }

    /// Fills the cell buffer, a state per cell in row-major order, and gives its address in wasm memory.
    #[wasm_bindgen(js_name = cellsPtr)]
    pub fn cells_ptr(&mut self) -> Result<*const u8> {
        let area = self.view.or(self.inner.size().map(Size::rect));
        let area = area.ok_or_else(|| {
            bad_argument("The plane has no size.")
                .hint("Call setView(top, left, rows, cols) first.")
        })?;
        let bytes = (area.rows * area.cols) as usize;
        if bytes > self.cells.capacity() {
            memory::require(
                1,
                bytes,
                format_args!("a cell buffer of {} × {}", area.rows, area.cols),
            )?;
        }
        Window::over(area).fill(&mut self.cells, self.inner.engine());
        Ok(self.cells.as_ptr())
    }

    pub fn write(&self, format: &str) -> Result<String> {
        self.require_copies()?;
        match format.parse()? {
            Format::Link => Ok(format::link_to(&self.inner, &[])?),
            format => Ok(format::write(&self.inner.pattern(), format)?),
        }
    }
}

/// For the page.
#[wasm_bindgen]
impl Universe {
    /// At the beginning of `input`, with the memory of the app or of one board among many.
    pub fn open(input: &Input, roomy: bool) -> Result<Universe> {
        let (reading, budget) = (&input.reading, if roomy { Budget::APP } else { Budget::EMBED });
        Ok(universe::Universe::open(&reading.pattern, &reading.edits, budget)?.into())
    }

    /// Begins a new run at the beginning of `input`. It can be undone.
    pub fn load(&mut self, input: &Input) -> Result<()> {
        self.inner.make_room_to_leave();
        self.change(|universe| universe.load(&input.reading.pattern, &input.reading.edits))
    }

    pub fn replay(&mut self) -> Result<Universe> {
        Ok(self.inner.replay()?.into())
    }

    /// Has `watcher` called after every change. It must not touch the universe, which is still borrowed.
    pub fn watch(&mut self, watcher: js_sys::Function) {
        self.watcher = Some(watcher);
    }

    pub fn run(&mut self, milliseconds: f64) -> Result<()> {
        self.change(|universe| within(milliseconds, |deadline| universe.run(deadline)))
    }

    pub fn bookmark(&mut self) {
        self.inner.bookmark();
    }

    #[wasm_bindgen(js_name = isStill)]
    pub fn is_still(&self) -> Result<bool> {
        Ok(self.inner.is_still()?)
    }

    /// For a board that is still: since which generation, if that is found in about that long.
    #[wasm_bindgen(js_name = stillSince)]
    pub fn still_since(&mut self, milliseconds: f64) -> Result<Option<u64>> {
        Ok(within(milliseconds, |deadline| self.inner.still_since(deadline))?)
    }

    #[wasm_bindgen(
        unchecked_return_type = "\"given\" | \"other-edges\" | \"edited\" | \"unrelated\""
    )]
    pub fn standing(&self, lesson: &str) -> Result<String> {
        Ok(match self.inner.standing(lesson.parse()?) {
            Standing::Given => "given",
            Standing::OtherEdges => "other-edges",
            Standing::Edited => "edited",
            Standing::Unrelated => "unrelated",
        }
        .into())
    }

    /// Whether the run began as that lesson's example, whatever has been drawn on it since.
    #[wasm_bindgen(js_name = beganAs)]
    pub fn began_as(&self, lesson: &str) -> Result<bool> {
        Ok(self.inner.began_as(lesson.parse()?))
    }

    #[wasm_bindgen(js_name = resumeLesson)]
    pub fn resume_lesson(&mut self, lesson: &str) -> Result<()> {
        Ok(self.inner.resume_lesson(lesson.parse()?)?)
    }

    #[cfg(feature = "app")]
    #[wasm_bindgen(js_name = linkToKeep)]
    pub fn link_to_keep(&self) -> Result<String> {
        self.require_copies()?;
        Ok(format::link_to_keep(&self.inner)?)
    }

    /// A link to the cells on show, with nothing of how they came about.
    #[cfg(feature = "app")]
    #[wasm_bindgen(js_name = linkToPresent)]
    pub fn link_to_present(&self) -> Result<String> {
        self.require_copies()?;
        Ok(format::write_link(&[self.inner.pattern()], self.generation(), &[])?)
    }

    /// The same for the cells just after the last edit.
    #[cfg(feature = "app")]
    #[wasm_bindgen(js_name = linkToStart)]
    pub fn link_to_start(&mut self) -> Result<String> {
        self.require_copies()?;
        let start = self.inner.start_in_force();
        Ok(format::write_link(std::slice::from_ref(&start), start.generation, &[])?)
    }

    pub fn link(&self, keys: &Keys) -> Result<String> {
        self.require_copies()?;
        Ok(format::link_to(&self.inner, &keys.pairs())?)
    }

    #[wasm_bindgen(getter, js_name = firstGeneration)]
    pub fn first_generation(&self) -> u64 {
        self.inner.first_generation()
    }

    #[wasm_bindgen(getter, js_name = lastEditGeneration)]
    pub fn last_edit_generation(&self) -> u64 {
        self.inner.last_edit_generation()
    }

    #[wasm_bindgen(getter, js_name = furthestGeneration)]
    pub fn furthest_generation(&self) -> u64 {
        self.inner.furthest_generation()
    }

    /// Changes on an edit, a load or an undo, but not on a step or a seek.
    #[wasm_bindgen(getter)]
    pub fn revision(&self) -> f64 {
        self.inner.revision() as f64
    }

    /// The revision at which this run began. An undo into an earlier run changes it back.
    #[wasm_bindgen(getter, js_name = runId)]
    pub fn run_id(&self) -> f64 {
        self.inner.run_id() as f64
    }

    /// The revision of this run's last edit, or else its `runId`. An undo changes it back.
    #[wasm_bindgen(getter)]
    pub fn edition(&self) -> f64 {
        self.inner.edition() as f64
    }

    /// The rule as text that can be read back, which for a table is its file.
    #[cfg(feature = "app")]
    #[wasm_bindgen(getter, js_name = ruleInFull)]
    pub fn rule_in_full(&self) -> String {
        self.inner.rule().in_full()
    }

    #[wasm_bindgen(getter)]
    pub fn strobes(&self) -> bool {
        self.inner.rule().strobes() && self.inner.size().is_some()
    }

    /// Whether its states have colours of their own, and so are there to be drawn with.
    #[wasm_bindgen(getter, js_name = hasColours)]
    pub fn has_colours(&self) -> bool {
        self.inner.rule().has_colours()
    }

    #[wasm_bindgen(getter, js_name = isHexagonal)]
    pub fn is_hexagonal(&self) -> bool {
        self.inner.rule().is_hexagonal()
    }

    /// Whether there is such a cell.
    pub fn has(&self, row: &JsValue, col: &JsValue) -> bool {
        cell(row, col).is_ok_and(|cell| self.inner.topology().area().contains(cell))
    }

    /// A bounded board's width over its height, as it is drawn.
    #[wasm_bindgen(getter)]
    pub fn aspect(&self) -> Option<f64> {
        let board = self.inner.size()?.rect();
        let rows =
            self.inner.earlier_rows().map_or(board.rows, |_| self.inner.diagram_rows() as i64);
        Some(Framing::from(Rect { rows, ..board }).aspect(self.inner.rule().is_hexagonal()))
    }

    #[wasm_bindgen(unchecked_return_type = "About")]
    pub fn about(&self) -> Result<JsValue> {
        to_js(self.inner.about())
    }

    /// Its name alone, for every frame's label.
    #[wasm_bindgen(getter)]
    pub fn name(&self) -> String {
        self.inner.about().name.clone()
    }

    #[wasm_bindgen(getter, js_name = historyBytes)]
    pub fn history_bytes(&self) -> usize {
        self.inner.history_bytes()
    }
}
