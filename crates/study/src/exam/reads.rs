//! Finds the cells that a student's code reads to decide one cell, by flipping them.
//!
//! A cell counts as read only with proof: two boards that differ in it alone, and give different results.

use super::exercise::Exercise;
use super::plan::Planner;
use super::subject::{Answer, Request, Subject, Way, ask};
use crate::boards::{differences, from_rows, place, point, rows_of};
use lifelab_core::engine::reference::Stepper;
use lifelab_core::pattern::{Grid, Point, Rect};
use lifelab_core::wording::listed;
use serde::Serialize;

const SOUPS: u64 = 400;
const MOST_ROUNDS: usize = 40;
/// How many rounds in a row must find no cell beyond the neighbours.
const QUIET_ROUNDS: usize = 8;
const MOST_STRAYS: usize = 8;
/// How often a flip must change nothing, where that of a like neighbour does, to count as ignored.
const TELLING: u32 = 3;

#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Reads {
    /// Without the cell itself.
    pub read: Vec<[usize; 2]>,
    /// Its neighbours, unless the rule is the student's to discover.
    pub should: Option<Vec<[usize; 2]>>,
    pub sentences: Vec<String>,
}

struct Experiment<'a> {
    subject: &'a mut dyn Subject,
    way: usize,
    cell: Point,
    read: Vec<Point>,
    /// The cells that are likely to be read and have not been seen to be, each with its telling flips.
    silent: Vec<(Point, u32)>,
}

fn flipped(board: &Grid, cells: &[Point]) -> Grid {
    let mut flipped = board.clone();
    for &cell in cells {
        flipped.set(cell.row as usize, cell.col as usize, 1 - board.state(cell));
    }
    flipped
}

impl Experiment<'_> {
    fn board(&mut self, board: &Grid) -> Option<Grid> {
        let request = Request::Step { way: self.way, board: Some(rows_of(board)), leashed: false };
        let answer: Answer =
            (!self.subject.is_out_of_time()).then(|| ask(self.subject, &request).ok())??;
        from_rows(&answer.board?).ok().filter(|it| it.size() == board.size())
    }

    fn result(&mut self, board: &Grid) -> Option<u8> {
        Some(self.board(board)?.state(self.cell))
    }

    /// Flips each of `telling` that is still in question, where the right result would change.
    fn flip_near(&mut self, base: &Grid, result: u8, telling: &[Point]) -> Option<()> {
        let mut unheard = Vec::new();
        for (cell, flips) in self.silent.clone() {
            if flips < TELLING && telling.contains(&cell) {
                if self.result(&flipped(base, &[cell]))? == result {
                    unheard.push(cell);
                } else {
                    self.read.push(cell);
                    self.silent.retain(|it| it.0 != cell);
                }
            }
        }
        for state in 0..2 {
            let is_like = |it: &Point| base.state(*it) == state;
            let witness = self.read.iter().copied().find(is_like);
            if let Some(witness) = witness.filter(|_| unheard.iter().any(is_like))
                && self.result(&flipped(base, &[witness]))? != result
            {
                let heard_of = |it: &&mut (Point, u32)| is_like(&it.0) && unheard.contains(&it.0);
                self.silent.iter_mut().filter(heard_of).for_each(|it| it.1 += 1);
            }
        }
        Some(())
    }

    /// Changes all the other cells, and if that matters, halves them down to one. Says whether it did.
    fn flip_far(&mut self, base: &Grid, result: u8, other: &Grid) -> Option<bool> {
        let is_known = |it: &Point| {
            *it == self.cell || self.read.contains(it) || self.silent.iter().any(|s| s.0 == *it)
        };
        let far: Vec<Point> =
            differences(base, other).into_iter().map(point).filter(|it| !is_known(it)).collect();
        if far.is_empty() || self.result(&flipped(base, &far))? == result {
            return Some(false);
        }
        let (mut same, mut changed) = (0, far.len());
        while changed - same > 1 {
            let middle = same.midpoint(changed);
            match self.result(&flipped(base, &far[..middle]))? == result {
                true => same = middle,
                false => changed = middle,
            }
        }
        self.read.push(far[same]);
        Some(true)
    }
}

fn named(cells: &[Point]) -> String {
    listed(&cells.iter().map(Point::to_string).collect::<Vec<_>>())
}

/// None if the code gives two results for one board, so that a flip shows nothing.
pub(super) fn reads(
    subject: &mut dyn Subject,
    exercise: &Exercise,
    way: &Way,
    input: &Grid,
    cell: Point,
) -> Option<Reads> {
    let (size, planner) = (input.size(), Planner::new(exercise, way, false));
    let inside = size.rect().grown(-(planner.margin(1) as i64));
    let rule = exercise.open_assignment().map(|it| (it.topology(size), it));
    let should: Option<Vec<Point>> = rule.map(|(topology, it)| match topology.is_frozen(cell) {
        true => Vec::new(),
        false => Stepper::new(&it.rule, topology).neighbours(cell).collect(),
    });
    let block = Rect { top: cell.row - 1, left: cell.col - 1, rows: 3, cols: 3 };
    let mut near = should.clone().unwrap_or_else(|| block.cells().collect());
    near.sort_by_key(|it| place(*it));
    near.dedup();
    near.retain(|&it| it != cell && inside.contains(it));
    let mut stepper = rule.map(|(topology, it)| Stepper::new(&it.rule, topology));
    let mut telling = |base: &Grid| -> Vec<Point> {
        let Some(stepper) = &mut stepper else { return near.clone() };
        let mut next = |flip| stepper.next(cell, |it| base.state(it) ^ u8::from(flip == Some(it)));
        near.iter().copied().filter(|&it| next(Some(it)) != next(None)).collect()
    };

    let silent = near.iter().map(|&it| (it, 0)).collect();
    let mut experiment = Experiment { subject, way: way.id, cell, read: Vec::new(), silent };
    let soup = |seed: u64| planner.soup(size, [0.35, 0.5][seed as usize % 2], 7_000 + seed, 1);
    if experiment.board(&soup(0)?)? != experiment.board(&soup(0)?)? {
        return None;
    }
    let bases = [input.clone()].into_iter().chain((0..SOUPS).filter_map(soup));
    let bases = bases.map(|it| (telling(&it), it)).filter(|it| near.is_empty() || !it.0.is_empty());
    let (mut quiet, mut strays) = (0, 0);
    for ((telling, base), seed) in bases.take(MOST_ROUNDS).zip(SOUPS..) {
        let mut round = || {
            let result = experiment.result(&base)?;
            experiment.flip_near(&base, result, &telling)?;
            match strays < MOST_STRAYS {
                true => experiment.flip_far(&base, result, &soup(seed)?),
                false => Some(false),
            }
        };
        match round() {
            Some(true) => (quiet, strays) = (0, strays + 1),
            Some(false) => quiet += 1,
            None => {}
        }
        if quiet >= QUIET_ROUNDS && experiment.silent.iter().all(|it| it.1 >= TELLING) {
            break;
        }
    }

    let Experiment { mut read, silent, .. } = experiment;
    read.sort_by_key(|it| place(*it));
    let mut sentences = Vec::new();
    let mut say = |cells: Vec<Point>, sentence: &dyn Fn(String) -> String| {
        sentences.extend((!cells.is_empty()).then(|| sentence(named(&cells))));
    };
    if should.is_some() {
        let having = |is_told| silent.iter().filter(move |it| (it.1 >= TELLING) == is_told);
        say(having(true).map(|it| it.0).collect(), &|cells| {
            format!(
                "Your result for {cell} should depend on {cells}, but a change there made no difference."
            )
        });
        say(read.iter().copied().filter(|it| !near.contains(it)).collect(), &|cells| {
            format!("Your result for {cell} depends on {cells}, and should not.")
        });
        say(having(false).map(|it| it.0).collect(), &|cells| {
            format!("Lifelab can't tell whether your code reads {cells}.")
        });
        if sentences.is_empty() {
            sentences.push(format!("For {cell}, your code reads each cell that it should."));
        }
    } else {
        say(read.clone(), &|cells| format!("Your result for {cell} depends on {cells}."));
    }
    if read.is_empty() && !near.is_empty() {
        sentences =
            vec![format!("No change to another cell made a difference to your result for {cell}.")];
    } else if quiet < QUIET_ROUNDS || strays == MOST_STRAYS {
        sentences.push("It may read more cells than there was time to find.".into());
    }
    let places = |cells: Vec<Point>| cells.into_iter().map(place).collect();
    Some(Reads { read: places(read), should: should.map(places), sentences })
}
