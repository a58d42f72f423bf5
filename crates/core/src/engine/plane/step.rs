//! HashLife's recursion: the middle of a square, some generations on.

use super::leaf::Leaves;
use super::store::{EMPTY, Halves, Id, Memo, Store, is_id, pair};
use crate::Deadline;
use wide::bytemuck::cast;

/// How many results are begun between looks at the deadline. It is more than the tree is deep, so every
/// attempt completes some.
const RESULTS_PER_LOOK: u32 = 128;

/// Why a step was left unfinished. What it had worked out is remembered, so trying again gets further.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Stop {
    Deadline,
    StoreFull,
}

/// Squares that are looked up together, and their results so far.
struct Round<const N: usize> {
    squares: [Id; N],
    results: [Id; N],
}

impl<const N: usize> Round<N> {
    const NONE: Self = Self { squares: [EMPTY; N], results: [EMPTY; N] };
}

/// A loop of at most five turns, written out, as the browser's build would not do so.
macro_rules! each {
    ($index:ident < $count:tt => $body:expr) => {
        each!($index < $count => $body; 0 1 2 3 4)
    };
    ($index:ident < $count:tt => $body:expr; $($turn:literal)*) => {$(
        let $index = $turn % $count;
        if $turn < $count {
            $body;
        }
    )*};
}

/// One attempt at stepping `2^step` generations.
pub(super) struct Attempt<'a> {
    store: &'a mut Store,
    leaves: &'a mut Leaves,
    step: u8,
    deadline: Deadline<'a>,
    begun: u32,
    /// After a stop, the squares that were being worked on. If a collection lost any of them, the next
    /// attempt might fill the store at the same place, for ever.
    pub pinned: Vec<Id>,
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
    pub fn result(&mut self, square: Id, level: u8) -> Result<Id, Stop> {
        if self.step + 2 >= level {
            return self.longest(square, level);
        }
        let memo = Memo::shorter(self.step);
        if let Some(known) = self.store.recall(square, memo).or((square == EMPTY).then_some(EMPTY))
        {
            return Ok(known);
        }
        self.begin()?;
        let quarters = self.store.quarters(square);
        let result = if level == self.leaves.lowest_branch {
            self.leaves.middle(self.store, quarters, 1 << self.step)
        } else {
            self.one_round(quarters, level - 1)?
        };
        self.store.remember(square, memo, result);
        Ok(result)
    }

    /// The same, for the longest step that the square allows.
    #[inline(always)]
    fn longest(&mut self, square: Id, level: u8) -> Result<Id, Stop> {
        match self.store.peek(square) {
            (_, known) if is_id(known) => Ok(known),
            ([north, south], _) => self.work_out(square, north, south, level),
        }
    }

    #[inline(never)]
    fn work_out(&mut self, square: Id, north: u64, south: u64, level: u8) -> Result<Id, Stop> {
        self.begin()?;
        let quarters = [north as Id, (north >> 32) as Id, south as Id, (south >> 32) as Id];
        let result = if level == self.leaves.lowest_branch {
            self.leaves.middle(self.store, quarters, 1 << (level - 2))
        } else {
            self.two_rounds(quarters, level - 1)?
        };
        self.store.remember(square, Memo::LONGEST, result);
        Ok(result)
    }

    #[inline(always)]
    fn begin(&mut self) -> Result<(), Stop> {
        self.begun = self.begun.wrapping_add(1);
        if self.store.is_full() {
            Err(Stop::StoreFull)
        } else if self.begun.is_multiple_of(RESULTS_PER_LOOK) && self.deadline.passed() {
            Err(Stop::Deadline)
        } else {
            Ok(())
        }
    }

    /// The longest step spends half its generations on nine overlapping squares of that level. Their
    /// results make four more, which take the other half.
    #[inline(always)]
    fn two_rounds(&mut self, quarters: [Id; 4], level: u8) -> Result<Id, Stop> {
        let (mut corners, mut halves) = (Round { squares: quarters, ..Round::NONE }, [[0; 2]; 4]);
        each!(index < 4 => (halves[index], corners.results[index]) = self.store.peek(quarters[index]));
        let (mut cross, mut four) = (Round::NONE, Round::NONE);
        self.round(&cross_of(halves), level, &mut cross)?;
        let mut pending = 0_u32;
        each!(index < 4 => pending |= u32::from(!is_id(corners.results[index])) << index);
        while pending != 0 {
            let index = pending.trailing_zeros() as usize % 4;
            corners.results[index] = self
                .longest(corners.squares[index], level)
                .inspect_err(|_| self.pin(&[&corners.results, &cross.squares, &cross.results]))?;
            pending &= pending - 1;
        }
        self.round(&four_of(corners.results, cross.results), level, &mut four)
            .inspect_err(|_| self.pin(&[&corners.results, &cross.squares, &cross.results]))?;
        Ok(self.store.branch(four.results))
    }

    /// The longest steps of several squares. Most are remembered, and far from the cache.
    #[inline(always)]
    fn round<const N: usize>(
        &mut self,
        wanted: &[Halves; N],
        level: u8,
        round: &mut Round<N>,
    ) -> Result<(), Stop> {
        let (store, mut pending) = (&*self.store, 0_u32);
        each!(index < N => round.squares[index] = store.guess(wanted[index]));
        each!(index < N => {
            let (found, result) = store.peek(round.squares[index]);
            let differences = (found[0] ^ wanted[index][0]) | (found[1] ^ wanted[index][1]);
            round.results[index] = result;
            pending |= u32::from(differences | u64::from(result >> 24) != 0) << index;
        });
        while pending != 0 {
            let index = pending.trailing_zeros() as usize;
            round.squares[index] = self.store.join(wanted[index][0], wanted[index][1]);
            round.results[index] = self
                .longest(round.squares[index], level)
                .inspect_err(|_| self.pin(&[&round.squares, &round.results]))?;
            pending &= pending - 1;
        }
        Ok(())
    }

    /// Any other step takes the middles of the nine as they are, and spends all on the four.
    fn one_round(&mut self, quarters: [Id; 4], level: u8) -> Result<Id, Stop> {
        let halves = quarters.map(|quarter| self.store.peek(quarter).0);
        let (mut corners, mut cross, mut four) = ([EMPTY; 4], [EMPTY; 5], Round::<4>::NONE);
        self.middles(&halves, level, &mut corners);
        self.middles(&cross_of(halves), level, &mut cross);
        for (square, [north, south]) in four.squares.iter_mut().zip(four_of(corners, cross)) {
            *square = self.store.join(north, south);
        }
        for index in 0..4 {
            four.results[index] = self
                .result(four.squares[index], level)
                .inspect_err(|_| self.pin(&[&four.squares, &four.results]))?;
        }
        Ok(self.store.branch(four.results))
    }

    /// The middle half of each square, as it is now.
    #[inline(never)]
    fn middles(&mut self, squares: &[Halves], level: u8, middles: &mut [Id]) {
        for (middle, &halves) in middles.iter_mut().zip(squares) {
            let (store, [nw, ne, sw, se]) = (&mut *self.store, cast(halves));
            *middle = if nw | ne | sw | se == EMPTY {
                EMPTY
            } else if level == self.leaves.lowest_branch {
                self.leaves.middle(store, [nw, ne, sw, se], 0)
            } else {
                let north = pair(store.quarters(nw)[3], store.quarters(ne)[2]);
                store.join(north, pair(store.quarters(sw)[1], store.quarters(se)[0]))
            };
        }
    }

    #[cold]
    fn pin(&mut self, lists: &[&[Id]]) {
        for list in lists {
            self.pinned.extend(list.iter().filter(|&&it| is_id(it)));
        }
    }
}

/// The five squares that straddle four quarters: north, west, centre, east and south.
#[inline(always)]
fn cross_of([nw, ne, sw, se]: [Halves; 4]) -> [Halves; 5] {
    let north = [between(nw[0], ne[0]), between(nw[1], ne[1])];
    let south = [between(sw[0], se[0]), between(sw[1], se[1])];
    [north, [nw[1], sw[0]], [north[1], south[0]], [ne[1], se[0]], south]
}

/// The east of one pair, and the west of the next.
#[inline(always)]
fn between(west: u64, east: u64) -> u64 {
    west >> 32 | east << 32
}

/// The four overlapping squares that nine make.
#[inline(always)]
fn four_of([nw, ne, sw, se]: [Id; 4], [north, west, centre, east, south]: [Id; 5]) -> [Halves; 4] {
    let (left, right) = (pair(west, centre), pair(centre, east));
    [
        [pair(nw, north), left],
        [pair(north, ne), right],
        [left, pair(sw, south)],
        [right, pair(south, se)],
    ]
}
