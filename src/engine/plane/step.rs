//! HashLife's recursion: the middle of a square, some generations on.

use super::leaf::{LEAF_LEVEL, Leaves};
use super::store::{EMPTY, Id, Memo, Store};
use crate::Deadline;

/// How many results are begun between looks at the deadline. It is more than the tree is deep, so every
/// attempt completes some.
const RESULTS_PER_LOOK: u32 = 128;

/// Why a step was left unfinished. What it had worked out is remembered, so trying again gets further.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Stop {
    Deadline,
    StoreFull,
}

/// One attempt at stepping `2^step` generations.
pub(super) struct Attempt<'a> {
    store: &'a mut Store,
    leaves: &'a mut Leaves,
    step: u8,
    deadline: Deadline<'a>,
    begun: u32,
    /// After a stop, the squares that were being worked on. A collection must keep them.
    pub pinned: Vec<Id>,
}

/// The squares that one result is made from.
#[derive(Default)]
struct Parts {
    /// Nine overlapping squares of half the side, and their middles.
    nine: [Id; 9],
    middles: [Id; 9],
    /// Four overlapping squares made of those middles, and their results.
    four: [Id; 4],
    results: [Id; 4],
}

impl<'a> Attempt<'a> {
    pub fn new(
        store: &'a mut Store,
        leaves: &'a mut Leaves,
        step: u8,
        deadline: Deadline<'a>,
    ) -> Self {
        Self { store, leaves, step, deadline, begun: 0, pinned: Vec::new() }
    }

    /// The middle half of a square after `2^step` generations, or after a quarter of its side if that
    /// is fewer: nothing outside the square can reach it sooner.
    #[inline(always)]
    pub fn result(&mut self, square: Id, level: u8) -> Result<Id, Stop> {
        if square == EMPTY {
            return Ok(EMPTY);
        }
        let memo = Memo { step: self.step.min(level - 2), is_longest: self.step >= level - 2 };
        match self.store.recall(square, memo) {
            Some(result) => Ok(result),
            None => self.work_out(square, level, memo),
        }
    }

    #[inline(never)]
    fn work_out(&mut self, square: Id, level: u8, memo: Memo) -> Result<Id, Stop> {
        self.begun = self.begun.wrapping_add(1);
        if self.store.is_full() {
            return Err(Stop::StoreFull);
        }
        if self.begun.is_multiple_of(RESULTS_PER_LOOK) && self.deadline.passed() {
            return Err(Stop::Deadline);
        }
        let quarters = self.store.quarters(square);
        let result = if level == LEAF_LEVEL + 1 {
            self.leaves.middle(self.store, quarters, 1 << memo.step)
        } else {
            let mut parts = Parts::default();
            self.combine(quarters, level, memo, &mut parts).inspect_err(|_| self.pin(&parts))?
        };
        self.store.remember(square, memo, result);
        Ok(result)
    }

    /// The longest step spends half its generations on the nine and half on the four. A shorter one
    /// spends them all on the four.
    #[inline(always)]
    fn combine(
        &mut self,
        quarters: [Id; 4],
        level: u8,
        memo: Memo,
        parts: &mut Parts,
    ) -> Result<Id, Stop> {
        let store = &mut *self.store;
        let (nw, ne) = (store.quarters(quarters[0]), store.quarters(quarters[1]));
        let (sw, se) = (store.quarters(quarters[2]), store.quarters(quarters[3]));
        if memo.is_longest {
            parts.nine = [
                quarters[0],
                store.join(nw[1], ne[0], nw[3], ne[2]),
                quarters[1],
                store.join(nw[2], nw[3], sw[0], sw[1]),
                store.join(nw[3], ne[2], sw[1], se[0]),
                store.join(ne[2], ne[3], se[0], se[1]),
                quarters[2],
                store.join(sw[1], se[0], sw[3], se[2]),
                quarters[3],
            ];
            for index in 0..9 {
                parts.middles[index] = self.result(parts.nine[index], level - 1)?;
            }
        } else {
            let nine = [
                nw,
                [nw[1], ne[0], nw[3], ne[2]],
                ne,
                [nw[2], nw[3], sw[0], sw[1]],
                [nw[3], ne[2], sw[1], se[0]],
                [ne[2], ne[3], se[0], se[1]],
                sw,
                [sw[1], se[0], sw[3], se[2]],
                se,
            ];
            for (middle, &quarters) in parts.middles.iter_mut().zip(&nine) {
                *middle = self.middle(quarters, level - 1);
            }
        }
        let [north_west, north, north_east, west, centre, east, south_west, south, south_east] =
            parts.middles;
        parts.four = [
            self.store.join(north_west, north, west, centre),
            self.store.join(north, north_east, centre, east),
            self.store.join(west, centre, south_west, south),
            self.store.join(centre, east, south, south_east),
        ];
        for index in 0..4 {
            parts.results[index] = self.result(parts.four[index], level - 1)?;
        }
        Ok(self.store.branch(parts.results))
    }

    /// The middle half, as it is now, of the square with these quarters.
    fn middle(&mut self, quarters: [Id; 4], level: u8) -> Id {
        let [nw, ne, sw, se] = quarters;
        if nw | ne | sw | se == EMPTY {
            return EMPTY;
        }
        if level == LEAF_LEVEL + 1 {
            return self.leaves.middle(self.store, quarters, 0);
        }
        let store = &mut *self.store;
        let (nw, ne) = (store.quarters(nw), store.quarters(ne));
        let (sw, se) = (store.quarters(sw), store.quarters(se));
        store.join(nw[3], ne[2], sw[1], se[0])
    }

    #[cold]
    fn pin(&mut self, parts: &Parts) {
        for squares in [&parts.nine[..], &parts.middles, &parts.four, &parts.results] {
            self.pinned.extend_from_slice(squares);
        }
    }
}
