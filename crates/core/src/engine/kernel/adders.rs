//! Rules that count neighbours, with bitwise adders. Each row is summed once and used three times, and
//! each pair of rows once and used twice. So what is counted is the 3 × 3 block, with the cell itself.

use super::{BATCH, Lines, Vector};
use crate::simd::enabled;

/// A number from 0 to 3 for each cell.
#[derive(Clone, Copy)]
pub(super) struct Sum<V> {
    pub ones: V,
    pub twos: V,
}

#[inline(always)]
pub(super) fn add<V: Vector>(a: V, b: V, c: V) -> Sum<V> {
    let odd = a ^ b;
    Sum { ones: odd ^ c, twos: a & b | odd & c }
}

/// A cell, whose block holds `ones + 2 * twos + rest`.
#[derive(Clone, Copy)]
struct Block<V> {
    cell: V,
    ones: V,
    twos: Sum<V>,
    rest: Sum<V>,
}

/// A row's cells, and how many are alive among each and the two beside it.
#[inline(always)]
fn row<V: Vector, const SHIFTS: bool>(left: &V, &cells: &V, right: &V) -> (V, Sum<V>) {
    (cells, if SHIFTS { add(cells << 1, cells >> 1, cells) } else { add(*left, *right, cells) })
}

/// Walks down a line two rows at a time, so that the sums stay in registers. A batch is written out,
/// because the loop's own upkeep would take a third of the time.
#[inline(always)]
fn walk<V: Vector, const SHIFTS: bool>(
    [left, centre, right]: Lines<V>,
    next: &mut [V],
    mut rule: impl FnMut(Block<V>) -> V,
) {
    let count = next.len();
    let (left, centre, right) = (&left[..count + 2], &centre[..count + 2], &right[..count + 2]);
    let (_, mut above) = row::<V, SHIFTS>(&left[0], &centre[0], &right[0]);
    let mut first = row::<V, SHIFTS>(&left[1], &centre[1], &right[1]);
    let (left, centre, right) = (batches(left), batches(centre), batches(right));
    for (((next, left), centre), right) in
        next.as_chunks_mut::<BATCH>().0.iter_mut().zip(left).zip(centre).zip(right)
    {
        macro_rules! step_two_rows {
            ($($at:literal)*) => {$(
                let second = row::<V, SHIFTS>(&left[$at], &centre[$at], &right[$at]);
                let (a, b) = (first.1, second.1);
                let (ones, twos) = (a.ones ^ b.ones, add(a.twos, b.twos, a.ones & b.ones));
                next[$at] = rule(Block { cell: first.0, ones, twos, rest: above });
                first = row::<V, SHIFTS>(&left[$at + 1], &centre[$at + 1], &right[$at + 1]);
                next[$at + 1] = rule(Block { cell: second.0, ones, twos, rest: first.1 });
                above = b;
            )*};
        }
        step_two_rows!(0 2 4 6);
    }
}

/// The vectors of a line that follow its first two.
#[inline(always)]
fn batches<V>(line: &[V]) -> &[[V; BATCH]] {
    line[2..].as_chunks().0
}

/// With `SHIFTS`, the middle line's own bits are the neighbours to either side.
#[inline(never)]
pub(super) fn step_life<V: Vector, const SHIFTS: bool>(lines: Lines<V>, next: &mut [V]) {
    enabled!(
        lines[1][0],
        walk::<V, SHIFTS>(
            lines,
            next,
            #[inline(always)]
            |block| life(block)
        )
    );
}

/// The same with `SHIFTS`, for a line of one batch. The halo is left as it was.
#[inline(always)]
pub(super) fn life_of_batch<V: Vector>(line: [V; BATCH + 2]) -> [V; BATCH + 2] {
    let mut next = line;
    walk::<V, true>(
        [&line; 3],
        &mut next[1..=BATCH],
        #[inline(always)]
        |block| life(block),
    );
    next
}

/// A cell lives if its block holds 3, or 4 with the cell itself: so if half of that, rounded up, is 2,
/// and it is odd or the cell is alive.
#[inline(always)]
fn life<V: Vector>(Block { cell, ones, twos, rest }: Block<V>) -> V {
    let rounded = ones | rest.ones;
    let half_is_two = ((rounded | rest.twos) ^ twos.twos) & !(rounded ^ rest.twos ^ twos.ones);
    half_is_two & (ones ^ rest.ones | cell)
}

#[inline(never)]
pub(super) fn step_counts<V: Vector>(polynomial: &Polynomial, lines: Lines<V>, next: &mut [V]) {
    let any = lines[1][0];
    enabled!(any, {
        let (polynomial, mut factors) = (*polynomial, [any.filled(0), any, any, any.filled(!0)]);
        walk::<V, false>(
            lines,
            next,
            #[inline(always)]
            |block| polynomial.at(block, &mut factors),
        );
    });
}

/// A rule as a polynomial, modulo 2, in the four bits of a block's total. That takes no branch, and two
/// operations a term.
#[derive(Clone, Copy)]
pub(super) struct Polynomial {
    /// Term `n` multiplies the total's bits that are set in `n`. Its factor has a bit for whether the
    /// term counts in a dead cell, and one for a live cell.
    factors: [u8; 9],
}

impl Polynomial {
    pub fn new(birth: u16, survival: u16) -> Self {
        // No live cell has a total of 0. This choice for it makes a term for 9 needless.
        let alive = survival << 1 | (survival ^ survival >> 7 ^ survival >> 8) & 1;
        let mut factors = [0; 9];
        for (term, factor) in factors.iter_mut().enumerate() {
            for total in (0..=term).filter(|total| total & !term == 0) {
                *factor ^= (birth >> total & 1 | (alive >> total & 1) << 1) as u8;
            }
        }
        Self { factors }
    }

    /// `factors` has the cells of each factor. Looking them up is quicker than working them out.
    #[inline(always)]
    fn at<V: Vector>(&self, Block { cell, ones, twos, rest }: Block<V>, factors: &mut [V; 4]) -> V {
        (factors[1], factors[2]) = (!cell, cell);
        let (odd, half) = (ones ^ rest.ones, add(twos.ones, rest.twos, ones & rest.ones));
        macro_rules! terms {
            ($first:literal) => {
                factors[usize::from(self.factors[$first] & 3)]
            };
            ($first:literal $second:literal) => {
                (terms!($first) ^ odd & terms!($second))
            };
        }
        let low = terms!(0 1) ^ half.ones & terms!(2 3);
        let high = terms!(4 5) ^ half.ones & terms!(6 7);
        low ^ (twos.twos ^ half.twos) & high ^ twos.twos & half.twos & terms!(8)
    }
}
